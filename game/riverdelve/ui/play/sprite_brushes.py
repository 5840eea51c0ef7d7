"""The passes that only sprites need, compiled. `cells` are a grid's, as `insets` describes them."""

import numpy as np
from numpy.typing import NDArray

from levelgen.geometry import Mask
from levelgen.jit import portable_kernel
from levelgen.looks import Colours
from riverdelve.insets import FIGURE, FIRST_SPRITE, WASH

_UNDER_SPRITE, _UNDER_GLYPH = 0.8, 0.4  # the share of its light that the ground keeps
_FADED = 0.6  # how far the ground's pattern fades beneath a figure, whose outline bright steps would muddle
_SPACE = ord(" ")


@portable_kernel
def place(
    cells: NDArray[np.uint32],
    occupied: Mask,
    places: NDArray[np.int64],
    looks: NDArray[np.uint32],
    left: int,
    top: int,
) -> None:
    """`places` has each figure's x and y, and `looks` its three words."""
    for figure in range(len(places) // 2):
        x, y = places[2 * figure] - left, places[2 * figure + 1] - top
        if 0 <= y < cells.shape[0] and 0 <= x < cells.shape[1]:
            occupied[y, x] = True
            for word in range(3):
                cells[y, x, FIGURE + word] = looks[3 * figure + word]


@portable_kernel
def settle(
    cells: NDArray[np.uint32],
    glyphs: NDArray[np.int32],
    colours: Colours,
    occupied: Mask,
    marked: Mask,
    washes: NDArray[np.float32],
) -> None:
    """Quieten the ground beneath each figure, unless it is marked; and give each cell its wash."""
    for y in range(cells.shape[0]):
        for x in range(cells.shape[1]):
            strength = washes[y, x, 3]
            if strength > 0:
                word = np.int64(strength * 255) << 24
                for channel in range(3):
                    word |= np.int64(min(washes[y, x, channel] / strength, 255.0)) << 8 * channel
                cells[y, x, WASH] = word
            if occupied[y, x]:
                glyphs[y, x] = _SPACE
            if occupied[y, x] and not marked[y, x]:
                kept = _UNDER_SPRITE if cells[y, x, FIGURE] >= FIRST_SPRITE else _UNDER_GLYPH
                for channel in range(3):
                    colours[0, y, x, channel] += (
                        colours[1, y, x, channel] - colours[0, y, x, channel]
                    ) * _FADED
                    for layer in range(3):
                        colours[layer, y, x, channel] *= kept
