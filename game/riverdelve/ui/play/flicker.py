"""Torchlight that wavers. It changes the picture only, never what the rules count as lit."""

import math

import numpy as np

from levelgen.geometry import Rect
from levelgen.jit import portable_kernel
from levelgen.looks import Colours

BEAT = 0.1  # seconds
_DEPTH = 0.16


def flickering(light: Colours, area: Rect, beat: int) -> Colours:
    """Warm light swells and sinks in slow waves that cross the map, so each torch keeps its own time."""
    wavering = np.array(light, np.float32, order="C")
    _waver(wavering, area.x % 1000, area.y % 1000, beat)
    return wavering


@portable_kernel
def _waver(light: Colours, left: int, top: int, beat: int) -> None:
    for y in range(light.shape[0]):
        along, swell = math.cos(0.27 * (top + y) - 0.7 * beat), 0.5 * math.sin(0.2 * (top + y) + 2.9 * beat)
        for x in range(light.shape[1]):
            warmth = (light[y, x, 0] - light[y, x, 2]) / (light[y, x, 0] + 1e-3)
            if warmth > 0:
                wave = math.sin(0.31 * (left + x) + 1.3 * beat) * along + swell
                for channel in range(3):
                    light[y, x, channel] *= 1 + _DEPTH * warmth * wave
