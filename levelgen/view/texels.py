"""How land is stored for drawing, and how it is read between its cells.

A texel is eight bytes in one integer, so that a few multiplications blend all of its channels at once.
"""

from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from levelgen.seeds import Rng
from levelgen.view.vectors import mixed_bytes, pixel_kernel, single

Texels = NDArray[np.int64]
Bytes = NDArray[np.uint8]
PackedColours = NDArray[np.uint32]  # red in the lowest byte; in the highest, how much the pixel mirrors
WorkLanes = NDArray[np.int32]

LANE = 8192 + 64  # a work array is made of lanes, each longer than any column
BUNDLE = 32  # a loop over a multiple of this has nothing left over to do one at a time
FAINTEST = single(1e-5)  # less than the nearness of any ground
LEVELS = 6
RING = 1024  # cells a side of each level's store, which wraps round
STRIDE = RING + 16  # a copy of the first column follows the last; the rest keeps rows apart in the cache
LEVEL_SIZE = STRIDE * (RING + 1)
PERIOD = RING << (LEVELS - 1)  # tiles after which every store and every texture has wrapped
BLEND = 0.76  # the share of its reach at which a level starts to give way to the next

#: The bytes of a texel of land. WATER is 128 on the waterline. WAY is over 128 on roads, less in deep water.
RED, GREEN, BLUE, EAST, SOUTH, WATER, WAY, SKYLINE = range(8)

HEIGHT_UNIT = 1 / 128  # of a tile. A cell's heights are four 16-bit corners in one integer.

_BLEND = single(BLEND)
_EVEN = 0x00FF00FF
_NOISE = 256
_NOISE_STRIDE = _NOISE + 8  # or a column of it would crowd into a few sets of the cache
CLOUDS = _NOISE * _NOISE_STRIDE  # where they start in the noise


@cache
def noise() -> Texels:
    """Two textures that tile: a pair of noises for waves and the grain of the ground, and then the clouds."""
    rng, waves = Rng(0, "view"), np.fft.fftfreq(_NOISE, 1 / _NOISE)
    frequency = np.hypot(waves, waves[:, None])

    def field(lowest: float, falling: float) -> NDArray[np.float64]:
        spectrum = np.fft.fft2(rng.floats(_NOISE, _NOISE) - 0.5) * np.hypot(frequency, lowest) ** -falling
        return np.fft.ifft2(spectrum).real

    first, second, clouds = (
        np.pad((128 + 40 * part / part.std()).clip(0, 255).astype(np.uint16), (0, 1), "wrap")
        for part in (field(14, 0.75), field(14, 0.75), field(4, 1.75))
    )
    both = np.concatenate([corners(first | second << 8), corners(clouds)])
    return np.pad(both, ((0, 0), (0, _NOISE_STRIDE - _NOISE))).ravel()


def corners(values: NDArray[Any]) -> Texels:
    """Each value with the three to its east and south, so that one read serves to blend them."""
    four = values[:-1, :-1], values[:-1, 1:], values[1:, :-1], values[1:, 1:]
    return np.stack(four, -1).clip(0, None).astype(np.uint16).view(np.int64)[..., 0]


@pixel_kernel
def unit(value: float) -> float:
    return min(max(value, 0.0), 1.0)


@pixel_kernel
def halves(word: int) -> tuple[Any, Any]:
    return np.int32(word), np.int32(word >> 32)


@pixel_kernel
def word_at(work: WorkLanes, at: int) -> Any:
    """From its halves, in one lane and the next: 32 bits vectorise better than 64."""
    return np.int64(np.uint32(work[at])) | np.int64(work[LANE + at]) << 32


@pixel_kernel
def channel(texel: int, index: int) -> Any:
    """From 0 to 1."""
    return np.float32(np.int32(texel >> 32 * (index >> 2)) >> 8 * (index & 3) & 255) * (1 / 255)


@pixel_kernel
def signed(texel: int, index: int) -> Any:
    """From -1 to 1."""
    return channel(texel, index) * (255 / 128) - 1.0


@pixel_kernel
def mixed(first: Any, second: Any, share: Any) -> Any:
    """Four bytes blended; `share` of 256 gives the second."""
    even = np.uint32((first & _EVEN) * (256 - share) + (second & _EVEN) * share)
    odd = np.uint32((first >> 8 & _EVEN) * (256 - share) + (second >> 8 & _EVEN) * share)
    return np.uint32(even >> 8 & _EVEN | odd & _EVEN << 8)


@pixel_kernel
def among_texels(texels: Texels, at: Any, across: int, down: int) -> Any:
    """Every byte blended between a cell and the three to its east and south. Shares are of 256."""
    at, one, row = np.uint64(np.uint32(at)), np.uint64(1), np.uint64(STRIDE)
    west = mixed_bytes(texels[at], texels[at + row], down)
    east = mixed_bytes(texels[at + one], texels[at + row + one], down)
    return mixed_bytes(west, east, across)


@pixel_kernel
def noise_index(u: int, v: int) -> int:
    """Places are in 256ths of a texel."""
    return (v >> 8 & 255) * _NOISE_STRIDE + (u >> 8 & 255)


@pixel_kernel
def grain_among(four: int, u: int, v: int) -> Any:
    """Both bytes of four corners, blended."""
    row = mixed(np.uint32(four), np.uint32(four >> 32), v & 255)
    return np.uint32(mixed(row, np.uint32(row >> 16), u & 255) & 0xFFFF)


@pixel_kernel
def among_corners(four: int, u: int, v: int) -> Any:
    """Four 16-bit corners blended."""
    across, down = np.float32(u & 255) * (1 / 256), np.float32(v & 255) * (1 / 256)
    above, below = np.int32(four), np.int32(four >> 32)
    a, b = np.float32(above & 0xFFFF), np.float32(above >> 16 & 0xFFFF)
    c, d = np.float32(below & 0xFFFF), np.float32(below >> 16 & 0xFFFF)
    north, south = a + (b - a) * across, c + (d - c) * across
    return north + (south - north) * down


@pixel_kernel
def height_among(four: int, u: int, v: int) -> Any:
    return among_corners(four, u, v) * np.float32(HEIGHT_UNIT)


@pixel_kernel
def cloud_at(texture: Texels, u: int, v: int) -> Any:
    """From 0 to 1."""
    return among_corners(texture[np.uint32(CLOUDS + noise_index(u, v))], u, v) * (1 / 255)


@pixel_kernel
def locate(level: int, x: int, y: int) -> tuple[Any, Any, Any]:
    """The cell north-west of a place given in 256ths of a tile, and the place in 256ths of a cell."""
    u, v = np.int32((x >> level) - 128), np.int32((y >> level) - 128)
    return np.int32(level * LEVEL_SIZE + (v >> 8 & RING - 1) * STRIDE + (u >> 8 & RING - 1)), u, v


@pixel_kernel
def land_at(texels: Texels, level: int, x: int, y: int) -> Any:
    at, u, v = locate(level, x, y)
    return among_texels(texels, at, u & 255, v & 255)


@pixel_kernel
def height_at(heights: Texels, level: int, x: int, y: int) -> Any:
    at, u, v = locate(level, x, y)
    return height_among(heights[np.uint32(at)], u, v)


@pixel_kernel
def fixed(value: float) -> Any:
    """In 256ths. Going by 32 bits lets more processors convert several at once."""
    return np.int64(np.int32(value * 256.0))


@pixel_kernel
def fading(distance: float, reach: float) -> float:
    """How far a level has given way to the next: from 0 to 1 at its reach."""
    return unit((distance / (reach + 1e-6) - _BLEND) / (1.0 - _BLEND))
