"""Splitting: the way that water takes through a square's four triangles."""

from functools import cache
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from levelgen.geometry import Rect
from levelgen.jit import kernel
from levelgen.rivers.continents import SINK
from levelgen.rivers.grid import Indexes, SquareGrid, Values

#: A triangle's claim on the square that it becomes half of. The higher of the two claims decides.
DRY, ENTERS, ENDS, PASSES = range(4)

# A square's case is 16 × its exit + a bit for each side that water enters by. These tables go by it.
_CASES = np.arange(16 * (SINK + 1))
_ENTRIES = (_CASES[:, None] >> np.arange(4) & 1).astype(np.float32)
#: The side that water gathers on. A sink uses the first that water enters by.
_OUTLETS = np.where(_CASES // 16 == SINK, _ENTRIES.argmax(1), _CASES // 16).astype(np.uint8)
#: 1 or 2, for the axis, where water enters opposite the outlet; else 0.
_STRAIGHT = (_ENTRIES[_CASES, _OUTLETS ^ 2] * (1 + _OUTLETS % 2)).astype(np.uint8)


class Triangles(NamedTuple):
    squares: Values  # flat; a triangle has its square's altitude
    flows: NDArray[np.float32]
    routes: NDArray[np.uint8]  # 8 × its claim + the exit that it claims


def split_squares(grid: SquareGrid, squares: Values, usual: int) -> Triangles:
    """`usual` (0 or 1) is the flank that a detour takes when it has no choice."""
    squares, table, strides = squares.ravel(), _route_table(grid.tilted), grid.strides
    flows, routes = np.empty((len(squares), 4), np.float32), np.zeros(len(squares), "<u4")
    cases, straight = np.zeros(len(squares), np.uint8), np.empty(len(squares), np.uint32)
    count = _route(squares, strides, table, flows, routes, cases, straight)
    _detour(squares, straight[:count], cases, strides, usual, table, flows, routes)
    return Triangles(squares, flows.ravel(), routes.view(np.uint8))


@cache
def _route_table(tilted: bool) -> NDArray[np.uint32]:
    """The four routes in one word, by case and by which flank a detour takes."""
    grid, table = SquareGrid(int(tilted), Rect(0, 0, 0, 0)), np.zeros((len(_OUTLETS), 2, 4), np.uint8)
    for case, detour in product(range(len(_OUTLETS)), range(2)):
        routes, outlet = table[case, detour], int(_OUTLETS[case])
        entries = [side for side in range(4) if case >> side & 1]
        for side in entries:
            routes[side] = 8 * ENTERS + grid.towards(side, outlet)
        if (back := outlet ^ 2) in entries:  # the squares on opposite sides do not touch
            flank = 1 - outlet % 2 + 2 * detour
            routes[back] = 8 * ENTERS + grid.towards(back, flank)
            routes[flank] = 8 * PASSES + grid.towards(flank, outlet)
        if case // 16 == SINK:
            routes[outlet] = 8 * ENDS + SINK
    return table.view("<u4")[..., 0]


# These loops avoid branches, which rivers make unpredictable, and index by unsigned numbers, which
# saves a test for a negative index.


@kernel
def _route(
    squares: Values,
    strides: Indexes,
    table: Values,
    flows: Values,
    routes: Values,
    cases: Values,
    straight: Values,
) -> int:
    """Route every square, and list in `straight` those where water enters opposite its outlet."""
    count, first, second = 0, np.uint64(strides[0]), np.uint64(strides[1])
    for index in range(len(squares)):
        flow = squares[index]["flow"]
        for side in range(4):
            flows[index, side] = flow
    for index in range(strides[0] + strides[1], len(squares) - strides[0] - strides[1]):
        at = np.uint64(index)
        case = 16 * squares[at]["exit"] + (squares[at + first]["exit"] == 2)
        case += 2 * (squares[at + second]["exit"] == 3) + 4 * (squares[at - first]["exit"] == 0)
        case += 8 * (squares[at - second]["exit"] == 1)
        cases[at], routes[at] = case, table[np.uint64(case), 0]
        straight[np.uint64(count)] = at
        count += _STRAIGHT[np.uint64(case)] > 0
    return count


@kernel
def _detour(
    squares: Values,
    straight: Values,
    cases: Values,
    strides: Indexes,
    usual: int,
    table: Values,
    flows: Values,
    routes: Values,
) -> None:
    """Send water that goes straight through by one flank or the other, which makes rivers wind."""
    for index in range(len(straight)):
        here, at = straight[index], np.int64(straight[index])
        case = np.int64(cases[here])
        outlet, axis = _OUTLETS[case], np.int64(_STRAIGHT[case])
        # The usual flank is always free. So is the other, unless water runs the same way beyond it.
        other = (2 - axis + 2 * usual) ^ 2
        taken = _STRAIGHT[cases[np.uint64(at + strides[other & 3])]] == axis
        flank = (other ^ 2 * (taken | (squares[here]["luck"] < 96))) & 3
        routes[here] = table[case, flank >> 1]
        # The flank carries what has come in so far, and half of what the square itself adds.
        total, behind = squares[here]["flow"], squares[np.uint64(at - strides[outlet])]["flow"]
        near = squares[np.uint64(at + strides[flank])]["flow"] * _ENTRIES[case, flank]
        far = squares[np.uint64(at - strides[flank])]["flow"] * _ENTRIES[case, flank ^ 2]
        added = total - behind - near - far
        flows[here, flank] = min(behind + near + (added + abs(added)) * np.float32(0.25), total)
