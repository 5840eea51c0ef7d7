"""The sky, what the water mirrors, and the finished picture."""

import math

import numpy as np
from numpy.typing import NDArray

from levelgen.jit import kernel
from levelgen.view.daylight import CLOUD_LINE, Daylight, between, haze_towards, lit, packed, plus
from levelgen.view.texels import (
    Bytes,
    Colours,
    Floats,
    Texels,
    cloud_at,
    fixed,
    mixed,
    unit,
)
from levelgen.view.vectors import arrays_are_apart
from levelgen.view.viewpoint import Lens, ray

_CLOUD_HEIGHT = 420.0  # above the eye, so that no flight goes through them
_LOW = 4.0  # water that is no higher than this mirrors the land as the sea does


@kernel
def paint_sky(lens: Lens, light: Daylight, texture: Texels, base: int, shift: int, sky: Colours) -> None:
    """`sky` is [column, row], upwards from `base` pixels above the horizon, at every 2**shift pixels."""
    arrays_are_apart()
    sun = light.towards
    for column in range(sky.shape[0]):
        east, south, length = ray(lens, column << shift)
        haze = haze_towards(light, east, south)
        for row in range(sky.shape[1]):
            rise = np.int32(base + (row << shift)) / (lens.focal * length)
            away = 1 - (east * sun[0] + south * sun[1] + rise * sun[2]) / math.sqrt(1 + rise * rise)
            low, clear = 1 / (1 + rise * (5 + 22 * rise)), unit(rise * 25)
            colour = between(light.zenith, haze, low)
            halo = clear * 0.012 / (away + 0.012)
            colour = plus(plus(colour, light.glow, halo), light.sun, halo * halo * 0.2)
            colour = plus(colour, (3.0, 2.6, 2.0), unit((0.00022 - away) * 12000) * clear)
            distance = _CLOUD_HEIGHT / (rise + 0.035)
            u, v = (
                fixed((lens.x + east * distance) / 16 + lens.drift),
                fixed((lens.y + south * distance) / 16),
            )
            broad = cloud_at(texture, u, v)
            thick = broad + 0.22 * (cloud_at(texture, 4 * v, 4 * u) - 0.5) - CLOUD_LINE
            # A cloud is bright where there is less of it towards the sun and the eye.
            beside = cloud_at(texture, u + int(600 * (sun[0] - east)), v + int(600 * (sun[1] - south)))
            bright = unit(0.62 + 3 * (broad - beside) - 1.7 * thick) + halo
            cloud = plus(lit((0.8, 0.8, 0.8), light, 0.9, 0.5 * bright), haze, 0.3)
            cover = unit(thick * 8)
            sky[column, row] = packed(
                between(colour, cloud, cover * cover * (3 - 2 * cover) * unit(rise * 9 - 0.15) * 0.94)
            )


@kernel
def _mirror(lens: Lens, nearness: Floats, colours: Colours, images: Colours) -> None:
    """For each row of a column, the land whose reflection falls on it, or 0."""
    images[:] = 0
    lowest = len(colours) - 1
    while lowest >= 0 and colours[np.uint64(lowest)] >> 24 == 0:
        lowest -= 1
    for row in range(lowest - 1, -1, -1):
        near, colour = nearness[np.uint64(row)], colours[np.uint64(row)]
        if near == 0:
            break
        if colour >> 24 == 0:
            foot = lens.horizon + lens.focal * lens.z * near
            image = min(int(2 * foot - row + 0.5), lowest)
            while image > max(foot, 0.0) and images[np.uint64(image)] == 0:
                images[np.uint64(image)] = colour | 1
                image -= 1


@kernel
def _reflect(
    lens: Lens,
    sky: Colours,
    base: int,
    images: Colours,
    nearness: Floats,
    ripples: NDArray[np.int8],
    colours: Colours,
) -> None:
    """Blend each pixel of water in a column with what it mirrors."""
    horizon, sway, low = int(lens.horizon), int(lens.focal * 0.07), (lens.z - _LOW) * lens.focal
    for row in range(max(horizon, 0), len(colours)):
        colour = np.int64(colours[np.uint64(row)])
        if colour >> 24:
            wobble = ripples[np.uint64(row)] * sway
            seen = images[np.uint64(min(max(row + (wobble >> 9), 0), len(images) - 1))]
            if seen == 0 or low * nearness[np.uint64(row)] > row - lens.horizon:
                seen = sky[np.uint64(min(max(row - horizon - base + (wobble >> 7), 0), len(sky) - 1))]
            colours[np.uint64(row)] = mixed(colour, np.int64(seen), colour >> 24)


@kernel
def finish(
    lens: Lens,
    light: Daylight,
    sky: Colours,
    base: int,
    shift: int,
    nearness: Floats,
    ripples: NDArray[np.int8],
    colours: Colours,
    picture: Bytes,
) -> None:
    """Fill in the sky and the reflections, and turn the columns into RGB [row, column, 3]."""
    height, width, _ = picture.shape
    images, flat, rows = np.zeros(height, np.uint32), picture.reshape(-1), sky.shape[1] - 1 << shift
    left, right, above = np.zeros(rows, np.uint32), np.zeros(rows, np.uint32), np.zeros(rows, np.uint32)
    horizon, imaged = int(lens.horizon), -2
    for column in range(-1, width):
        if column < 0 or column & (1 << shift) - 1 == 0:
            left, right, samples = right, left, sky[(column >> shift) + 1]
            for row in range(rows):
                below, over = samples[np.uint64(row >> shift)], samples[np.uint64((row >> shift) + 1)]
                right[row] = mixed(np.int64(below), np.int64(over), row << 8 >> shift & 255)
        if column < 0:
            continue
        for row in range(rows):
            above[row] = mixed(np.int64(left[row]), np.int64(right[row]), column << 8 >> shift & 255)
        near, line, haze = (
            nearness[column],
            colours[column],
            np.uint32(packed(haze_towards(light, *ray(lens, column)[:2]))),
        )
        level = min(max(horizon, 0), height)  # below it, a gap shows the haze at the horizon
        for row in range(level):
            open_sky, drawn = above[np.uint64(horizon - base - row)], line[row]
            line[row] = drawn if near[row] > 0 else open_sky
        for row in range(np.uint64(level), np.uint64(height)):
            drawn = line[row]
            line[row] = drawn if near[row] > 0 else haze
        mirrors = 0
        for row in range(height):
            mirrors |= line[row]
        if mirrors >> 24:
            if column > imaged + 1:  # two columns share their images
                imaged = column
                _mirror(lens, near, line, images)
            _reflect(lens, above, base, images, near, ripples[column >> 1], line)
        if column & 15 == 15 or column == width - 1:  # while these columns are still in the cache
            for row in range(height):
                for done in range(column & ~15, column + 1):
                    pixel, at = colours[np.uint64(done), row], 3 * (row * width + done)
                    for part in range(3):
                        flat[np.uint64(at + part)] = pixel >> 8 * part
