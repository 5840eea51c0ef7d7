"""Checks on maps and on positions in them. The kernels rely on these, and check nothing themselves."""

import sys
from numbers import Real
from operator import index
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from levelgen.arguments import number, whole
from levelgen.arrays import Doubles
from levelgen.geometry import Cell, Mask
from levelgen.jit import portable_kernel

Ints = NDArray[np.int64]
BOOL = np.dtype(np.bool_)
LARGEST = sys.float_info.max


def numeric(name: str, values: ArrayLike) -> NDArray[Any]:
    try:
        array = np.asarray(values)
    except ValueError:
        raise ValueError(f"{name} must have rows of equal length") from None
    if array.dtype.kind == "O" and all(isinstance(value, Real | np.bool_) for value in array.flat):
        array = np.array(array.tolist())
    if array.dtype.kind not in "biuf":
        raise TypeError(f"{name} must hold numbers or booleans, not {values!r:.60}")
    return array


def grid(transparent: ArrayLike) -> NDArray[Any]:
    """The map as a 2D array, not yet copied or converted."""
    array = numeric("transparent", transparent)
    if array.ndim != 2:
        raise ValueError(f"transparent must be a 2D array indexed [y, x], not {array.ndim}D")
    return array


def packed(array: NDArray[Any]) -> Mask:
    """`array` in the one layout that the kernels are compiled for."""
    if array.dtype is BOOL and array.flags.carray:
        return array
    if array.dtype.kind == "f" and np.isnan(array).any():
        raise ValueError("transparent holds NaN, which is neither open nor opaque")
    return array.astype(BOOL, "C")


def position(array: NDArray[Any], x: int, y: int, name: str = "the viewer") -> tuple[int, int]:
    if type(x) is not int or type(y) is not int:
        x, y = whole("x", x), whole("y", y)
    height, width = array.shape
    if not (0 <= x < width and 0 <= y < height):
        raise ValueError(f"{name} at x={x}, y={y} is off the map, which is {width} wide and {height} high")
    return x, y


def cell(array: NDArray[Any], name: str, pair: Any) -> Cell:
    """`pair` as a plain (x, y) on the map."""
    try:
        x, y = map(index, pair)
    except (TypeError, ValueError):
        raise TypeError(f"{name} must be a pair (x, y) of whole numbers, not {pair!r:.60}") from None
    return position(array, x, y, name)


def positions(array: NDArray[Any], name: str, points: ArrayLike) -> Ints:
    """`points` as int64[n, 2] of (x, y), all on the map."""
    given = numeric(name, points)
    if given.shape in ((0,), (0, 2)):
        return np.empty((0, 2), np.int64)
    if given.ndim != 2 or given.shape[1] != 2:
        raise ValueError(f"{name} must be (x, y) pairs, not an array of shape {given.shape}")
    if given.dtype.kind not in "iu":
        raise TypeError(f"{name} must hold whole numbers, not {given.dtype}")
    result = given.astype(np.int64, order="C")
    if (wrong := _first_off_the_map(result, *array.shape)) >= 0:
        position(array, given.item(wrong, 0), given.item(wrong, 1), f"{name}[{wrong}]")  # which raises
    return result


@portable_kernel
def _first_off_the_map(points: Ints, height: int, width: int) -> int:
    for place in range(len(points)):
        if not (0 <= points[place, 0] < width and 0 <= points[place, 1] < height):
            return place
    return -1


def for_each(
    name: str, values: ArrayLike, shape: tuple[int, ...], low: float = -LARGEST, high: float = LARGEST
) -> Doubles:
    """`values`, which are one for all sources or one for each, as float64 of `shape`, in low..high."""
    result = np.empty(shape)
    if isinstance(values, float | int) and len(shape) == 1 and low <= values <= high:
        result.fill(values)
        return result
    given = numeric(name, values)
    if given.size == result.size == 0:
        return result
    if given.shape not in (shape, shape[1:]):
        one = f"shape {shape[1:]}" if shape[1:] else "one number"
        raise ValueError(f"{name} must have shape {shape}, or {one} for all sources, not {given.shape}")
    result[...] = given
    if (wrong := _first_outside(result.ravel(), float(low), float(high))) >= 0:
        number(name, result.item(wrong), low, high)  # which raises
    return result


@portable_kernel
def _first_outside(values: Doubles, low: float, high: float) -> int:
    for place in range(len(values)):
        if not low <= values[place] <= high:
            return place
    return -1


def around(array: NDArray[Any], x: int, y: int, reach: int) -> tuple[Mask, int, int]:
    """The part of the map within `reach` of (x, y), packed, and its left and top."""
    left = x - reach if x > reach else 0
    top = y - reach if y > reach else 0
    return packed(array[top : y + reach + 1, left : x + reach + 1]), left, top
