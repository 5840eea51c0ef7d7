"""Checks for arguments that are maps, or places on them. Each error names the argument."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from levelgen.arguments import whole

Shape = tuple[int, ...]
TileIds = NDArray[np.uint16]
Labels = NDArray[np.int32]


def as_grid(name: str, array: object, shape: Shape | None = None) -> NDArray[Any]:
    """A 2D array of real numbers or truth values, which has `shape` if that is given. It is not copied."""
    try:
        grid = np.asarray(array)
    except ValueError:
        raise ValueError(f"{name} must be a 2D array indexed [y, x], with rows of one length") from None
    if grid.ndim != 2:
        raise ValueError(f"{name} must be a 2D array indexed [y, x], not {grid.ndim}D")
    if grid.dtype.kind not in "biuf":
        raise TypeError(f"{name} must hold numbers or truth values, not {grid.dtype}")
    if shape is not None and grid.shape != shape:
        hint = "; is it transposed? Maps are indexed [y, x]" if grid.shape[::-1] == shape else ""
        raise ValueError(f"{name} must have the map's shape {shape}, not {grid.shape}{hint}")
    return grid


def refuse(name: str, grid: NDArray[Any], faulty: NDArray[np.bool_], rule: str) -> None:
    """If any cell is `faulty`, raise an error that gives the rule and the first cell to break it."""
    if faulty.any():
        y, x = np.argwhere(faulty)[0]
        raise ValueError(f"{name} must {rule}, but has {grid[y, x]} at x={x}, y={y}")


def whole_array(name: str, array: object, low: int, high: int) -> NDArray[Any]:
    """An array of any shape whose values are integers in low..high. It is not copied."""
    values = np.asarray(array)
    if not values.size:
        return values.astype(np.intp)
    if values.dtype.kind not in "iu":
        raise TypeError(f"{name} must hold whole numbers, not {values.dtype}")
    whole(name, values.item(values.argmin()), low, high)
    whole(name, values.item(values.argmax()), low, high)
    return values


def as_cell(name: str, cell: Any, shape: Shape) -> tuple[int, int]:
    """An (x, y) that lies on a map of that [y, x] shape."""
    x, y = unpacked(name, cell, "x", "y")
    return whole(f"{name}: x", x, 0, shape[1] - 1), whole(f"{name}: y", y, 0, shape[0] - 1)


def unpacked(name: str, value: Any, *parts: str) -> tuple[Any, ...]:
    """`value` as a tuple, which must have just those parts."""
    try:
        values = tuple(value)
    except TypeError:
        values = ()
    if len(values) != len(parts):
        raise TypeError(f"{name}: expected ({', '.join(parts)}), not {value!r:.80}")
    return values
