"""Drawing trees as sprites, a batch at a time: pick those in view, work them out together, stamp them."""

import math
from typing import Any

import numpy as np

from levelgen.arrays import Floats
from levelgen.hints import arrays_are_apart, prefetch
from levelgen.view.daylight import Daylight, haze_towards, haziness, lit, sunshine, veiled
from levelgen.view.sprites import SIDE, VARIANTS
from levelgen.view.stamps import STAMP, stamp
from levelgen.view.texels import (
    CLOUDS,
    LANE,
    Bytes,
    PackedColours,
    Texels,
    WorkLanes,
    among_corners,
    channel,
    fading,
    fixed,
    halves,
    noise_index,
    word_at,
)
from levelgen.view.vectors import pixel_kernel, single
from levelgen.view.viewpoint import Lens, from_eye

#: x and y are folded into PERIOD. A tree has a skyline to the east and one to the west.
#: Those with more delay are the last to grow as their level comes in.
TREE = np.dtype(
    [(name, "f4") for name in ("x", "y", "z", "radius", "height")]
    + [("colour", "u1", 3), ("skylines", "u1", 2), ("sprite", "u1"), ("level", "u1"), ("delay", "u1")],
    align=True,
)

_BATCH, _AHEAD = 256, 6  # trees; and how many early the pixels of each are asked for
_NEAREST, _BARK = single((1.0, (0.09, 0.055, 0.03)))
#: Lanes of floats, and of whole numbers. The cloud takes two.
_EAST, _SOUTH, _Z, _RADIUS, _HEIGHT, _INNER, _OUTER, _NEAR, _START, _ACROSS = range(0, 10 * LANE, LANE)
_TINT, _KIND, _SPOT, _CLOUD, _, _DARK, _BRIGHT, _TRUNK = range(0, 8 * LANE, LANE)
_LEFT, _RIGHT, _TOP, _BOTTOM, _FIRST, _STRIDE = range(8 * LANE, 14 * LANE, LANE)


@pixel_kernel
def draw_trees(
    lens: Lens,
    light: Daylight,
    trees: Floats,
    sprites: Bytes,
    texture: Texels,
    reaches: Floats,
    nearness: Floats,
    colours: PackedColours,
) -> None:
    """Each level has its own trees, which shrink as those of the next level grow."""
    floats, work, done = np.empty(10 * LANE, np.float32), np.empty(14 * LANE, np.int32), 0
    while done < len(trees):
        done, count = _pick(lens, int(light.towards[0] < 0.0), trees, done, texture, reaches, floats, work)
        _colour(lens, light, count, floats, work)
        _measure(lens, nearness.shape, count, floats, work)
        _stamp_all(count, floats, work, sprites, nearness, colours)


@pixel_kernel
def _pick(
    lens: Lens,
    side: int,
    trees: Floats,
    done: int,
    texture: Texels,
    reaches: Floats,
    floats: Floats,
    work: WorkLanes,
) -> tuple[int, int]:
    """Fill the lanes with the next trees in view. Returns how many have been tried, and taken."""
    arrays_are_apart()
    count = 0
    while count < _BATCH and done < len(trees):
        prefetch(trees, done + 32)
        tree, at = trees[np.uint64(done)], count & _BATCH - 1
        done += 1
        east, south = from_eye(lens, tree["x"], tree["y"])
        depth, aside = east * lens.ahead_x + south * lens.ahead_y, south * lens.ahead_x - east * lens.ahead_y
        if depth < _NEAREST or (abs(aside) - tree["radius"]) * lens.focal > depth * (lens.middle + 1.0):
            continue
        level, tint = tree["level"], tree["colour"]
        floats[_EAST + at], floats[_SOUTH + at], floats[_Z + at] = east, south, tree["z"]
        floats[_RADIUS + at], floats[_HEIGHT + at] = tree["radius"], tree["height"]
        floats[_INNER + at] = reaches[np.uint64(level - 1)] if level else 0.0
        floats[_OUTER + at] = reaches[level]
        work[_TINT + at] = tint[0] | tint[1] << 8 | tint[2] << 16 | np.int64(tree["skylines"][side & 1]) << 24
        work[_KIND + at] = tree["sprite"] | tree["delay"] << 8
        u, v = fixed(tree["x"] / 16.0 + lens.drift), fixed(tree["y"] / 16.0)
        work[_SPOT + at] = u & 255 | (v & 255) << 8
        work[_CLOUD + at], work[_CLOUD + LANE + at] = halves(texture[np.uint32(CLOUDS + noise_index(u, v))])
        count += 1
    return done, count


