"""Drawing land and water: first how near each pixel is, then its colour. Buffers are [column, row].

A cell is always wider than two pixels, so the even columns are worked out and the odd ones blended.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from levelgen.arrays import Floats
from levelgen.hints import arrays_are_apart, prefetch
from levelgen.view.daylight import Daylight
from levelgen.view.surfaces import shade
from levelgen.view.texels import (
    BLEND,
    BUNDLE,
    CLOUDS,
    FAINTEST,
    LANE,
    LEVELS,
    STRIDE,
    PackedColours,
    Texels,
    WorkLanes,
    among_corners,
    among_texels,
    fading,
    fixed,
    grain_among,
    halves,
    height_among,
    locate,
    mixed,
    noise_index,
    unit,
    word_at,
)
from levelgen.view.vectors import mixed_bytes, one_at_a_time, pixel_kernel, single
from levelgen.view.viewpoint import Lens, ray

#: Loops that read tables do not vectorise. So one loop writes indexes into lanes of a work array, a second
#: fetches what they point to, and a third blends that. These are pairs of lanes.
_FINE, _COARSE, _GRAIN, _SECOND, _CLOUD, _SHARES, _FIRST, _NEXT, _LAST = range(3 * LANE, 21 * LANE, 2 * LANE)
_AHEAD = 40  # how many items early a table is asked for what will be wanted
_BLEND = single(BLEND)
_CLOSE = single(160.0)  # within this many tiles the ground has a finer grain


@pixel_kernel
def draw_ground(
    lens: Lens,
    light: Daylight,
    heights: Texels,
    texels: Texels,
    texture: Texels,
    reaches: Floats,
    steps: Floats,
    nearness: Floats,
    colours: PackedColours,
    ripples: NDArray[np.int8],
) -> None:
    """`nearness` is 1 / depth, and 0 for the sky. The buffers have an odd number of columns."""
    width, height = nearness.shape
    work = np.empty(21 * LANE, np.int32)
    lines = np.empty(3 * LANE, np.float32)
    limits = (reaches[0], reaches[1], reaches[2], reaches[3], reaches[4])
    for column in range(0, width, 2):
        _profile(lens, column, heights, limits, steps, work, lines)
        first = _trace(len(steps), work, lines, nearness[column])
        first = max(first - (first - height) % BUNDLE, 0)  # what this adds is sky, which is painted over
        run = slice(first, height)
        near, line, waves = nearness[column, run], colours[column, run], ripples[column >> 1, run]
        _fetch(lens, column, texels, texture, limits, near, work)
        shade(lens, light, column, first, work, near, line, waves)
        if column:
            left, odd = column - 2, column - 1
            _blend(
                nearness[left], nearness[column], colours[left], colours[column], nearness[odd], colours[odd]
            )


@pixel_kernel
def _place(
    lens: Lens, east: float, south: float, limits: tuple[float, ...], distance: float
) -> tuple[Any, ...]:
    """x and y in 256ths, the level that shows there, and the share of the next that is blended in."""
    level, reach = np.int32(0), 1e9
    for finer in range(LEVELS - 2, -1, -1):
        level = np.int32(level + (distance >= limits[finer]))
        reach = limits[finer] if distance < limits[finer] else reach
    x, y = fixed(lens.x) + fixed(east * distance), fixed(lens.y) + fixed(south * distance)
    return np.int32(x), np.int32(y), level & 7, fading(distance, reach)


@pixel_kernel
def _noted(index: int, u: int, v: int) -> tuple[Any, Any]:
    """What to fetch, and the place between its corners."""
    return np.int32(index), np.int32(u & 255 | (v & 255) << 8)


@pixel_kernel
def _profile(
    lens: Lens,
    column: int,
    heights: Texels,
    limits: tuple[float, ...],
    steps: Floats,
    work: WorkLanes,
    lines: Floats,
) -> None:
    """Leave in the lanes of `lines` the row and the nearness of the ground at each step along a ray."""
    arrays_are_apart()
    east, south, length = ray(lens, column)
    for step in range(len(steps)):
        x, y, level, share = _place(lens, east, south, limits, steps[step])
        work[_FINE + step], work[_FINE + LANE + step] = _noted(*locate(level, x, y))
        work[_COARSE + step], work[_COARSE + LANE + step] = _noted(*locate(level + (share > 0.0), x, y))
        lines[step] = share
    for step in range(len(steps)):
        one_at_a_time()
        prefetch(heights, work[_FINE + _AHEAD + step])
        prefetch(heights, work[_COARSE + _AHEAD + step])
        work[_FIRST + step], work[_FIRST + LANE + step] = halves(heights[np.uint32(work[_FINE + step])])
        work[_NEXT + step], work[_NEXT + LANE + step] = halves(heights[np.uint32(work[_COARSE + step])])
    for step in range(len(steps)):
        place, other = work[_FINE + LANE + step], work[_COARSE + LANE + step]
        fine = height_among(word_at(work, _FIRST + step), place, place >> 8)
        z = fine + (height_among(word_at(work, _NEXT + step), other, other >> 8) - fine) * lines[step]
        near = length / steps[step]
        lines[step], lines[LANE + step] = lens.horizon + (lens.z - z) * near * lens.focal, near


@pixel_kernel
def _trace(steps: int, work: WorkLanes, lines: Floats, nearness: Floats) -> int:
    """Each row shows the first step that reaches up to it. Returns the top row of ground.

    No loop has a branch, since the processor cannot guess where hills hide each other.
    """
    arrays_are_apart()
    height, first = len(nearness), np.int32(len(nearness))
    lines[0] = max(lines[0], np.float32(height))
    for step in range(1, steps):
        row = np.int32(np.ceil(min(max(lines[step], 0.0), np.float32(height))))
        work[step], first = row, min(first, row)
        fall = max(lines[step - 1] - lines[step], 1e-3)
        lines[2 * LANE + step] = (lines[LANE + step - 1] - lines[LANE + step]) / fall
    for at in range(height):
        work[LANE + at], nearness[at] = steps, 0.0
    for step in range(steps - 1, 0, -1):
        one_at_a_time()
        work[np.uint32(LANE + work[np.uint32(step)])] = step
    shown = steps
    for at in range(np.uint32(first), np.uint32(height)):
        shown = min(shown, work[np.uint32(LANE + at)])
        below = np.float32(np.int32(at)) - lines[np.uint32(shown)]
        nearness[at] = lines[np.uint32(LANE + shown)] + lines[np.uint32(2 * LANE + shown)] * below
    return int(first)


@pixel_kernel
def _fetch(
    lens: Lens,
    column: int,
    texels: Texels,
    texture: Texels,
    limits: tuple[float, ...],
    nearness: Floats,
    work: WorkLanes,
) -> None:
    """Leave each pixel's land in the first two lanes, and its grain and cloud in the third."""
    arrays_are_apart()
    east, south, length = ray(lens, column)
    drift, closing = fixed(lens.drift), 2.0 / min(_CLOSE, _BLEND * limits[0])
    for at in range(len(nearness)):
        distance = length / max(nearness[at], FAINTEST)
        x, y, level, share = _place(lens, east, south, limits, distance)
        work[_FINE + at], work[_FINE + LANE + at] = _noted(*locate(level, x, y))
        work[_COARSE + at], work[_COARSE + LANE + at] = _noted(*locate(level + (share > 0.0), x, y))
        close = 0.62 * unit(2.0 - distance * closing)
        u, v = np.int32(2 * x) >> level, np.int32(2 * y) >> level
        work[_GRAIN + at], work[_GRAIN + LANE + at] = _noted(noise_index(u, v), u, v)
        u, v = (8 * x, 8 * y) if close > 0.0 else (u >> 1, v >> 1)
        work[_SECOND + at], work[_SECOND + LANE + at] = _noted(
            noise_index(u, v) if share + close > 0.0 else 0, u, v
        )
        u, v = (x >> 4) + drift, y >> 4
        work[_CLOUD + at], work[_CLOUD + LANE + at] = _noted(CLOUDS + noise_index(u, v), u, v)
        work[_SHARES + at], work[_SHARES + LANE + at] = fixed(share), fixed(share + close)
    for at in range(len(nearness) - 1, -1, -1):  # from near, where most is in the cache already
        for lane in (_FINE - _AHEAD, _COARSE - _AHEAD):
            prefetch(texels, work[np.uint32(lane + at)])
            prefetch(texels, work[np.uint32(lane + at)] + STRIDE + 1)
        for lane in (_GRAIN - _AHEAD, _SECOND - _AHEAD):
            prefetch(texture, work[np.uint32(lane + at)])
        place = work[_FINE + LANE + at]
        land = among_texels(texels, work[_FINE + at], place & 255, place >> 8)
        blend = work[_SHARES + at]
        if blend > 0:
            place = work[_COARSE + LANE + at]
            land = mixed_bytes(land, among_texels(texels, work[_COARSE + at], place & 255, place >> 8), blend)
        work[at], work[LANE + at] = halves(land)
        work[_FIRST + at], work[_FIRST + LANE + at] = halves(texture[np.uint32(work[_GRAIN + at])])
        work[_NEXT + at], work[_NEXT + LANE + at] = halves(texture[np.uint32(work[_SECOND + at])])
        work[_LAST + at], work[_LAST + LANE + at] = halves(texture[np.uint32(work[_CLOUD + at])])
    for at in range(len(nearness)):
        place, other, above = work[_GRAIN + LANE + at], work[_SECOND + LANE + at], work[_CLOUD + LANE + at]
        grain = grain_among(word_at(work, _FIRST + at), place, place >> 8)
        grain = mixed(
            grain, grain_among(word_at(work, _NEXT + at), other, other >> 8), work[_SHARES + LANE + at]
        )
        work[2 * LANE + at] = (
            grain | np.int32(among_corners(word_at(work, _LAST + at), above, above >> 8)) << 16
        )


@pixel_kernel
def _blend(
    left: Floats,
    right: Floats,
    before: PackedColours,
    after: PackedColours,
    nearness: Floats,
    colours: PackedColours,
) -> None:
    """A column from its neighbours' nearness and colours. Sky has no colour yet."""
    arrays_are_apart()
    for row in range(len(colours)):
        a, b, near_a, near_b = before[row], after[row], left[row], right[row]
        first, second = a if near_a > 0.0 else b, b if near_b > 0.0 else a
        nearness[row] = max(near_a, near_b)
        colours[row] = (first & second) + ((first ^ second) >> 1 & 0x7F7F7F7F)
