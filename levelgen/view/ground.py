"""Drawing land and water: first how near each pixel is, then its colour. Buffers are [column, row].

A cell is always wider than two pixels, so the even columns are worked out and the odd ones blended.
"""

import numpy as np
from numpy.typing import NDArray

from levelgen.jit import kernel
from levelgen.view.daylight import (
    Daylight,
)
from levelgen.view.surfaces import shade
from levelgen.view.texels import (
    BLEND,
    CLOUDS,
    HEIGHT_UNIT,
    LEVELS,
    STRIDE,
    Colours,
    Floats,
    Texels,
    among,
    among_corners,
    fading,
    fixed,
    grain_among,
    locate,
    mixed,
    noise_index,
    unit,
)
from levelgen.view.vectors import arrays_are_apart
from levelgen.view.viewpoint import Lens, ray

Distances = NDArray[np.float64]

#: Loops that read tables do not vectorise. So one loop writes indexes into lanes of a work array, a second
#: replaces them with what they point to, and a third blends that. Lanes are longer than any column.
_LANE = 8192 + 24
_CLOSE = 160.0  # within this many tiles the ground has a finer grain


@kernel
def draw_ground(
    lens: Lens,
    light: Daylight,
    heights: Texels,
    texels: Texels,
    texture: Texels,
    reaches: Distances,
    steps: Distances,
    nearness: Floats,
    colours: Colours,
    ripples: NDArray[np.int8],
) -> None:
    """`nearness` is 1 / depth, and 0 for the sky. The buffers have an odd number of columns."""
    width, height = nearness.shape
    work, slopes = np.empty(11 * _LANE, np.int64), np.zeros(len(steps))
    limits = reaches[0], reaches[1], reaches[2], reaches[3], reaches[4]
    levels, shares, inverse = np.zeros(len(steps), np.int64), np.zeros(len(steps)), np.zeros(len(steps))
    for step in range(len(steps)):
        levels[step], shares[step] = _level_at(limits, steps[step])
        inverse[step] = 1 / steps[step]
    for column in range(0, width, 2):
        _profile(lens, column, heights, steps, inverse, levels, shares, work, slopes)
        first = _trace(lens, column, slopes, inverse, nearness[column])
        run = slice(first, height)
        _fetch(lens, column, texels, texture, limits, nearness[column, run], work)
        near, line, waves = nearness[column, run], colours[column, run], ripples[column >> 1, run]
        shade(lens, light, column, first, work, work[_LANE:], near, line, waves)
        if column:
            left, odd = column - 2, column - 1
            _blend(
                nearness[left], nearness[column], colours[left], colours[column], nearness[odd], colours[odd]
            )


@kernel
def _level_at(limits: tuple[float, ...], distance: float) -> tuple[int, float]:
    """The level that shows at a distance, and the share of the next that is blended in."""
    level, reach = 0, 1e9
    for finer in range(LEVELS - 2, -1, -1):
        level += distance >= limits[finer]
        reach = limits[finer] if distance < limits[finer] else reach
    return level, fading(distance, reach)


@kernel
def _profile(
    lens: Lens,
    column: int,
    heights: Texels,
    steps: Distances,
    inverse: Distances,
    levels: Texels,
    shares: Distances,
    work: Texels,
    slopes: Distances,
) -> None:
    """How steeply the eye looks down on the ground at each step along a column's ray."""
    east, south, _ = ray(lens, column)
    for step in range(len(steps)):
        x, y, level = fixed(lens.x + east * steps[step]), fixed(lens.y + south * steps[step]), levels[step]
        work[step], work[_LANE + step] = locate(level, x, y)[0], locate(level + (shares[step] > 0), x, y)[0]
    for step in range(len(steps)):
        work[step], work[_LANE + step] = (
            heights[np.uint64(work[step])],
            heights[np.uint64(work[_LANE + step])],
        )
    for step in range(len(steps)):
        x, y, level = fixed(lens.x + east * steps[step]), fixed(lens.y + south * steps[step]), levels[step]
        fine = among_corners(work[step], *locate(level, x, y)[1:])
        coarse = among_corners(work[_LANE + step], *locate(level + 1, x, y)[1:])
        slopes[step] = (lens.z - (fine + (coarse - fine) * shares[step]) * (HEIGHT_UNIT / 256)) * inverse[
            step
        ]