@pixel_kernel
def _colour(lens: Lens, light: Daylight, count: int, floats: Floats, work: WorkLanes) -> None:
    """Each tree's leaves in shade and in full light, and its bark."""
    arrays_are_apart()
    for at in range(count):
        east, south, tint, spot = floats[_EAST + at], floats[_SOUTH + at], work[_TINT + at], work[_SPOT + at]
        distance = math.sqrt(east * east + south * south)
        red, green, blue = channel(tint, 0), channel(tint, 1), channel(tint, 2)
        leaf = red * red, green * green, blue * blue
        cloud = among_corners(word_at(work, _CLOUD + at), spot, spot >> 8) / 255.0
        shine = sunshine(light, channel(tint, 3), cloud)
        haze = haze_towards(light, east / distance, south / distance)
        hazy = haziness(light, distance, floats[_Z + at], lens.z)
        work[_DARK + at] = veiled(lit(leaf, light, 0.3, 0.0), light, haze, hazy)
        work[_BRIGHT + at] = veiled(lit(leaf, light, 1.7, 1.1 * shine), light, haze, hazy)
        work[_TRUNK + at] = veiled(lit(_BARK, light, 1.0, 0.3 * shine), light, haze, hazy)


@pixel_kernel
def _pixel(place: float, limit: int) -> Any:
    """The first at or after a place, within the picture."""
    last: Any = np.float32(limit)
    return np.int32(np.ceil(min(max(place, 0.0), last)))


@pixel_kernel
def _measure(lens: Lens, shape: tuple[int, int], count: int, floats: Floats, work: WorkLanes) -> None:
    """The pixels that each tree covers, and how they fall on its sprite."""
    arrays_are_apart()
    for at in range(count):
        east = floats[_EAST + at]
        south = floats[_SOUTH + at]
        radius = floats[_RADIUS + at]
        kind = work[_KIND + at]
        depth, aside = east * lens.ahead_x + south * lens.ahead_y, south * lens.ahead_x - east * lens.ahead_y
        distance, scale = math.sqrt(east * east + south * south), lens.focal / depth
        shown = min(1.0 - fading(distance, floats[_OUTER + at]), fading(distance, floats[_INNER + at]))
        size = min(2.5 * shown - 1.5 * channel(kind, 1), 1.0) * scale
        middle, foot = lens.middle + aside * scale, lens.horizon + (lens.z - floats[_Z + at]) * scale
        half, tall = radius * size, floats[_HEIGHT + at] * size
        left, top = _pixel(middle - half, shape[0]), _pixel(foot - tall, shape[1])
        work[_LEFT + at], work[_RIGHT + at] = left, _pixel(middle + half, shape[0])
        work[_TOP + at], work[_BOTTOM + at] = top, _pixel(foot, shape[1])
        across = np.float32(SIDE - 0.01) / max(2.0 * half, 0.01)
        down = np.float32(SIDE - 0.01) / max(tall, 0.01)
        floats[_START + at], floats[_ACROSS + at] = (np.float32(left) - middle + half) * across, across
        work[_FIRST + at] = np.int32(min(max(np.float32(top) - foot + tall, 0.0), tall) * down * 65536.0)
        work[_STRIDE + at] = np.int32(down * 65536.0)
        floats[_NEAR + at], floats[_RADIUS + at] = 1.0 / max(depth - radius, 0.5), half


@pixel_kernel
def _stamp_all(
    count: int, floats: Floats, work: WorkLanes, sprites: Bytes, nearness: Floats, colours: PackedColours
) -> None:
    arrays_are_apart()
    height = nearness.shape[1]
    for at in range(count):
        soon = np.int64(np.uint32(min(at + _AHEAD, count - 1)))
        for column in range(work[_LEFT + soon], work[_RIGHT + soon]):
            prefetch(nearness, column * height + work[_TOP + soon])
            prefetch(colours, column * height + work[_TOP + soon])
        left, right, top, bottom = work[_LEFT + at], work[_RIGHT + at], work[_TOP + at], work[_BOTTOM + at]
        if left >= right or top >= bottom:
            continue
        near, half = floats[_NEAR + at], floats[_RADIUS + at]
        if half < 4.0 and nearness[np.uint64(left + right >> 1), np.uint64(top)] > near * 1.02:
            continue
        # A small one is smooth, and has no bark.
        sprite = work[_KIND + at] & 255 | (0 if half > 3.0 else VARIANTS)
        dark = work[_DARK + at]
        bright = work[_BRIGHT + at]
        bark = work[(_TRUNK if half > 3.0 else _DARK) + at]
        u, stride = floats[_START + at], np.int64(work[_STRIDE + at])
        for column in range(left, right):
            source, place = (sprite * SIDE + (int(u) & SIDE - 1)) * SIDE, np.int64(work[_FIRST + at])
            for row in range(top, bottom, STAMP):
                to, rest = column * height + row, bottom - row
                stamp(sprites, nearness, colours, source, place, stride, to, rest, near, dark, bright, bark)
                place += STAMP * stride
            u += floats[_ACROSS + at]
