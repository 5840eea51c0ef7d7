"""How land is stored for drawing, and how it is read between its cells.

A texel is eight bytes in one integer, so that a few multiplications blend all of its channels at once.
"""

from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from levelgen.jit import kernel
from levelgen.seeds import Rng

Floats = NDArray[np.float32]
Texels = NDArray[np.int64]
Bytes = NDArray[np.uint8]
Colours = NDArray[np.uint32]  # red in the lowest byte; in the highest, how much the pixel mirrors

LEVELS = 6
RING = 1024  # cells a side of each level's store, which wraps round
STRIDE = RING + 16  # a copy of the first column follows the last; the rest keeps rows apart in the cache
LEVEL_SIZE = STRIDE * (RING + 1)
PERIOD = RING << (LEVELS - 1)  # tiles after which every store and every texture has wrapped
BLEND = 0.76  # the share of its reach at which a level starts to give way to the next

#: The bytes of a texel of land. WATER is 128 on the waterline. WAY is over 128 on roads, less in deep water.
RED, GREEN, BLUE, EAST, SOUTH, WATER, WAY, SKYLINE = range(8)

HEIGHT_UNIT = 1 / 128  # of a tile. A cell's heights are four 16-bit corners in one integer.

_EVEN = 0x00FF00FF00FF00FF
_HALVES = 0x0000FFFF0000FFFF
_NOISE = 256
CLOUDS = _NOISE**2  # where they start in the noise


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
    return np.concatenate([corners(first | second << 8), corners(clouds)]).ravel()


def corners(values: NDArray[Any]) -> Texels:
    """Each value with the three to its east and south, so that one read serves to blend them."""
    four = values[:-1, :-1], values[:-1, 1:], values[1:, :-1], values[1:, 1:]
    return np.stack(four, -1).clip(0, None).astype(np.uint16).view(np.int64)[..., 0]


@kernel
def unit(value: float) -> float:
    return min(max(value, 0.0), 1.0)


@kernel
def channel(texel: int, index: int) -> Any:
    """From 0 to 1."""
    return np.int32(texel >> 8 * index & 255) * (1 / 255)


@kernel
def signed(texel: int, index: int) -> Any:
    """From -1 to 1."""
    return np.int32((texel >> 8 * index & 255) - 128) * (1 / 128)


@kernel
def mixed(first: Any, second: Any, share: Any) -> Any:
    """Every byte blended; `share` of 256 gives the second."""
    even = (first & _EVEN) * (256 - share) + (second & _EVEN) * share
    odd = (first >> 8 & _EVEN) * (256 - share) + (second >> 8 & _EVEN) * share
    return even >> 8 & _EVEN | odd & ~_EVEN


@kernel
def among(a: int, b: int, c: int, d: int, across: int, down: int) -> int:
    """Every byte blended between four corners, in reading order. Shares are of 256."""
    wd = across * down >> 8
    wb, wc = across - wd, down - wd
    wa = 256 - across - wc
    even = (a & _EVEN) * wa + (b & _EVEN) * wb + (c & _EVEN) * wc + (d & _EVEN) * wd
    odd = (a >> 8 & _EVEN) * wa + (b >> 8 & _EVEN) * wb + (c >> 8 & _EVEN) * wc + (d >> 8 & _EVEN) * wd
    return even >> 8 & _EVEN | odd & ~_EVEN


@kernel
def noise_index(u: int, v: int) -> int:
    """Places are in 256ths of a texel."""
    return (v & 0xFF00) + (u >> 8 & 255)


@kernel
def grain_among(four: int, u: int, v: int) -> Any:
    """Both bytes of four corners, blended."""
    row = mixed(four, four >> 32, v & 255)
    return mixed(row, row >> 16, u & 255) & 0xFFFF


@kernel
def among_corners(four: int, u: int, v: int) -> Any:
    """Four 16-bit corners blended, times 256."""
    across, down = u & 255, v & 255
    both = (four & _HALVES) * (256 - across) + (four >> 16 & _HALVES) * across
    return np.int32((both & 0xFFFFFFFF) * (256 - down) + (both >> 32) * down >> 8)


@kernel
def cloud_at(texture: Texels, u: int, v: int) -> Any:
    """From 0 to 1."""
    return among_corners(texture[np.uint64(CLOUDS + noise_index(u, v))], u, v) * (1 / 65280)


@kernel
def locate(level: int, x: int, y: int) -> tuple[Any, int, int]:
    """The cell north-west of a place given in 256ths of a tile, and the place in 256ths of a cell."""
    u, v = (x >> level) - 128, (y >> level) - 128
    return np.uint64(level * LEVEL_SIZE + (v >> 8 & RING - 1) * STRIDE + (u >> 8 & RING - 1)), u, v


@kernel
def land_at(texels: Texels, level: int, x: int, y: int) -> int:
    at, u, v = locate(level, x, y)
    one, row = np.uint64(1), np.uint64(STRIDE)
    return among(texels[at], texels[at + one], texels[at + row], texels[at + row + one], u & 255, v & 255)


@kernel
def height_at(heights: Texels, level: int, x: int, y: int) -> Any:
    at, u, v = locate(level, x, y)
    return among_corners(heights[at], u, v) * (HEIGHT_UNIT / 256)


@kernel
def fixed(value: float) -> Any:
    """In 256ths. Going by 32 bits lets more processors convert several at once."""
    return np.int64(np.int32(value * 256))


@kernel
def fading(distance: float, reach: float) -> float:
    """How far a level has given way to the next: from 0 to 1 at its reach."""
    return unit((distance / (reach + 1e-6) - BLEND) * (1 / (1 - BLEND)))
