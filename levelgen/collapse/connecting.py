"""Making a mosaic's floor one region, with nothing but the sample's own patterns.

Small areas are laid again, under the demand that a strip between two regions be floor, or that a
region be gone. A change is kept only if it leaves fewer regions, or no more when the easy changes are spent.
"""

from collections import Counter
from functools import reduce

import numpy as np
from numpy.typing import NDArray

from levelgen.collapse.mosaic import ANY, Mosaic
from levelgen.geometry import Mask, Rect
from levelgen.regions import Regions, find_regions

#: The demands that a cell be floor, and that it be anything else.
FLOOR, NOT_FLOOR = 1, 2
_ROUNDS = 40
_TRIES = 3  # strips tried between two regions in one round
_CONTEXT = 12  # regions are counted this far round a change, so that its cost does not grow with the grid
# Work is counted in places searched, which is the same on any machine. A join earns some of it back.
_LEAST_CREDIT, _MOST_CREDIT, _CREDIT_PER_CELL = 100_000, 700_000, 150
_OVERHEAD, _REWARD = 200, 10_000


class Connector:
    """Joins the floor of a mosaic that has been laid. `is_floor` has a truth value for each value."""

    def __init__(self, mosaic: Mosaic, is_floor: NDArray[np.bool_]) -> None:
        self.mosaic, self.is_floor, self.rng = mosaic, is_floor, mosaic.rng
        self.floor: Mask = is_floor[mosaic.values(mosaic.places, mosaic.chosen)]
        self._credit = self._most = min(_LEAST_CREDIT + _CREDIT_PER_CELL * self.floor.size, _MOST_CREDIT)
        self._round = 0

    def connect(self) -> int:
        """Returns the number of regions that are left."""
        for self._round in range(_ROUNDS):
            regions = find_regions(self.floor)
            if regions.total == 1 or self._is_spent():
                break
            if not regions.total:
                x, y = self.rng.below(self.mosaic.bounds.width), self.rng.below(self.mosaic.bounds.height)
                self._change([Rect(x, y, 1, 1)], FLOOR)
                continue
            joined = self._open_strips(regions)
            self._mend_strays(regions, joined)
        return find_regions(self.floor).total

    def _is_spent(self) -> bool:
        return self._credit < 0

    def _open_strips(self, regions: Regions) -> set[int]:
        """Join regions across the shortest gaps first. Returns the labels of those that were joined."""
        groups, joined = list(range(regions.total + 1)), set[int]()
        tries = Counter[tuple[int, int]]()

        def group(label: int) -> int:
            while groups[label] != label:
                groups[label] = label = groups[groups[label]]
            return label

        strips = np.concatenate([_gaps(regions.labels), _gaps(regions.labels.T)[:, [0, 1, 3, 2, 5, 4]]])
        lengths = strips[:, 4:].max(axis=1)
        order = (lengths + self.rng.floats(len(strips)) * (3 + self._round)).argsort(kind="stable")
        for a, b, *strip in strips[order[lengths[order] < 12 + 4 * self._round]].tolist():
            if self._is_spent():
                break
            pair = min(a, b), max(a, b)
            if tries[pair] < _TRIES * (1 + self._round) and group(a) != group(b):
                tries[pair] += 1
                if self._change([Rect(*strip)], FLOOR):
                    groups[group(a)] = group(b)
                    joined |= {a, b}
        return joined

    def _mend_strays(self, regions: Regions, joined: set[int]) -> None:
        """Regions that no straight strip has reached are filled in, or reached round a corner."""
        labels, sizes = regions.labels, regions.sizes()
        y, x = labels.nonzero()
        order = labels[y, x].argsort(kind="stable")
        y, x, ends = y[order], x[order], sizes.cumsum()
        for label in sorted(set(range(1, regions.total + 1)) - joined - {int(sizes.argmax())}):
            if self._is_spent():
                break
            own = slice(ends[label - 1], ends[label])
            left, top = int(x[own].min()), int(y[own].min())
            box = Rect(left, top, int(x[own].max()) - left + 1, int(y[own].max()) - top + 1)
            # Filling a large region loses much of the level, so it waits until joining has had its chances.
            if sizes[label] <= 24 << self._round and self._fill(box, labels, label):
                continue
            cell = own.start + self.rng.below(int(sizes[label]))
            here = Rect(int(x[cell]), int(y[cell]), 1, 1)
            near = here.grown(16 << self._round).overlap(self.mosaic.bounds)
            others = np.argwhere(self.floor[near.cells] & (labels[near.cells] != label)) + near[1::-1]
            if self._round and len(others):
                far_y, far_x = others[abs(others - here[1::-1]).sum(axis=1).argmin()].tolist()
                row, column = (here.y, far_x) if self.rng.chance(0.5) else (far_y, here.x)
                across = Rect(min(here.x, far_x), row, abs(here.x - far_x) + 1, 1)
                down = Rect(column, min(here.y, far_y), 1, abs(here.y - far_y) + 1)
                if not self._change([across, down], FLOOR):
                    self._change([here], ANY)

    def _fill(self, box: Rect, labels: NDArray[np.int32], label: int) -> bool:
        """Walls round the region stay too, or else its place would be taken by another."""
        box = box.grown(self.rng.below(3 + 2 * self._round)).overlap(self.mosaic.bounds)
        return self._change([box], NOT_FLOOR, (labels[box.cells] == label) | ~self.floor[box.cells])

    def _change(self, parts: list[Rect], demand: int, among: Mask | bool = True) -> bool:
        """Lay the area round `parts` again, with a demand on their cells. True if that joined something."""
        mosaic, box = self.mosaic, reduce(Rect.including, parts)
        before = mosaic.n - 1  # a cell is in the patterns of the places above it and to its left
        margin = 1 + self.rng.below(2) + int(self.rng.random() ** 3 * 4 * self._round)
        x, y, width, height = reach = box.grown(before + margin)
        places, around = Rect(x, y, width - before, height - before), reach.cells
        nearby = mosaic.demands[around]
        pins = nearby.copy()
        for part in parts:
            demands = mosaic.demands[part.cells]
            demands[(demands == ANY) & among] = demand
        if demand == FLOOR and self.rng.chance(0.75):  # if no floor is lost, nothing can be cut off
            nearby[(nearby == ANY) & self.floor[around]] = FLOOR
        afresh = demand == ANY or self.rng.chance(min(self._round / 20, 0.2))
        attempt = mosaic.attempt(places, min(100 * self._round, 500), afresh=afresh)
        nearby[:] = pins
        self._credit -= _OVERHEAD + attempt.area.width * attempt.area.height
        if attempt.chosen is None:
            return False
        cells = mosaic.cells_of(attempt.area)
        context = self.floor[cells.grown(_CONTEXT << self._round).overlap(mosaic.bounds).cells]
        floor = self.floor[cells.cells]
        old, was = floor.copy(), find_regions(context).total
        floor[:] = self.is_floor[mosaic.values(attempt.area, attempt.chosen)]
        now = find_regions(context).total
        if now < was or not was or (now == was and self._round > 1):
            mosaic.chosen[attempt.area.cells] = attempt.chosen
        else:
            floor[:] = old
        if now < was:
            self._credit = min(self._credit + _REWARD, self._most)
        return now < was


def _gaps(labels: NDArray[np.int32]) -> NDArray[np.int64]:
    """Each strip along a row from one region to another, with both ends: their labels, and its Rect."""
    y, x = labels.nonzero()
    found = labels[y, x]
    at = np.flatnonzero((y[1:] == y[:-1]) & (found[1:] != found[:-1]))
    return np.stack([found[at], found[at + 1], x[at], y[at], x[at + 1] - x[at] + 1, np.ones_like(at)], axis=1)
