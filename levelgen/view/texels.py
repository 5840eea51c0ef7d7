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
BLEND = 0.7  # the share of its reach at which a level starts to give way to the next

#: The bytes of a texel of land. WATER is 128 on the waterline. WAY is above 128 on roads, below in deep water.
RED, GREEN, BLUE, EAST, SOUTH, WATER, WAY, SKYLINE = range(8)
#: The bytes of a texel of noise: two slopes follow each of BUMP and SWELL.
CLOUD, GRAIN, BUMP, SWELL = 0, 1, 2, 4

_EVEN = 0x00FF00FF00FF00FF
_NOISE = 256


@cache
def noise() -> Texels:
    """A texture that tiles, for clouds, waves and the grain of the ground."""
    rng, waves = Rng(0, "view"), np.fft.fftfreq(_NOISE, 1 / _NOISE)
    frequency = np.hypot(waves, waves[:, None])

    def field(lowest: float, falling: float) -> NDArray[np.float64]:
        spectrum = np.fft.fft2(rng.floats(_NOISE, _NOISE) - 0.5) * np.hypot(frequency, lowest) ** -falling
        return np.fft.ifft2(spectrum).real

    slopes = [
        np.roll(bumps, 1, axis) - bumps for bumps in (field(24, 2.2), field(24, 2.2)) for axis in (1, 0)
    ]
    fields = [field(7, 1.9), field(10, 0.8), *slopes]
    planes = np.zeros((_NOISE, _NOISE, 8), np.uint8)
    planes[..., :6] = np.stack([(128 + 40 * part / part.std()).clip(0, 255) for part in fields], -1)
    return np.pad(planes.view(np.int64)[..., 0], (0, 1), "wrap").ravel()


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
def mixed(first: int, second: int, share: int) -> int:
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
def noise_at(texture: Texels, u: int, v: int) -> int:
    """Places are in 256ths of a texel."""
    at, one, row = np.uint64((v >> 8 & 255) * 257 + (u >> 8 & 255)), np.uint64(1), np.uint64(257)
    return among(texture[at], texture[at + one], texture[at + row], texture[at + row + one], u & 255, v & 255)


@kernel
def locate(level: int, x: int, y: int) -> tuple[Any, Any, Any, Any, int, int]:
    """The four cells round a place given in 256ths of a tile, and how far across and down them it is."""
    u, v = (x >> level) - 128, (y >> level) - 128
    at = level * LEVEL_SIZE + (v >> 8 & RING - 1) * STRIDE + (u >> 8 & RING - 1)
    return (
        np.uint64(at),
        np.uint64(at + 1),
        np.uint64(at + STRIDE),
        np.uint64(at + STRIDE + 1),
        u & 255,
        v & 255,
    )


@kernel
def height_at(heights: Floats, level: int, x: int, y: int) -> Any:
    a, b, c, d, across, down = locate(level, x, y)
    share = np.float32(across) * np.float32(1 / 256)
    north, south = (
        heights[a] + (heights[b] - heights[a]) * share,
        heights[c] + (heights[d] - heights[c]) * share,
    )
    return north + (south - north) * (np.float32(down) * np.float32(1 / 256))


@kernel
def fading(distance: float, reach: float) -> float:
    """How far a level has given way to the next: from 0 to 1 at its reach."""
    return unit((distance / (reach + 1e-6) - BLEND) * (1 / (1 - BLEND)))
