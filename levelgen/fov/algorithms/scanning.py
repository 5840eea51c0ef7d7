"""What the three compiled scans share.

Each works outward from the viewer in rows: `depth` counts rows, and `column` runs along one. A scan
follows one sector of open sight at a time. Where walls split a sector, it goes on with the narrower part
and sets the other aside on a stack. So each entry at least halves the sector, and a few dozen are enough.
"""

from typing import Any

import numpy as np

from levelgen.geometry import Mask
from levelgen.jit import bare_kernel, made_late

Sector = tuple[int, int, int]  # its next row, its lower edge and its higher edge
WALLS, FLOORS = np.False_, np.True_  # numba would compile `mark_run` once for each plain literal
EVERY_COLUMN = -(2**63), 2**63 - 1  # limits that the compiler sees through, and drops

#: A slope is a whole number of 1 / ONE, rounded down, which spares two divisions in every row. Up to a
#: depth of MAX_REACH, the error in a column is under SLACK, and any true fraction of one is over it.
POINT = 42
ONE, SLACK = 1 << POINT, 1 << POINT // 2
MAX_REACH = 1_000_000
#: A scan wipes a view with no longer side than this. A larger one must come to it as zeros.
WIPED_SIDE = 512
_STACK_SIZE = 64


def _list_stack() -> list[Sector]:
    return [(0, 0, 0)] * _STACK_SIZE


def _frame_stack() -> Any:
    from numba import types
    from numba.core.cgutils import alloca_once
    from numba.extending import lower_builtin, type_callable

    sector = types.UniTuple(types.int64, 3)
    type_callable(_list_stack)(lambda context: lambda: types.CPointer(sector))
    lower_builtin(_list_stack)(
        lambda context, builder, *_: alloca_once(builder, context.get_data_type(sector), _STACK_SIZE)
    )
    return _list_stack


#: `new_stack()` is room for the waiting sectors, in the calling kernel's own frame.
new_stack = made_late(_frame_stack, _list_stack)


@bare_kernel
def begin_scan(clear: Mask, seen: Mask, x: int, y: int) -> bool:
    """Wipe a small `seen`, and tell whether the map is in C order and the viewer is on it.

    Python would take far longer over either.
    """
    (height, width), (down, across) = clear.shape, clear.strides
    if max(height, width) <= WIPED_SIDE:
        # Two halves at once, in whole cache lines: memset, which one loop would become, is a third slower.
        head = np.uint64(min(int(-np.int64(seen.ctypes.data) & 63), seen.size))
        half = (np.uint64(seen.size) - head) >> np.uint64(9) << np.uint64(8)
        for cell in range(head):
            seen.flat[cell] = False
        for cell in range(head, head + half):
            seen.flat[cell] = seen.flat[cell + half] = False
        for cell in range(head + half + half, np.uint64(seen.size)):
            seen.flat[cell] = False
    in_order = ((down == width) | (height == 1)) & ((across == 1) | (width == 1))
    return bool(in_order & (x >= 0) & (x < width) & (y >= 0) & (y < height))


@bare_kernel
def narrower_first(one: Sector, other: Sector) -> tuple[Sector, Sector]:
    return (one, other) if one[2] - one[1] <= other[2] - other[1] else (other, one)


@bare_kernel
def heading(turn: int, x: int, y: int, width: int, height: int) -> tuple[int, int]:
    """For east, south, west or north: the step in the flattened map, and the cells left before its edge."""
    if turn & 1:
        return (-width, y) if turn & 2 else (width, height - 1 - y)
    return (-1, x) if turn & 2 else (1, width - 1 - x)


@bare_kernel
def quotient(dividend: int, divisor: int) -> int:
    """`//` for numbers that are not negative, which spares its corrections for sign."""
    return np.int64(np.uint64(dividend) // np.uint64(divisor))  # type: ignore[return-value]


@bare_kernel
def mark_run(
    clear: Mask,
    seen: Mask,
    row: int,
    step: int,
    column: int,
    last: int,
    kind: np.bool_,
    shown: tuple[int, int] = EVERY_COLUMN,
) -> int:
    """Mark cells up to `last` while they are of one `kind`, WALLS or FLOORS. Returns the next column.

    Cells outside the columns `shown`, first to last, are passed over without a mark.
    """
    cell = np.uint64(row + column * step)  # an unsigned index spares the test for negatives
    while True:  # this shape of loop compiles to the fewest instructions
        if column > last or clear.flat[cell] != kind:
            return column
        seen.flat[cell] |= (shown[0] <= column) & (column <= shown[1])
        column, cell = column + 1, cell + np.uint64(step)
