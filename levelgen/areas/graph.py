"""Dividing any level into areas, and finding how they hang together."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from levelgen.arguments import whole
from levelgen.geometry import Cell, Mask
from levelgen.grids import Labels, as_cell
from levelgen.level import Level
from levelgen.masks import crowd, inside, spread
from levelgen.movement import UNREACHED, Distances, distances, exits, path_from
from levelgen.regions import find_regions

NO_AREA = -1

_SHORTEST_PASSAGE = 4  # cells; anything less is a doorway, and part of a neighbour
_LARGEST_NOOK = 12  # cells; a longer blind passage is an area of its own


class Area(NamedTuple):
    """A room or a cavern, which is "open", or a "passage"."""

    kind: Literal["open", "passage"]
    size: int
    centre: Cell  # its own cell that is nearest to its middle
    depth: int  # steps from the start to its nearest cell; UNREACHED if there is no way


class Chokepoint(NamedTuple):
    """A place where two areas meet."""

    cell: Cell
    areas: tuple[int, int]
    width: int


@dataclass(frozen=True)
class AreaGraph:
    """Areas are known by their place in `areas`. Locks count as open, and drops as going both ways."""

    labels: Labels  # [y, x]: each cell's area, or NO_AREA
    steps: Distances  # [y, x]: from the start
    areas: list[Area]
    chokepoints: list[Chokepoint]
    #: The cells, and the areas, of a shortest walk from the start to the goal. Empty if there is none.
    trail: list[Cell]
    main_path: list[int]

    @cached_property
    def exits(self) -> list[list[tuple[int, Chokepoint]]]:
        """For each area, its (neighbour, chokepoint) pairs."""
        found: list[list[tuple[int, Chokepoint]]] = [[] for _ in self.areas]
        for point in self.chokepoints:
            first, second = point.areas
            found[first].append((second, point))
            found[second].append((first, point))
        return found

    @cached_property
    def dead_ends(self) -> list[int]:
        """The areas off the main path that have one neighbour, deepest first."""
        ends = [index for index, ways in enumerate(self.exits) if len({area for area, _ in ways}) == 1]
        return sorted(set(ends) - set(self.main_path), key=lambda index: (-self.areas[index].depth, index))

    @property
    def loops(self) -> list[list[int]]:
        """The areas round each independent loop, in order."""
        return self._cycles[0]

    @property
    def bottlenecks(self) -> list[Chokepoint]:
        """The chokepoints that there is no way round."""
        return [point for point in self.chokepoints if point not in self._cycles[1]]

    @cached_property
    def _cycles(self) -> tuple[list[list[int]], set[Chokepoint]]:
        """Each chokepoint that a spanning tree leaves out closes one loop."""
        parents: dict[int, tuple[int, Chokepoint]] = {}
        hops: dict[int, int] = {}
        for root in range(len(self.areas)):
            queue = [] if root in hops else [root]
            hops.setdefault(root, 0)
            for area in queue:
                for near, point in self.exits[area]:
                    if near not in hops:
                        hops[near], parents[near] = hops[area] + 1, (area, point)
                        queue.append(near)
        tree, loops, looped = {point for _, point in parents.values()}, [], set()
        for point in self.chokepoints:
            if point not in tree:
                left, right = [point.areas[0]], [point.areas[1]]
                looped.add(point)
                while left[-1] != right[-1]:
                    deeper = left if hops[left[-1]] > hops[right[-1]] else right
                    parent, passed = parents[deeper[-1]]
                    deeper.append(parent)
                    looped.add(passed)
                loops.append(left + right[-2::-1])
        return loops, looped


def find_areas(level: Level, start: Cell, goal: Cell | None = None, *, gap: int = 2) -> AreaGraph:
    """The areas of a level's surface, parted by doors and wherever it narrows to `gap` cells or fewer.

    An odd `gap` counts as the next even one. The goal is by default the nearest stairs down.
    """
    if not isinstance(level, Level):
        raise TypeError(f"level must be a Level, such as draft.level, not {level!r:.60}")
    shape = level.height, level.width
    start, goal = as_cell("start", start, shape), None if goal is None else as_cell("goal", goal, shape)
    reach, tiles, (ids, heights) = (whole("gap", gap, 1, 20) + 1) // 2, level.tiles, level.surface()
    slopes, flag = heights if level.depth > 1 else None, tiles.column
    opens = [any(to and tiles[to].walkable for to in (tile.opens_to, tile.signal_to)) for tile in tiles]
    passable: Mask = (flag("walkable") | opens).take(ids)
    doors = (flag("door") | (flag("elevation") != 0) | (flag("solid") & opens)).take(ids)
    labels, open_count = _label(passable, doors, reach, slopes)
    ways = exits(passable, slopes)
    steps = distances(ways, [start])
    if goal is None and (stairs := flag("stairs_down").take(ids)).any():
        goal = divmod(int(np.where(stairs, steps, UNREACHED).argmin()), level.width)[::-1]
    trail = []
    if goal and steps[goal[1], goal[0]] < UNREACHED and passable[goal[1], goal[0]]:
        trail = [goal, *path_from(ways, steps, *goal)][::-1]
    chokepoints = _chokepoints(labels, ways, crowd(passable) + 9 * ~doors)
    main_path = list(dict.fromkeys(int(labels[y, x]) for x, y in trail))
    return AreaGraph(labels, steps, _describe(labels, steps, open_count), chokepoints, trail, main_path)


def _label(passable: Mask, doors: Mask, reach: int, slopes: NDArray[np.int16] | None) -> tuple[Labels, int]:
    """Open areas grow from the cells that have room all round, and the rest is passages."""
    floor = passable & ~doors
    roomy = floor | (crowd(floor) == 8)  # a lone pillar parts nothing
    cores = find_regions(floor & inside(floor.shape, reach) & ~spread(~roomy, reach), slopes)
    labels, ways = cores.labels, exits(floor, slopes)
    within = spread(labels > 0, reach).ravel()
    for _ in range(2 * reach):  # by straight steps, so never over a cliff or round a corner
        pairs = _pairs(ways, labels)
        for source, target in pairs, pairs[::-1]:
            grows = within[target] & (labels.flat[target] == 0)
            labels.flat[target[grows]] = labels.flat[source[grows]]
    rest = find_regions(passable & (labels == 0), slopes)
    labels = np.where(rest.labels > 0, rest.labels + cores.total, labels)
    first, second = _pairs(exits(passable, slopes), labels)
    beside = defaultdict[int, set[int]](set)
    for one, other in zip(labels.flat[first].tolist(), labels.flat[second].tolist(), strict=True):
        if max(one, other) > cores.total:
            beside[max(one, other)].add(min(one, other))
    merged, sizes = np.arange(cores.total + rest.total + 1), rest.sizes()
    for passage, areas in beside.items():
        if sizes[passage - cores.total] < (_LARGEST_NOOK if len(areas) == 1 else _SHORTEST_PASSAGE):
            merged[passage] = min(areas)
    numbers = np.unique(merged, return_inverse=True)[1].astype(np.int32) - 1
    return numbers.take(labels), cores.total


def _pairs(ways: NDArray[np.uint8], labels: Labels) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The flat places of the cells on each side of every straight step that changes label."""
    flat, firsts, seconds = labels.ravel(), [], []
    for bit, offset in (2, labels.shape[1]), (8, 1):
        cells = np.flatnonzero((flat[:-offset] != flat[offset:]) & (ways.ravel()[:-offset] & bit > 0))
        firsts.append(cells)
        seconds.append(cells + offset)
    return np.concatenate(firsts), np.concatenate(seconds)


