"""The numbers that a terrain rule is given: noise, and on an island the distance from its centre."""

from typing import Literal

import numpy as np
from numpy.typing import NDArray

from levelgen.geometry import Rect
from levelgen.jit import kernel
from levelgen.level import Level
from levelgen.terrain.lattice import Floats, sum_octaves
from levelgen.terrain.perlin import PerlinConfig, axis

Doubles = NDArray[np.float64]
Outline = Literal["none", "circle", "ellipse"]


class Ground:
    """With no `z_scale`, every layer has the same 2D noise."""

    def __init__(
        self, level: Level, config: PerlinConfig, scale: float, z_scale: float | None, outline: Outline
    ) -> None:
        if not isinstance(level, Level):
            raise TypeError(f"level must be a Level, not {type(level).__name__}")
        self.level, self.config, self.outline, self.flat = level, config, outline, z_scale is None
        self.across = axis(config, "scale", scale)
        upward = axis(config, "z_scale", 1 if z_scale is None else z_scale)
        self.layers = [upward.at(0 if self.flat else z) for z in range(level.depth)]


class Plot:
    """One window of the ground."""

    def __init__(self, ground: Ground, window: Rect) -> None:
        self._ground, self.window = ground, window
        self._corner = ground.across.at(window.x), ground.across.at(window.y)
        self._noise = np.empty((window.height, window.width), np.float32)
        #: The squared distance from the centre over the outline's, capped at 1. Empty with no outline.
        self.distances = np.empty((0, 0)) if ground.outline == "none" else _distances(ground, window)

    def noise(self, z: int) -> Floats:
        """What a rule is given on one layer. The next call overwrites it."""
        ground, config = self._ground, self._ground.config
        xs, ys = self._corner
        sum_octaves(
            self._noise,
            config.key,
            config.amplitudes,
            ground.across.steps,
            xs,
            ys,
            ground.layers[z],
            ground.flat,
        )
        if self.distances.size:
            _fall_off(self._noise, self.distances)
        return self._noise


def _distances(ground: Ground, window: Rect) -> Doubles:
    half_width, half_height = ground.level.width / 2, ground.level.height / 2
    dx = np.arange(window.x, window.x + window.width, dtype=np.float64) - half_width
    dy = np.arange(window.y, window.y + window.height, dtype=np.float64) - half_height
    radius = min(half_width, half_height)
    if ground.outline == "ellipse":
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
