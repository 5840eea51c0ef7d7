"""The sky, what the water mirrors, and the finished picture."""

import math

import numpy as np
from numpy.typing import NDArray

from levelgen.jit import kernel
from levelgen.view.daylight import CLOUD_LINE, WIND, Daylight, between, haze_towards, lit, packed, plus
from levelgen.view.ground import ray
from levelgen.view.texels import CLOUD, Bytes, Colours, Floats, Texels, among, channel, mixed, noise_at, unit
from levelgen.view.viewpoint import Lens

_CLOUD_HEIGHT = 420.0  # above the eye, so that no flight goes through them
_LOW = 4.0  # water that is no higher than this mirrors the land as the sea does


@kernel
def paint_sky(lens: Lens, light: Daylight, texture: Texels, shift: int, sky: Colours) -> None:
    """`sky` is [column, rows above the horizon], with a sample for every 2**shift pixels."""
    sun = light.towards
    for column in range(sky.shape[0]):
        east, south, length = ray(lens, column << shift)
        haze = haze_towards(light, east, south)
        for row in range(sky.shape[1]):
            rise = (row << shift) / (lens.focal * length)
            away = 1 - (east * sun[0] + south * sun[1] + rise * sun[2]) / math.sqrt(1 + rise * rise)
            low, clear = 1 / (1 + rise * (5 + 22 * rise)), unit(rise * 25)
            colour = between(light.zenith, haze, low)
            halo = clear * 0.012 / (away + 0.012)
            colour = plus(plus(colour, light.glow, halo), light.sun, halo * halo * 0.2)
            colour = plus(colour, (3.0, 2.6, 2.0), unit((0.00022 - away) * 12000) * clear)
            distance = _CLOUD_HEIGHT / (rise + 0.035)
            u = int((lens.x + east * distance + lens.seconds * WIND) * 16)
            v = int((lens.y + south * distance) * 16)
            broad = channel(noise_at(texture, u, v), CLOUD)
            if broad > CLOUD_LINE - 0.1:
                thick = broad + 0.22 * (channel(noise_at(texture, 4 * v, 4 * u), CLOUD) - 0.5) - CLOUD_LINE
                # A cloud is bright where there is less of it towards the sun and the eye.
                beside = noise_at(texture, u + int(600 * (sun[0] - east)), v + int(600 * (sun[1] - south)))
                bright = unit(0.62 + 3 * (broad - channel(beside, CLOUD)) - 1.7 * thick) + halo
                cloud = plus(lit((0.8, 0.8, 0.8), light, 0.9, 0.5 * bright), haze, 0.3)
                cover = unit(thick * 8)
                colour = between(
                    colour, cloud, cover * cover * (3 - 2 * cover) * unit(rise * 9 - 0.15) * 0.94
                )
            sky[column, row] = packed(colour)


@kernel
def _sky_at(sky: Colours, shift: int, column: int, rise: int) -> int:
    """`rise` is in 256ths of a pixel."""
    v = min(max(rise, 0) >> shift, (sky.shape[1] - 2) << 8)
    x, y, one = np.uint64(column >> shift), np.uint64(v >> 8), np.uint64(1)
    a, b = np.int64(sky[x, y]), np.int64(sky[x + one, y])
    c, d = np.int64(sky[x, y + one]), np.int64(sky[x + one, y + one])
    return among(a, b, c, d, column << 8 >> shift & 255, v & 255)


@kernel
def finish(
    lens: Lens,
    sky: Colours,
    shift: int,
    nearness: Floats,
    ripples: NDArray[np.int8],
    colours: Colours,
    picture: Bytes,
) -> None:
    """Fill in the sky and the reflections, and turn the columns into RGB [row, column, 3]."""
    width, height = nearness.shape
    mirrored = np.zeros(height, np.int32)  # for each row of water, the row whose reflection falls on it
    horizon, sway = int(lens.horizon * 256), int(lens.focal * 0.07)
    for column in range(width):
        mirrored[:] = -1
        lowest = -1
        for row in range(height - 1, -1, -1):
            near = nearness[column, np.uint64(row)]
            if near == 0:
                colours[column, np.uint64(row)] = _sky_at(sky, shift, column, horizon - (row << 8))
            elif colours[column, np.uint64(row)] >> 24:
                lowest = max(lowest, row)
            elif lowest >= 0:
                foot = lens.horizon + lens.focal * lens.z * near
                image = min(int(2 * foot - row + 0.5), lowest)
                while image > max(foot, 0.0) and mirrored[np.uint64(image)] < 0:
                    mirrored[np.uint64(image)] = row
                    image -= 1
        for row in range(lowest + 1):
            colour = np.int64(colours[column, np.uint64(row)])
            if colour >> 24:
                wobble = ripples[column, np.uint64(row)] * sway
                source = mirrored[np.uint64(min(max(row + (wobble >> 9), 0), lowest))]
                if source >= 0 and (lens.z - _LOW) * nearness[column, row] * lens.focal < row - lens.horizon:
                    seen = np.int64(colours[column, np.uint64(source)])
                else:
                    seen = _sky_at(sky, shift, column, (row << 8) - horizon + 3 * wobble)
                colours[column, np.uint64(row)] = mixed(colour, seen, colour >> 24)
        if column & 15 == 15 or column == width - 1:  # while these columns are still in the cache
            for row in range(height):
                for done in range(np.uint64(column & ~15), np.uint64(column + 1)):
                    pixel = colours[done, row]
                    picture[row, done, 0], picture[row, done, 1] = pixel & 255, pixel >> 8 & 255
                    picture[row, done, 2] = pixel >> 16 & 255
