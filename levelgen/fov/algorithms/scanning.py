"""What the three compiled scans share.

Each works outward from the viewer in rows: `depth` counts rows, and `column` runs along one. A scan
follows one sector of open sight at a time. Where walls split a row, it sets the rest of that row aside
on a stack and goes deeper, so the stack never holds more than one entry for each depth.
"""

import numpy as np

from levelgen.geometry import Mask
from levelgen.jit import kernel

EVERY_COLUMN = -(2**63), 2**63 - 1  # limits that the compiler sees through, and drops


@kernel
def heading(turn: int, x: int, y: int, width: int, height: int) -> tuple[int, int]:
    """For east, south, west or north: the step in the flattened map, and the cells left before its edge."""
    if turn & 1:
        return (-width, y) if turn & 2 else (width, height - 1 - y)
    return (-1, x) if turn & 2 else (1, width - 1 - x)


@kernel
def quotient(dividend: int, divisor: int) -> int:
    """`//` for numbers that are not negative, which spares its corrections for sign."""
    return np.int64(np.uint64(dividend) // np.uint64(divisor))  # type: ignore[return-value]


@kernel
def mark_run(
    clear: Mask,
    seen: Mask,
    row: int,
    step: int,
    column: int,
    last: int,
    kind: bool,
    shown: tuple[int, int] = EVERY_COLUMN,
) -> int:
    """Mark cells up to `last` while they are open (or, by `kind`, walls). Returns the next column.

    Cells outside the columns `shown`, first to last, are passed over without a mark.
    """
    # An unsigned index spares the test for negatives. A `break`, or `ravel` in place of `flat`, would make
    # numba count references.
    while column <= last and clear.flat[np.uint64(row + column * step)] == kind:
        seen.flat[np.uint64(row + column * step)] |= (shown[0] <= column) & (column <= shown[1])
        column += 1
    return column
