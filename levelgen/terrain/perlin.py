"""Perlin noise, a window at a time."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache
from math import ceil

import numpy as np

from levelgen.arguments import number, whole
from levelgen.arrays import Floats
from levelgen.level import MAX_CELLS
from levelgen.seeds import Seed, derive, resolve_seed
from levelgen.terrain.lattice import Positions, sum_octaves

MAX_OCTAVES = 32
MAX_SAMPLES_A_SIDE = 2**20
_RATIOS = 0.1, 1000
_SCALES = 1e-6, 1e12
_WORD = np.dtype("<u8")
_WRAP = 2**128 - 1
_LANE = 32  # bytes: room for the product of two positions
_HAIR = 2**39  # too little for a float32 to see, but no sample falls just short of its lattice point


@dataclass(frozen=True)
class PerlinConfig:
    """`n` octaves, of which the k-th has frequency betaᵏ and amplitude alpha⁻ᵏ.

    With no seed a fresh one is picked, which `seed` then holds.
    """

    alpha: float = 6
    beta: float = 5
    n: int = 2
    seed: Seed | None = None

    def __post_init__(self) -> None:
        for name, value in (
            ("alpha", number("alpha", self.alpha, *_RATIOS)),
            ("beta", number("beta", self.beta, *_RATIOS)),
            ("n", whole("n", self.n, 1, MAX_OCTAVES)),
            ("seed", resolve_seed(self.seed)),
        ):
            object.__setattr__(self, name, value)

    @cached_property
    def key(self) -> int:
        return derive(resolve_seed(self.seed), "perlin")

    @cached_property
    def amplitudes(self) -> Floats:
        return np.array([float(Fraction(self.alpha) ** -k) for k in range(self.n)], np.float32)


def DefaultPerlinConfig(seed: Seed | None = None) -> PerlinConfig:
    """ml-rogue-lib's name for `PerlinConfig()`."""
    return PerlinConfig(seed=seed)


class Axis:
    """Where the samples along an axis fall on each octave's lattice."""

    def __init__(self, beta: float, octaves: int, scale: float) -> None:
        self._strides = [ceil(Fraction(beta) ** k / Fraction(scale) * 2**64) for k in range(octaves)]
        self._lanes, self._hairs = _in_lanes(self._strides), _in_lanes([_HAIR] * octaves)
        self._shape, self._bytes = (octaves, _LANE // 8), octaves * _LANE
        self.steps, self.origin = self._positions(self._lanes), self._positions(self._hairs)

    def at(self, coordinate: int) -> Positions:
        """The positions of a sample. One multiplication serves all the octaves."""
        return (
            self._positions(self._lanes * (coordinate & _WRAP) + self._hairs) if coordinate else self.origin
        )

    def between(self, coordinate: float) -> Positions:
        """As `at`, for a coordinate that need not be whole."""
        top, bottom = coordinate.as_integer_ratio()
        return self._positions(_in_lanes([stride * top // bottom for stride in self._strides]) + self._hairs)

    def _positions(self, lanes: int) -> Positions:
        return np.ndarray(self._shape, _WORD, bytearray(lanes.to_bytes(self._bytes, "little")))


def _in_lanes(values: list[int]) -> int:
    return sum((value & _WRAP) << 8 * _LANE * lane for lane, value in enumerate(values))


_axis = lru_cache(maxsize=64)(Axis)


def axis(config: PerlinConfig, name: str, scale: float) -> Axis:
    """The axis on which the first octave's lattice cell is `scale` samples long."""
    if not isinstance(config, PerlinConfig):
        raise TypeError(f"config must be a PerlinConfig, not {config!r:.80}")
    return _axis(config.beta, config.n, number(name, scale, *_SCALES))


def perlin_grid(
    config: PerlinConfig,
    width: int,
    height: int,
    *,
    x: int = 0,
    y: int = 0,
    z: float | None = None,
    scale: float = 100.0,
    z_scale: float = 10.0,
) -> Floats:
    """Noise [y, x] for the window whose corner is (x, y), sampled at (x / scale, y / scale, z / z_scale).

    With no `z` the noise is 2D. Any window equals the same part of any other, bit for bit.
    """
    width = whole("width", width, 0, MAX_SAMPLES_A_SIDE)
    height = whole("height", height, 0, MAX_SAMPLES_A_SIDE)
    if width * height > MAX_CELLS:
        raise ValueError(f"width × height is {width * height:,}; the limit is {MAX_CELLS:,} samples")
    across = axis(config, "scale", scale)
    xs, ys = across.at(whole("x", x)), across.at(whole("y", y))
    zs = across.origin if z is None else axis(config, "z_scale", z_scale).between(number("z", z))
    out = np.empty((height, width), np.float32)
    sum_octaves(out, config.key, config.amplitudes, across.steps, xs, ys, zs, z is None)
    return out
