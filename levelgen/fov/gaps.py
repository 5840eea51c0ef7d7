"""Shutting the gap between two opaque cells that touch at their corners.

A straight line from the viewer enters a cell from one of its three neighbours on the viewer's side. If the
two that share an edge with it are opaque, the only way in is the gap between them. So such a cell is sealed:
a scan takes it for a wall, and it is then left out of what is seen. That serves every algorithm.
"""

import numpy as np

from levelgen.fov.grids import Ints
from levelgen.fov.scanners import Scan
from levelgen.geometry import Mask
from levelgen.jit import bare_kernel, portable_kernel


def scan_sealed(scan: Scan, clear: Mask, seen: Mask, spans: Ints, x: int, y: int) -> None:
    """Run any algorithm's `scan` with the gaps shut."""
    sealed, reach = np.empty(clear.shape, np.bool_), len(spans) - 1
    seal(clear, sealed, x, y, reach)
    scan(sealed, seen, spans, x, y)
    hide_sealed(clear, sealed, seen, x, y, reach)


@bare_kernel
def lets_through(clear: Mask, x: int, y: int, column: int, row: int) -> bool:
    """Whether a cell is open, and not sealed from a viewer at (x, y). One in line with it never is."""
    nearer_x, nearer_y = column - (column > x) + (column < x), row - (row > y) + (row < y)
    at_x, at_y = np.uint64(column), np.uint64(row)  # unsigned indexes spare the test for negatives
    return bool(clear[at_y, at_x] & (clear[at_y, np.uint64(nearer_x)] | clear[np.uint64(nearer_y), at_x]))


@portable_kernel
def seal(clear: Mask, sealed: Mask, x: int, y: int, reach: int) -> None:
    """Copy the cells within `reach` of (x, y) to `sealed`, with those behind a gap made opaque."""
    height, width = clear.shape
    for row in range(max(y - reach, 0), min(y + reach + 1, height)):
        # The sides go apart, so that each loop's neighbour is at a fixed offset and it vectorises.
        for column in range(max(x - reach, 0), x):
            sealed[np.uint64(row), np.uint64(column)] = lets_through(clear, x, y, column, row)
        sealed[row, x] = clear[row, x]
        for column in range(x + 1, min(x + reach + 1, width)):
            sealed[np.uint64(row), np.uint64(column)] = lets_through(clear, x, y, column, row)


@portable_kernel
def hide_sealed(clear: Mask, sealed: Mask, seen: Mask, x: int, y: int, reach: int) -> None:
    """Take out of `seen` the open cells that the scan took for walls."""
    height, width = clear.shape
    left, right = np.uint64(max(x - reach, 0)), np.uint64(min(x + reach + 1, width))
    for row in range(max(y - reach, 0), min(y + reach + 1, height)):
        for column in range(left, right):
            seen[row, column] &= sealed[row, column] == clear[row, column]
