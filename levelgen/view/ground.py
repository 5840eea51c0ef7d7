"""Drawing land and water: first how near each pixel is, then its colour. Buffers are [column, row]."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from levelgen.jit import kernel
from levelgen.view.daylight import (
    WIND,
    Daylight,
    between,
    haze_towards,
    haziness,
    lit,
    plus,
    sunshine,
    veiled,
)
from levelgen.view.texels import (
    BLEND,
    BLUE,
    BUMP,
    CLOUD,
    EAST,
    GRAIN,
    GREEN,
    LEVELS,
    RED,
    SKYLINE,
    SOUTH,
    SWELL,
    WATER,
    WAY,
    Bytes,
    Colours,
    Floats,
    Texels,
    among,
    channel,
    height_at,
    locate,
    mixed,
    noise_at,
    signed,
    unit,
)
from levelgen.view.viewpoint import Lens

Distances = NDArray[np.float64]

_ROAD = (0.50, 0.38, 0.21)
_SHALLOWS, _RIVER, _DEEPS = (0.13, 0.40, 0.36), (0.035, 0.20, 0.33), (0.004, 0.04, 0.13)
_FOAM = (0.7, 0.75, 0.75)
_CLOSE = 110.0  # within this many tiles the ground has a finer grain


@kernel
def ray(lens: Lens, column: int) -> tuple[float, float, float]:
    """A column's direction over the ground, and the distance along it for each tile straight ahead."""
    aside = (column - lens.middle) / lens.focal
    length = math.sqrt(1 + aside * aside)
    return (
        (lens.ahead_x - aside * lens.ahead_y) / length,
        (lens.ahead_y + aside * lens.ahead_x) / length,
        length,
    )


@kernel
def trace_ground(
    lens: Lens, heights: Floats, steps: Distances, levels: Texels, shares: Floats, nearness: Floats
) -> None:
    """March away from the eye, filling each column upwards with 1 / depth. The sky is left at 0.

    A cell is wider than a pixel, so every other column takes its profile from its neighbours.
    """
    width, height = nearness.shape
    inverse = (1 / steps).astype(np.float32)
    before, after = np.zeros(len(steps), np.float32), np.zeros(len(steps), np.float32)
    for even in range(0, width + 1, 2):
        before, after = after, before
        east, south, length = ray(lens, even)
        for step in range(len(steps)):
            x, y = int((lens.x + east * steps[step]) * 256), int((lens.y + south * steps[step]) * 256)
            z = height_at(heights, levels[step], x, y)
            if shares[step] > 0:
                z += (height_at(heights, levels[step] + 1, x, y) - z) * shares[step]
            after[step] = (np.float32(lens.z) - z) * inverse[step]
        for column in range(max(even - 1, 0), min(even + 1, width)):
            length = ray(lens, column)[2]
            other = after if column == even else before
            scale, filled, last_row, last_near = 0.5 * lens.focal * length, height, 1e9, 0.0
            for step in range(len(steps)):
                row = lens.horizon + (after[step] + other[step]) * scale
                near = inverse[step] * length
                if row <= filled - 1:
                    first, slope = max(math.ceil(row), 0), (last_near - near) / (last_row - row)
                    for at in range(first, filled):
                        nearness[column, np.uint64(at)] = near + slope * (at - row)
                    filled = first
                last_row, last_near = row, near
            for at in range(filled):
                nearness[column, at] = 0


@kernel
def _land_at(texels: Texels, skylines: Bytes, level: int, x: int, y: int) -> int:
    a, b, c, d, across, down = locate(level, x, y)
    north = np.int64(skylines[a]) * (256 - across) + np.int64(skylines[b]) * across
    south = np.int64(skylines[c]) * (256 - across) + np.int64(skylines[d]) * across
    skyline = north * (256 - down) + south * down >> 16
    return among(texels[a], texels[b], texels[c], texels[d], across, down) | skyline << 8 * SKYLINE


