"""Finishing a picture: the sky where there is no ground, what the water mirrors, and columns into rows."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from levelgen.arrays import Floats
from levelgen.hints import arrays_are_apart
from levelgen.view.daylight import Daylight, haze_towards, packed
from levelgen.view.texels import Bytes, PackedColours, unit
from levelgen.view.vectors import mixed_bytes, one_at_a_time, pixel_kernel, single
from levelgen.view.viewpoint import Lens, ray

#: Water up to this altitude mirrors the land as the sea does. Over the next stretch, that gives way to sky.
_LOW, _FADE = single(0.5), single(6.0)
_BATCH = 32  # columns that are turned into rows together, while they are still in the cache


@pixel_kernel
def _mirror(lens: Lens, nearness: Floats, colours: PackedColours, lowest: int, images: PackedColours) -> None:
    """For each row of a column down to its `lowest` water, the land whose reflection falls on it, or 0."""
    images[:] = 0
    for row in range(lowest - 1, -1, -1):
        near, colour = nearness[np.uint64(row)], colours[np.uint64(row)]
        if near == 0.0:
            break
        if colour >> 24 == 0:
            foot = lens.horizon + lens.focal * lens.z * near
            image, highest = min(int(2.0 * foot + 0.5) - row, lowest), max(int(foot), 0)
            while image > highest and images[np.uint64(image)] == 0:
                images[np.uint64(image)] = colour | 1
                image -= 1


@pixel_kernel
def _reflect(
    lens: Lens,
    sky: PackedColours,
    base: int,
    images: PackedColours,
    nearness: Floats,
    ripples: NDArray[np.int8],
    rows: tuple[int, int],
    colours: PackedColours,
) -> None:
    """Blend each pixel of water in these rows of a column with what it mirrors."""
    horizon, sway = int(lens.horizon), int(lens.focal * 0.07)
    for row in range(max(horizon, rows[0]), rows[1] + 1):
        colour = np.int64(colours[np.uint64(row)])
        if colour >> 24:
            wobble = ripples[np.uint64(row)] * sway
            seen = images[np.uint64(min(max(row + (wobble >> 9), 0), len(images) - 1))]
            above = sky[np.uint64(min(max(row - horizon - base + (wobble >> 7), 0), len(sky) - 1))]
            altitude = lens.z - (np.float32(row) - lens.horizon) / (lens.focal * nearness[np.uint64(row)])
            seen = mixed_bytes(seen or above, above, int(256.0 * unit((altitude - _LOW) / _FADE)))
            colours[np.uint64(row)] = mixed_bytes(colour, seen, colour >> 24)


@pixel_kernel
def _blend_columns(left: Bytes, right: Bytes, share: int, blended: Bytes) -> None:
    arrays_are_apart()
    for at in range(len(blended)):
        blended[at] = np.uint16(left[at] * (256 - share) + right[at] * share) >> 8


@pixel_kernel
def _fill(
    horizon: int, sky: PackedColours, base: int, haze: Any, nearness: Floats, colours: PackedColours
) -> tuple[int, int]:
    """Put the sky where a column has no ground. Returns its first and last rows of water."""
    arrays_are_apart()
    level = min(max(horizon, 0), len(colours))  # below it, a gap shows the haze at the horizon
    for row in range(level):
        open_sky, drawn = sky[np.uint64(horizon - base - row)], colours[row]
        colours[row] = drawn if nearness[row] > 0.0 else open_sky
    first, last = np.int32(len(colours)), np.int32(-1)
    for row in range(np.uint64(level), np.uint64(len(colours))):
        drawn = colours[row]
        colours[row] = drawn = drawn if nearness[row] > 0.0 else haze
        first = min(first, np.int32(row) if drawn >> 24 else np.int32(len(colours)))
        last = max(last, np.int32(row) if drawn >> 24 else np.int32(-1))
    return int(first), int(last)


@pixel_kernel
def _write_rows(colours: PackedColours, first: int, last: int, width: int, picture: Bytes) -> None:
    """Four bytes are one store, so each pixel but the last runs over into the next."""
    arrays_are_apart()
    for row in range(colours.shape[1]):
        for column in range(first, last):
            one_at_a_time()
            pixel, at = colours[np.uint64(column), row], 3 * (row * width + column)
            for part in range(4):
                picture[np.uint64(at + part)] = pixel >> 8 * part
        for part in range(3):
            picture[np.uint64(3 * (row * width + last) + part)] = colours[np.uint64(last), row] >> 8 * part


@pixel_kernel
def finish(
    lens: Lens,
    light: Daylight,
    sky: PackedColours,
    base: int,
    shift: int,
    nearness: Floats,
    ripples: NDArray[np.int8],
    colours: PackedColours,
    picture: Bytes,
) -> None:
    """Fill in the sky and the reflections, and turn the columns into RGB [row, column, 3]."""
    height, width, _ = picture.shape
    images, flat, rows = np.zeros(height, np.uint32), picture.reshape(-1), sky.shape[1] - 1 << shift
    left, right, above = np.zeros(rows, np.uint32), np.zeros(rows, np.uint32), np.zeros(rows, np.uint32)
    imaged = -2
    for column in range(-1, width):
        if column < 0 or column & (1 << shift) - 1 == 0:
            left, right, samples = right, left, sky[(column >> shift) + 1]
            for row in range(rows):
                below, over = samples[np.uint64(row >> shift)], samples[np.uint64((row >> shift) + 1)]
                right[row] = mixed_bytes(below, over, row << 8 >> shift & 255)
        if column < 0:
            continue
        _blend_columns(
            left.view(np.uint8), right.view(np.uint8), column << 8 >> shift & 255, above.view(np.uint8)
        )
        near, line, (east, south, _) = nearness[column], colours[column], ray(lens, column)
        water = _fill(
            int(lens.horizon), above, base, np.uint32(packed(haze_towards(light, east, south))), near, line
        )
        if water[1] >= 0:
            if column > imaged + 1:  # two columns share their images
                imaged = column
                _mirror(lens, near, line, water[1], images)
            _reflect(lens, above, base, images, near, ripples[column >> 1], water, line)
        if column % _BATCH == _BATCH - 1 or column == width - 1:
            _write_rows(colours, column - column % _BATCH, column, width, flat)
