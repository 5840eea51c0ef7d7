"""Growing a floor plan by fixing one shape after another to the walls that are already there."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from levelgen.geometry import Mask, Room
from levelgen.jit import bare_kernel, portable_kernel
from levelgen.masks import spread, sums_of, window_sums
from levelgen.seeds import Rng, chance_at

#: What a cell of the plan is. A new room may share WALL and SEALED cells, but opens a door only in WALL.
FREE, WALL, SEALED, OPEN, DOORWAY, OUTSIDE = range(6)
_SHAPES_A_SITE, _FITTINGS_A_SHAPE = 6, 20

GrowthMap = NDArray[np.uint8]
Table = NDArray[np.int64]


class Stamp(NamedTuple):
    """A room's shape: the (y, x) of its floor cells and then of its wall cells."""

    cells: Table
    floors: int
    width: int
    height: int
    tips: list[int]  # the floor cells that reach farthest towards each corner

    @classmethod
    def of(cls, floor: Mask) -> "Stamp":
        floor = np.pad(floor, 1)
        cells = np.concatenate([np.argwhere(floor), np.argwhere(spread(floor) & ~floor)]).astype(np.int64)
        floors = int(floor.sum())
        tips = (cells[:floors] @ [[1, 1, -1, -1], [1, -1, 1, -1]]).argmax(axis=0).tolist()
        return cls(cells, floors, floor.shape[1], floor.shape[0], tips)


def grow_rooms(
    plan: GrowthMap, stamps: Sequence[Stamp], count: int, rng: Rng, new_walls: int = WALL
) -> list[Room]:
    """Add up to `count` rooms to `plan`, each through a doorway. An empty plan gets its first room too."""
    first = [] if count == 0 or (plan == OPEN).any() else _first_room(plan, stamps, rng, new_walls)
    margin = max(max(stamp.width, stamp.height) for stamp in stamps) + 1
    padded = np.pad(plan, margin, constant_values=OUTSIDE)
    width, cells = padded.shape[1], padded.ravel()
    offsets = np.concatenate([stamp.cells for stamp in stamps]) @ (width, 1)
    ends = np.cumsum([len(stamp.cells) for stamp in stamps])
    shapes = [
        (end - len(s.cells), s.floors, end, *s.tips) for s, end in zip(stamps, ends.tolist(), strict=True)
    ]
    sites, known = np.empty(plan.size, np.int64), np.flatnonzero(cells == WALL)
    sites[: len(known)] = known
    placed = np.empty((min(count - len(first), plan.size // 2), 2), np.int64)
    total = _grow(cells, width, offsets, np.array(shapes), sites, len(known), placed, new_walls, rng.fork())
    plan[...] = padded[margin:-margin, margin:-margin]
    rows, columns = np.divmod(placed[:total, 1], width)
    sizes = np.array([(stamp.width, stamp.height) for stamp in stamps]).take(placed[:total, 0], axis=0)
    return first + list(map(Room, *(part.tolist() for part in (columns - margin, rows - margin, *sizes.T))))


def _first_room(plan: GrowthMap, stamps: Sequence[Stamp], rng: Rng, new_walls: int) -> list[Room]:
    """A room on free cells, as near the middle as it can be."""
    height, width = plan.shape
    taken = window_sums(plan != FREE)
    for stamp in rng.shuffled(stamps):
        fits = sums_of(taken, stamp.width, stamp.height) == 0
        if fits.any():
            x, y = (width - stamp.width) // 2, (height - stamp.height) // 2
            if not fits[y, x]:
                corners = np.argwhere(fits)
                y, x = corners[np.abs(corners - (y, x)).sum(axis=1).argmin()].tolist()
            rows, columns = (stamp.cells + np.array([y, x])).T
            plan[rows, columns] = np.where(np.arange(len(rows)) < stamp.floors, OPEN, new_walls)
            return [Room(x, y, stamp.width, stamp.height)]
    return []


@portable_kernel
def _grow(
    plan: GrowthMap,
    width: int,
    offsets: Table,
    shapes: Table,
    sites: Table,
    waiting: int,
    placed: Table,
    new_walls: int,
    key: int,
) -> int:
    """Each wall cell is tried once, in random order. `placed` gets each room's shape and corner."""
    total = 0
    while waiting > 0 and total < len(placed):
        pick = int(chance_at(key, waiting, sites[waiting - 1]) * waiting)
        door = sites[pick]
        waiting -= 1
        sites[pick] = sites[waiting]
        ahead, flank = (1, width) if plan[door - 1] == FREE or plan[door + 1] == FREE else (width, 1)
        ahead = ahead if plan[door + ahead] == FREE else -ahead
        flanked = WALL <= plan[door - flank] <= SEALED and WALL <= plan[door + flank] <= SEALED
        if plan[door] != WALL or not flanked or plan[door + ahead] != FREE or plan[door - ahead] != OPEN:
            continue
        shape, corner = _fitting(plan, offsets, shapes, door, ahead, key)
        if shape < 0:
            continue
        first, floors, end = shapes[shape, 0], shapes[shape, 1], shapes[shape, 2]
        for at in range(first, end):
            cell = corner + offsets[at]
            if at < first + floors:
                plan[cell] = OPEN
            elif plan[cell] == FREE:
                plan[cell] = new_walls
                sites[waiting] = cell
                waiting += 1
        plan[door] = DOORWAY
        placed[total, 0], placed[total, 1] = shape, corner
        total += 1
    return total


@bare_kernel
def _fitting(
    plan: GrowthMap, offsets: Table, shapes: Table, door: int, ahead: int, key: int
) -> tuple[int, int]:
    """The shape and corner of a room that fits beyond a door. The shape is -1 if none of those tried does."""
    for turn in range(_SHAPES_A_SITE):
        shape = int(chance_at(key + 1, door, turn) * len(shapes))
        first, floors, end = shapes[shape, 0], shapes[shape, 1], shapes[shape, 2]
        tips = shapes[shape, 3], shapes[shape, 4], shapes[shape, 5], shapes[shape, 6]
        for attempt in range(turn * _FITTINGS_A_SHAPE, (turn + 1) * _FITTINGS_A_SHAPE):
            entry = first + int(chance_at(key + 2, door, attempt) * floors)
            corner = door + ahead - offsets[np.uint64(entry)]
            clash = FREE  # most fittings fail, and the tips nearly always show it
            for tip in tips:
                clash |= plan[np.uint64(corner + offsets[np.uint64(first + tip)])]
            at = first
            while not clash and at < end:
                clash = plan[np.uint64(corner + offsets[np.uint64(at)])] > (
                    FREE if at < first + floors else SEALED
                )
                at += 1
            if not clash:
                return shape, corner
    return -1, 0
