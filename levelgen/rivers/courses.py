"""Splitting: the way that water takes through a square's four triangles."""

from functools import cache
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from levelgen.geometry import Rect
from levelgen.jit import bare_kernel
from levelgen.rivers.continents import SINK
from levelgen.rivers.grid import CellIndexes, SquareGrid, Values

#: A triangle's claim on the square that it becomes half of. The higher of the two claims decides.
DRY, ENTERS, ENDS, PASSES = range(4)

# A square's case is 16 × its exit + a bit for each side that water enters by. These tables go by it.
_CASES = np.arange(16 * (SINK + 1))
_ENTRIES = (_CASES[:, None] >> np.arange(4) & 1).astype(np.float32)
#: The side that water gathers on. A sink uses the first that water enters by.
_OUTLETS = np.where(_CASES // 16 == SINK, _ENTRIES.argmax(1), _CASES // 16).astype(np.uint8)
#: 1 or 2, for the axis, where water enters opposite the outlet; else 0.
_STRAIGHT = (_ENTRIES[_CASES, _OUTLETS ^ 2] * (1 + _OUTLETS % 2)).astype(np.uint8)
#: By the usual flank, the axis, that of the square beyond the other flank, and whether luck says to be usual.
_FLANKS = np.fromfunction(
    lambda usual, axis, beyond, lucky: (2 * usual - axis) % 4 ^ 2 * ((beyond == axis) | lucky),
    (2, 3, 3, 2),
    dtype=int,
).astype(np.uint8)


class Triangles(NamedTuple):
    squares: Values  # flat; a triangle has its square's altitude
    flows: NDArray[np.float32]
    routes: NDArray[np.uint8]  # 8 × its claim + the exit that it claims


def split_squares(grid: SquareGrid, squares: Values, usual: int) -> Triangles:
    """`usual` (0 or 1) is the flank that a detour takes when it has no choice."""
    squares, table, strides = squares.ravel(), _route_table(grid.tilted), grid.strides
    flows, routes = np.empty(4 * len(squares), np.float32), np.zeros(len(squares), "<u4")
    cases, straight = np.zeros(len(squares), np.uint8), np.empty(len(squares), np.uint32)
    count = _route(squares, np.empty(len(squares), np.int8), strides, table, flows, routes, cases, straight)
    _detour(squares, straight[:count], cases, strides, usual, table, flows, routes)
    return Triangles(squares, flows, routes.view(np.uint8))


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


@bare_kernel
def _route(
    squares: Values,
    exits: Values,
    strides: CellIndexes,
    table: Values,
    flows: Values,
    routes: Values,
    cases: Values,
    straight: Values,
) -> int:
    """Route every square, and list in `straight` those where water enters opposite its outlet.

    `exits` is working space.
    """
    count, first, second = 0, np.uint64(strides[0]), np.uint64(strides[1])
    inner, rim = len(squares) - 2 * (strides[0] + strides[1]), first + second
    for index in range(len(squares)):
        flow, exits[index] = squares[index]["flow"], squares[index]["exit"]
        for side in range(4):
            flows[4 * index + side] = flow
    for index in range(inner):  # apart from the next, this loop compiles to vector instructions
        at = np.uint64(index) + rim
        case = 16 * exits[at] + (exits[at + first] == 2) + 2 * (exits[at + second] == 3)
        cases[at] = case + 4 * (exits[at - first] == 0) + 8 * (exits[at - second] == 1)
    for index in range(inner):
        at = np.uint64(index) + rim
        case = cases[at]
        routes[at], straight[np.uint64(count)] = table[case, 0], at
        count += _STRAIGHT[case] > 0
    return count


@bare_kernel
def _detour(
    squares: Values,
    straight: Values,
    cases: Values,
    strides: CellIndexes,
    usual: int,
    table: Values,
    flows: Values,
    routes: Values,
) -> None:
    """Send water that goes straight through by one flank or the other, which makes rivers wind."""
    for index in range(len(straight)):
        here, at = straight[index], np.int64(straight[index])
        case, square = cases[here], squares[here]
        outlet, axis = _OUTLETS[case], _STRAIGHT[case]
        # The usual flank is always free. So is the other, unless water runs the same way beyond it.
        beyond = _STRAIGHT[cases[np.uint64(at + strides[(2 * usual - axis) & 3])]]
        flank = _FLANKS[np.uint64(usual), axis, beyond, np.uint8(square["luck"] < 96)]
        routes[here] = table[case, flank >> 1]
        # The flank carries what has come in so far, and half of what the square itself adds.
        total, behind = square["flow"], squares[np.uint64(at - strides[outlet])]["flow"]
        near = squares[np.uint64(at + strides[flank])]["flow"] * _ENTRIES[case, flank]
        far = squares[np.uint64(at - strides[flank])]["flow"] * _ENTRIES[case, flank ^ 2]
        added = total - behind - near - far
        flows[np.uint64(4 * at + flank)] = min(behind + near + (added + abs(added)) * np.float32(0.25), total)
