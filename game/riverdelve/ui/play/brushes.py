"""The canvas's passes over every cell and every figure, compiled. Colours are [layer, y, x, 3]."""

import math

import numpy as np
from numpy.typing import NDArray

from levelgen.geometry import Cell, Mask
from levelgen.jit import bare_kernel, portable_kernel
from levelgen.looks import Colours
from riverdelve.content.themes import LUMINANCE

_NIGHT_VISION = np.array([0.42, 0.45, 0.58])
_GLOW = 26  # light in the air, so that it shows on even the darkest floor
#: Remembered cells keep this share of their colour, and gain this cold grey. By day they keep more.
_REMEMBERED = np.array([(0.3, 0.19, 0.22, 0.38), (0.5, 0.04, 0.06, 0.15)])
_DARK_ENOUGH = 30
_BACKGROUND = np.int64(1)  # for a plain literal, numba would compile `_luminance` again


@bare_kernel
def _luminance(colours: Colours, layer: int | np.int64, y: int, x: int) -> float:
    total = 0.0
    for channel in range(3):
        total += colours[layer, y, x, channel] * LUMINANCE[channel]
    return total


@portable_kernel
def shine(colours: Colours, light: Colours, visible: Mask, left: int, top: int, by_day: int) -> None:
    """`visible` has its corner at (left, top), and so has `light`; but by day that is a single cell."""
    for y in range(colours.shape[1]):
        for x in range(colours.shape[2]):
            row, column = y - top, x - left
            if 0 <= row < visible.shape[0] and 0 <= column < visible.shape[1] and visible[row, column]:
                for channel in range(3):
                    level, least = (
                        light[row * (1 - by_day), column * (1 - by_day), channel],
                        _NIGHT_VISION[channel],
                    )
                    gain = min(least + math.sqrt(level) * (1 - least) * 1.05, 1.3)
                    for layer in range(len(colours)):
                        colours[layer, y, x, channel] *= gain
                    colours[1, y, x, channel] += min(level, 1.2) * _GLOW * (1 - by_day)
            else:
                for layer in range(len(colours)):
                    grey = _luminance(colours, layer, y, x)
                    for channel in range(3):
                        kept = colours[layer, y, x, channel] * _REMEMBERED[by_day, 0]
                        colours[layer, y, x, channel] = kept + grey * _REMEMBERED[by_day, 1 + channel]


@portable_kernel
def stamp(
    glyphs: NDArray[np.int32],
    colours: Colours,
    cells: NDArray[np.int64],
    looks: NDArray[np.uint32],
    left: int,
    top: int,
) -> None:
    """`cells` has each figure's x and y, and `looks` its glyph and colour. Bright ground is darkened."""
    for figure in range(len(cells) // 2):
        x, y = cells[2 * figure] - left, cells[2 * figure + 1] - top
        if 0 <= y < glyphs.shape[0] and 0 <= x < glyphs.shape[1]:
            glyphs[y, x] = looks[4 * figure]
            dimming = min(_DARK_ENOUGH / (_luminance(colours, _BACKGROUND, y, x) + 1), 1.0)
            for channel in range(3):
                colours[0, y, x, channel] = looks[4 * figure + 1 + channel]
                colours[1, y, x, channel] *= dimming


@portable_kernel
def pack(
    cells: NDArray[np.uint32],
    glyphs: NDArray[np.int32],
    colours: Colours,
    part: tuple[int, int, int, int],
    corner: Cell,
    alpha: int,
) -> None:
    """Copy a `part` of the canvas to `corner` of `cells`, as a glyph and then a word for each layer."""
    left, top, width, height = part
    for down in range(np.uint64(height)):
        y, row = np.uint64(top) + down, np.uint64(corner[1]) + down
        for across in range(np.uint64(width)):
            x, column = np.uint64(left) + across, np.uint64(corner[0]) + across
            cells[row, column, 0] = glyphs[y, x]
            for layer in range(len(colours)):
                word = np.int64(alpha << 24)
                for channel in range(3):
                    word |= np.int32(min(colours[layer, y, x, channel], np.float32(255))) << 8 * channel
                cells[row, column, 1 + layer] = word
