"""Perlin noise on a regular grid, where it separates into work for each lattice row and a cheap blend.

A position along an axis is a fixed-point number held in two uint64s: the fraction, then the lattice cell.
Stepping it is exact, so a sample depends on its place alone, and is as smooth at 10¹⁸ as at the origin.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from levelgen.arrays import Floats
from levelgen.hints import arrays_are_apart
from levelgen.jit import bare_kernel, kernel
from levelgen.seeds import hash_at

Positions = NDArray[np.uint64]  # [octave, word]; only the first two words are read
LongWords = NDArray[np.uint64]

# A block of this many columns and rows gets all its octaves while it is in the processor's cache.
_STRIP, _BAND = 1040, 64
# Where each part of an octave's scratch starts: the noise and its slope in y on the lattice rows above and
# below; how far across its cell each column lies, as it is and faded; and a hash for each side of that cell.
_ABOVE, _ABOVE_SLOPE, _BELOW, _BELOW_SLOPE, _OFFSET, _FADED, _LEFT, _RIGHT, _SCRATCH = range(
    0, 9 * _STRIP, _STRIP
)
# How far an octave has got: its positions in x and y, and the cell in y whose lattice rows its scratch holds.
_X, _Y, _HELD = 0, 2, 4
_VECTOR = 16  # floats in the widest vector, and in a cache line
_ONE = np.float32(1)
_NEXT: Any = np.uint64(1)


@kernel
def sum_octaves(
    out: Floats,
    key: int,
    amplitudes: Floats,
    steps: Positions,
    xs: Positions,
    ys: Positions,
    zs: Positions,
    flat: bool,
) -> None:
    """Fill `out[y, x]`, whose corner is at (xs, ys, zs). `flat` keeps the gradients in the plane."""
    (height, width), octaves = out.shape, len(amplitudes)
    scratch = _aligned(octaves, _SCRATCH)
    total = _aligned(_BAND, _whole_vectors(min(width, _STRIP)) | _VECTOR)  # odd, so rows share no cache sets
    weights, cells = np.empty((4, _BAND), np.float32), np.empty(_BAND, np.uint64)
    places = np.empty((octaves, _HELD + 1), np.uint64)
    for octave in range(octaves):
        places[octave, _X], places[octave, _X + 1] = xs[octave, 0], xs[octave, 1]
    for left in range(0, width, _STRIP):
        columns = min(width - left, _STRIP)
        padded = _whole_vectors(columns)
        for octave in range(octaves):
            _describe_columns(scratch, octave, padded, key, places, steps[octave, 0], steps[octave, 1])
            places[octave, _Y], places[octave, _Y + 1] = ys[octave, 0], ys[octave, 1]
            places[octave, _HELD] = ys[octave, 1] - _NEXT - _NEXT
        for top in range(0, height, _BAND):
            for octave in range(octaves):
                _describe_rows(
                    weights, cells, octave, amplitudes[octave], places, steps[octave, 0], steps[octave, 1]
                )
                _add_octave(out, left, top, total, scratch, weights, cells, places, octave, key, zs, flat)


@bare_kernel
def _add_octave(
    out: Floats,
    left: int,
    top: int,
    total: Floats,
    scratch: Floats,
    weights: Floats,
    cells: LongWords,
    places: LongWords,
    octave: int,
    key: int,
    zs: Positions,
    flat: bool,
) -> None:
    """Add an octave to the `total` of the block at (left, top). With the last, the sum goes to `out`."""
    arrays_are_apart()  # or each row would begin with a dozen tests for overlap
    rows, columns = min(out.shape[0] - top, _BAND), min(out.shape[1] - left, _STRIP)
    y, held, padded, last = 0, places[octave, _HELD], _whole_vectors(columns), len(scratch) - 1
    while y < rows:
        # After a move of one cell, the lower lattice row serves as the upper.
        for side in range(2 if cells[y] == held else 1 if cells[y] == held + _NEXT else 0, 2):
            row = cells[y] + np.uint64(side)
            _lattice_row(scratch, octave, padded, key, row, zs[octave, 0], zs[octave, 1], flat)
        held, own = cells[y], _weights_of(weights, y)
        # These loops are written out, as a call for each row would cost a fifth more.
        if last == 0:
            for x in range(columns):
                out[top + y, np.uint64(left + x)] = _blend(own, _column(scratch, octave, x))
        elif octave == last:
            for x in range(columns):
                out[top + y, np.uint64(left + x)] = total[y, x] + _blend(own, _column(scratch, octave, x))
        elif y + 1 == rows or cells[y + 1] != held:
            for x in range(padded):
                value = _blend(own, _column(scratch, octave, x))
                total[y, x] = total[y, x] + value if octave else value
        else:  # two rows in one cell share the reading of the scratch
            under = _weights_of(weights, y + 1)
            for x in range(padded if octave else 0):
                column = _column(scratch, octave, x)
                total[y, x] += _blend(own, column)
                total[y + 1, x] += _blend(under, column)
            for x in range(0 if octave else padded):
                column = _column(scratch, octave, x)
                total[y, x], total[y + 1, x] = _blend(own, column), _blend(under, column)
            y += 1
        y += 1
    places[octave, _HELD] = held


@bare_kernel
def _whole_vectors(count: int) -> int:
    return (count + _VECTOR - 1) // _VECTOR * _VECTOR


@kernel
def _aligned(rows: int, columns: int) -> Floats:
    """An empty array that starts on a cache line. A vector that straddles two takes twice as long to move."""
    room = np.empty(rows * columns + _VECTOR, np.float32)
    skip = int(-np.int64(room.ctypes.data) // room.itemsize % _VECTOR)
    return room[skip : skip + rows * columns].reshape(rows, columns)


@bare_kernel
def _describe_columns(
    scratch: Floats, octave: int, columns: int, key: int, places: LongWords, part: Any, stride: Any
) -> None:
    """For each x of the next strip: how far across its cell it lies, and an odd hash for each side."""
    hashes, fraction, cell = scratch.view(np.uint32), places[octave, _X], places[octave, _X + 1]
    held, left, right = cell - _NEXT, _NEXT, hash_at(key, cell, _NEXT)
    for x in range(columns):
        if cell != held:
            left = right if cell == held + _NEXT else hash_at(key, cell, _NEXT)
            held, right = cell, hash_at(key, cell + _NEXT, _NEXT)
        hashes[octave, _LEFT + x], hashes[octave, _RIGHT + x] = left | _NEXT, right | _NEXT
        fraction += part
        cell += stride + np.uint64(fraction < part)
    start = places[octave, _X]
    for x in range(columns):
        offset = _as_float(start + np.uint64(x) * part)
        scratch[octave, _OFFSET + x], scratch[octave, _FADED + x] = offset, _fade(offset)
    places[octave, _X], places[octave, _X + 1] = fraction, cell


@bare_kernel
def _describe_rows(
    weights: Floats, cells: LongWords, octave: int, amplitude: Any, places: LongWords, part: Any, stride: Any
) -> None:
    """For each y of the next band: its cell, and the weights of the four values that `_column` gives."""
    fraction, cell = places[octave, _Y], places[octave, _Y + 1]
    for y in range(_BAND):
        weights[0, y], cells[y] = _as_float(fraction), cell
        fraction += part
        cell += stride + np.uint64(fraction < part)
    places[octave, _Y], places[octave, _Y + 1] = fraction, cell
    for y in range(_BAND):
        dy = weights[0, y]
        below = amplitude * _fade(dy)
        above = amplitude - below
        weights[0, y], weights[1, y], weights[2, y], weights[3, y] = (
            above,
            above * dy,
            below,
            below * (dy - _ONE),
        )


@bare_kernel
def _weights_of(weights: Floats, y: int) -> tuple[Any, ...]:
    at = np.uint64(y)  # which spares the test for a negative index
    return weights[0, at], weights[1, at], weights[2, at], weights[3, at]


@bare_kernel
def _column(scratch: Floats, octave: int, x: int) -> tuple[Any, ...]:
    above, above_slope = scratch[octave, _ABOVE + x], scratch[octave, _ABOVE_SLOPE + x]
    return above, above_slope, scratch[octave, _BELOW + x], scratch[octave, _BELOW_SLOPE + x]


@bare_kernel
def _blend(weights: tuple[Any, ...], column: tuple[Any, ...]) -> Any:
    return (weights[0] * column[0] + weights[1] * column[1]) + (
        weights[2] * column[2] + weights[3] * column[3]
    )


@bare_kernel
def _lattice_row(
    scratch: Floats, octave: int, columns: int, key: int, cell: Any, fraction: Any, layer: Any, flat: bool
) -> None:
    """Move the lower lattice row up, and in its place blend the corners of row `cell` along x and z."""
    dz = _as_float(fraction)
    for plane in range(2 if dz else 1):
        weight, depth = (_fade(dz), dz - _ONE) if plane else (_ONE - _fade(dz), dz)
        bits = hash_at(~key, cell, layer + np.uint64(plane))
        upright = hash_at(key, bits, _NEXT)
        salts = np.uint32(bits | _NEXT), np.uint32(bits >> np.uint64(32) | _NEXT), np.uint32(upright)
        for x in range(columns):
            value, slope = scratch[octave, _BELOW + x], scratch[octave, _BELOW_SLOPE + x]
            if not plane:
                scratch[octave, _ABOVE + x], scratch[octave, _ABOVE_SLOPE + x] = value, slope
                value = slope = np.float32(0)
            dx, right = scratch[octave, _OFFSET + x], scratch[octave, _FADED + x] * weight
            left_value, left_slope = _corner(
                scratch[octave, _LEFT + x], salts, weight - right, dx, depth, flat
            )
            right_value, right_slope = _corner(
                scratch[octave, _RIGHT + x], salts, right, dx - _ONE, depth, flat
            )
            scratch[octave, _BELOW + x] = value + (left_value + right_value)
            scratch[octave, _BELOW_SLOPE + x] = slope + (left_slope + right_slope)


@bare_kernel
def _corner(
    hashed: Any, salts: tuple[Any, Any, Any], weight: Any, dx: Any, dz: Any, flat: bool
) -> tuple[Any, Any]:
    """The gradient is a product of odd hashes, so never zero. It needs no table, so the caller vectorises."""
    column = np.float32(hashed).view(np.uint32)
    gx = np.float32(np.int32(column * salts[0]))
    gy = np.float32(np.int32(column * salts[1]))
    if flat:
        share = weight / np.sqrt(gx * gx + gy * gy)
        return share * (gx * dx), share * gy
    gz = np.float32(np.int32(column * salts[2]))
    share = weight / np.sqrt(gx * gx + gy * gy + gz * gz)
    return share * (gx * dx + gz * dz), share * gy


@bare_kernel
def _as_float(fraction: Any) -> Any:
    return np.float32(np.int32(fraction >> np.uint64(40))) * np.float32(2.0**-24)


@bare_kernel
def _fade(t: Any) -> Any:
    return t * t * t * (t * (t * np.float32(6) - np.float32(15)) + np.float32(10))