@kernel
def shade_ground(
    lens: Lens,
    light: Daylight,
    texels: Texels,
    skylines: Bytes,
    texture: Texels,
    reaches: Distances,
    nearness: Floats,
    colours: Colours,
    ripples: NDArray[np.int8],
) -> None:
    """Colour the pixels where ground still shows. Each run is fetched first, so that shading it vectorises."""
    width, height = nearness.shape
    land, grain = np.zeros(height, np.int64), np.zeros(height, np.int64)
    drift = int(lens.seconds * WIND * 16)
    for column in range(width):
        east, south, length = ray(lens, column)
        level, first = 0, height
        start, rate = BLEND * reaches[0], 256 / ((1 - BLEND) * reaches[0])
        for row in range(height - 1, -1, -1):
            if nearness[column, np.uint64(row)] == 0:
                break
            distance, first = length / nearness[column, np.uint64(row)], row
            while level < LEVELS - 1 and distance >= reaches[level]:
                level += 1
                start, rate = BLEND * reaches[level], 256 / ((1 - BLEND) * reaches[level])
            x, y = int((lens.x + east * distance) * 256), int((lens.y + south * distance) * 256)
            here, fine = (
                _land_at(texels, skylines, level, x, y),
                noise_at(texture, 2 * x >> level, 2 * y >> level),
            )
            if distance > start and level < LEVELS - 1:
                share = int((distance - start) * rate)
                here = mixed(here, _land_at(texels, skylines, level + 1, x, y), share)
                fine = mixed(fine, noise_at(texture, x >> level, y >> level), share)
            elif distance < _CLOSE:
                fine = mixed(fine, noise_at(texture, 8 * x, 8 * y), int(150 - distance * (150 / _CLOSE)))
            land[np.uint64(row)] = here
            grain[np.uint64(row)] = fine & ~255 | noise_at(texture, (x >> 4) + drift, y >> 4) & 255
        run = slice(first, height)
        _shade(
            lens, light, column, first, land[run], grain[run], nearness[column, run], colours[column, run],
            ripples[column, run],
        )  # fmt: skip


@kernel
def _shade(
    lens: Lens, light: Daylight, column: int, first: int, land: Texels, grain: Texels, nearness: Floats,
    colours: Colours, ripples: NDArray[np.int8],
) -> None:  # fmt: skip
    east, south, length = ray(lens, column)
    haze, sun = haze_towards(light, east, south), light.towards
    ebb, flow = 0.13 * math.cos(lens.seconds * 1.7), 0.13 * math.sin(lens.seconds * 1.7)
    pixel = 1 / (lens.focal * length)
    for at in range(len(land)):
        here, fine = land[at], grain[at]
        distance, dip = length / nearness[at], (np.int32(first + at) - lens.horizon) * pixel
        shine = sunshine(light, channel(here, SKYLINE), channel(fine, CLOUD))
        speckle, way = signed(fine, GRAIN), signed(here, WAY)
        crisp = 3 + 11 * unit(nearness[at] * 130)

        red, green, blue = channel(here, RED), channel(here, GREEN), channel(here, BLUE)
        earth = between(
            (red * red, green * green, blue * blue), _ROAD, unit((way - 0.3 + 0.06 * speckle) * crisp + 0.3)
        )
        slope_x, slope_y = signed(here, EAST), signed(here, SOUTH)
        steep = slope_x * slope_x + slope_y * slope_y
        slope_x += signed(fine, BUMP) * (0.09 + 0.55 * steep)
        slope_y += signed(fine, BUMP + 1) * (0.09 + 0.55 * steep)
        up = 1 - 0.62 * (slope_x * slope_x + slope_y * slope_y)
        facing = max(slope_x * sun[0] + slope_y * sun[1] + up * sun[2], 0.0)
        mottle = 1 + 0.2 * speckle
        earth = lit(earth, light, mottle * (0.4 + 0.6 * up), mottle * facing * shine)

        inside = signed(here, WATER)
        wet, deep = unit(inside * crisp + 0.5), unit(-way)
        wave_x = signed(fine, BUMP) * ebb + signed(fine, SWELL) * flow
        wave_y = signed(fine, BUMP + 1) * ebb + signed(fine, SWELL + 1) * flow
        tilt = wave_x * east + wave_y * south
        water = between(between(_SHALLOWS, _RIVER, unit(deep * 3)), _DEEPS, unit(deep * 1.5 - 0.5))
        water = between(water, _FOAM, unit(0.55 - inside * 3.2 + 3 * tilt) * unit(1 - deep * 6))
        water = lit(water, light, 1.3, (sun[2] + tilt) * (0.25 + 0.6 * shine))
        level = 1 - 0.36 * dip * dip  # near enough the cosine of the dip
        off_x = (sun[0] - east * level) - 2.2 * wave_x * (sun[2] + dip)
        off_y = (sun[1] - south * level) - 2.2 * wave_y * (sun[2] + dip)
        glint = unit(1 - (off_x * off_x + off_y * off_y) / (0.11 * (sun[2] + dip) * (sun[2] + dip) + 1e-4))
        water = plus(water, light.sun, glint * glint * glint * glint * shine * 0.7)
        grazing = unit(1 - dip - tilt * 0.8)
        grazing *= grazing

        hazy = haziness(light, distance, lens.z - dip * distance)
        mirror: Any = np.int32(wet * (1 - hazy) * (1 - glint * shine) * (26 + 150 * grazing * grazing))
        colours[at] = veiled(between(earth, water, wet), light, haze, hazy) | mirror << 24
        ripples[at] = np.int32(tilt * 500)