def _chokepoints(labels: Labels, ways: NDArray[np.uint8], openness: NDArray[np.int64]) -> list[Chokepoint]:
    """Steps between the same two areas, side by side, are one chokepoint. It stands on its tightest cell."""
    width, borders = labels.shape[1], defaultdict[tuple[int, int], dict[int, int]](dict)
    for one, other in zip(*(side.tolist() for side in _pairs(ways, labels)), strict=True):
        if labels.item(one) > labels.item(other):
            one, other = other, one
        borders[labels.item(one), labels.item(other)][one] = min(one, other, key=openness.item)
    found = []
    for areas, border in sorted(borders.items()):
        while border:
            first, tightest = border.popitem()
            run, places = [first], [tightest]
            for at in run:
                for near in (at + row + column for row in (-width, 0, width) for column in (-1, 0, 1)):
                    if near in border:
                        run.append(near)
                        places.append(border.pop(near))
            y, x = divmod(min(sorted(places), key=openness.item), width)
            found.append(Chokepoint((x, y), areas, len(set(places))))
    return found


def _describe(labels: Labels, steps: Distances, open_count: int) -> list[Area]:
    y, x = np.nonzero(labels != NO_AREA)
    owners = labels[y, x]
    sizes = np.bincount(owners)
    depths = np.full(len(sizes), UNREACHED, np.int32)
    np.minimum.at(depths, owners, steps[y, x])
    dx, dy = (along - (np.bincount(owners, along) / sizes)[owners] for along in (x, y))
    central = np.lexsort((dx * dx + dy * dy, owners))[np.cumsum(sizes) - sizes]
    rows = zip(sizes.tolist(), x[central].tolist(), y[central].tolist(), depths.tolist(), strict=True)
    return [
        Area("open" if index < open_count else "passage", size, (column, row), depth)
        for index, (size, column, row, depth) in enumerate(rows)
    ]
