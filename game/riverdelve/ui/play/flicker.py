"""Torchlight that wavers. It changes the picture only, never what the rules count as lit."""

import numpy as np
from numpy.typing import NDArray

from levelgen.geometry import Rect

BEAT = 0.1  # seconds
_DEPTH = 0.16


def flickering(light: NDArray[np.float32], area: Rect, beat: int) -> NDArray[np.float32]:
    """Warm light swells and sinks in slow waves that cross the map, so each torch keeps its own time."""
    x, y = np.arange(area.width) + area.x % 1000, np.arange(area.height)[:, None] + area.y % 1000
    waves = np.sin(0.31 * x + 1.3 * beat) * np.cos(0.27 * y - 0.7 * beat) + 0.5 * np.sin(0.2 * y + 2.9 * beat)
    warmth = np.maximum(light[..., 0] - light[..., 2], 0) / (light[..., 0] + 1e-3)
    wavering: NDArray[np.float32] = light * (1 + _DEPTH * warmth * waves).astype(np.float32)[..., None]
    return wavering
