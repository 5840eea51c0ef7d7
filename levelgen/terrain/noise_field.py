"""The numbers that a terrain rule is given: noise, and on an island the distance from its centre."""

from typing import Literal

import numpy as np

from levelgen.arrays import Doubles, Floats
from levelgen.geometry import Rect
from levelgen.jit import kernel
from levelgen.level import Level
from levelgen.terrain.lattice import sum_octaves
from levelgen.terrain.perlin import PerlinConfig, axis

Outline = Literal["none", "circle", "ellipse"]


def check_level(level: Level) -> None:
    """Refuse anything but a Level, by name."""
    if not isinstance(level, Level):
        raise TypeError(f"level must be a Level, not {type(level).__name__}")


class NoiseField:
    """The noise over a whole level. With no `z_scale`, every layer has the same 2D noise."""

    def __init__(
        self, level: Level, config: PerlinConfig, scale: float, z_scale: float | None, outline: Outline
    ) -> None:
        check_level(level)
        self.level, self.config, self.outline, self.flat = level, config, outline, z_scale is None
        self.across = axis(config, "scale", scale)
        upward = axis(config, "z_scale", 1 if z_scale is None else z_scale)
        self.layers = [upward.at(0 if self.flat else z) for z in range(level.depth)]


class NoiseWindow:
    """One window of the field."""

    def __init__(self, field: NoiseField, window: Rect) -> None:
        self._field, self.window = field, window
        self._corner = field.across.at(window.x), field.across.at(window.y)
        self._noise = np.empty((window.height, window.width), np.float32)
        #: The squared distance from the centre over the outline's, capped at 1. Empty with no outline.
        self.distances = np.empty((0, 0)) if field.outline == "none" else _distances(field, window)

    def noise(self, z: int) -> Floats:
        """What a rule is given on one layer. The next call overwrites it."""
        field, config = self._field, self._field.config
        xs, ys = self._corner
        sum_octaves(
            self._noise,
            config.key,
            config.amplitudes,
            field.across.steps,
            xs,
            ys,
            field.layers[z],
            field.flat,
        )
        if self.distances.size:
            _fall_off(self._noise, self.distances)
        return self._noise


def _distances(field: NoiseField, window: Rect) -> Doubles:
    half_width, half_height = field.level.width / 2, field.level.height / 2
    dx = np.arange(window.x, window.x + window.width, dtype=np.float64) - half_width
    dy = np.arange(window.y, window.y + window.height, dtype=np.float64) - half_height
    radius = min(half_width, half_height)
    if field.outline == "ellipse":
        dx, dy, radius = dx / half_width, dy / half_height, 1
    distances = np.empty((window.height, window.width))
    _add_squares(distances, dx, dy, float(radius * radius))
    return distances


@kernel
def _add_squares(out: Doubles, dx: Doubles, dy: Doubles, unit: float) -> None:
    for y in range(len(dy)):
        for x in range(len(dx)):
            out[y, x] = min((dx[x] * dx[x] + dy[y] * dy[y]) / unit, 1.0)


@kernel
def _fall_off(noise: Floats, distances: Doubles) -> None:
    """Whole at the centre, and sinking to -0.5 at the rim."""
    for y in range(noise.shape[0]):
        for x in range(noise.shape[1]):
            noise[y, x] = noise[y, x] * (1 - distances[y, x]) - 0.5 * distances[y, x]