@kernel
def _trace(lens: Lens, column: int, slopes: Distances, inverse: Distances, nearness: Floats) -> int:
    """Go away from the eye, filling the column upwards. Returns the top row of ground."""
    length = ray(lens, column)[2]
    scale, filled = lens.focal * length, len(nearness)
    limit = (filled - 1 - lens.horizon) / scale
    for step in range(1, len(slopes)):
        slope = slopes[np.uint64(step)]
        if slope <= limit:
            row, near = lens.horizon + slope * scale, inverse[np.uint64(step)] * length
            fall = max(slopes[np.uint64(step - 1)] - slope, limit - slope + 1e-12)
            rate = (inverse[np.uint64(step - 1)] * length - near) / (fall * scale)
            while filled > 0 and filled - 1 >= row:
                filled -= 1
                nearness[np.uint64(filled)] = near + rate * (filled - row)
            limit = (filled - 1 - lens.horizon) / scale
    nearness[:filled] = 0
    return filled


@kernel
def _place(
    lens: Lens, east: float, south: float, limits: tuple[float, ...], distance: float
) -> tuple[int, ...]:
    """x, y, level, the next level's share, and the shift and share of a second grain."""
    level, share = _level_at(limits, distance)
    close = 0.62 * unit(2 - distance * (2 / min(_CLOSE, BLEND * limits[0])))
    x, y = fixed(lens.x + east * distance), fixed(lens.y + south * distance)
    return x, y, level, fixed(share), 0 if close > 0 else level + 3, fixed(share + close)


@kernel
def _fetch(
    lens: Lens,
    column: int,
    texels: Texels,
    texture: Texels,
    limits: tuple[float, ...],
    nearness: Floats,
    work: Texels,
) -> None:
    """Leave each pixel's land in the first lane, and its grain and cloud in the second."""
    east, south, length = ray(lens, column)
    drift = fixed(lens.drift)
    for at in range(len(nearness)):
        x, y, level, share, shift, _ = _place(lens, east, south, limits, length / nearness[at])
        work[at], work[4 * _LANE + at] = locate(level, x, y)[0], locate(level + (share > 0), x, y)[0]
        work[8 * _LANE + at] = noise_index(2 * x >> level, 2 * y >> level)
        work[9 * _LANE + at] = noise_index(8 * x >> shift, 8 * y >> shift)
        work[10 * _LANE + at] = CLOUDS + noise_index((x >> 4) + drift, y >> 4)
    for at in range(len(nearness)):
        for lane in range(0, 8, 4):
            cell = work[lane * _LANE + at]
            for corner in range(4):
                work[(lane + corner) * _LANE + at] = texels[
                    np.uint64(cell + (corner & 1) + (corner >> 1) * STRIDE)
                ]
        for lane in range(8, 11):
            work[lane * _LANE + at] = texture[np.uint64(work[lane * _LANE + at])]
    for at in range(len(nearness)):
        x, y, level, share, shift, second = _place(lens, east, south, limits, length / nearness[at])
        _, u, v = locate(level, x, y)
        fine = among(work[at], work[_LANE + at], work[2 * _LANE + at], work[3 * _LANE + at], u & 255, v & 255)
        _, u, v = locate(level + 1, x, y)
        a, b, c, d = work[4 * _LANE + at], work[5 * _LANE + at], work[6 * _LANE + at], work[7 * _LANE + at]
        grain = grain_among(work[8 * _LANE + at], 2 * x >> level, 2 * y >> level)
        grain = mixed(grain, grain_among(work[9 * _LANE + at], 8 * x >> shift, 8 * y >> shift), second)
        cloud = among_corners(work[10 * _LANE + at], (x >> 4) + drift, y >> 4) >> 8
        work[at], work[_LANE + at] = (
            mixed(fine, among(a, b, c, d, u & 255, v & 255), share),
            grain | cloud << 16,
        )


@kernel
def _blend(
    left: Floats, right: Floats, before: Colours, after: Colours, nearness: Floats, colours: Colours
) -> None:
    """A column from its neighbours' nearness and colours. Sky has no colour yet."""
    arrays_are_apart()
    for row in range(len(colours)):
        a, b, near_a, near_b = before[row], after[row], left[row], right[row]
        first, second = a if near_a > 0 else b, b if near_b > 0 else a
        nearness[row], colours[row] = (
            max(near_a, near_b),
            (first & second) + ((first ^ second) >> 1 & 0x7F7F7F7F),
        )
