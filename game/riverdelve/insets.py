"""What a window can show that a terminal cannot: real pixels, or a map with cells of its own.

A screen fills a rectangle of the console with `INSET`, and hands the window an inset for it. The inset shows
in the cells that still hold `INSET` when the frame is presented, so menus and messages cover it as usual.
"""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple, Protocol, runtime_checkable

import numpy as np
from numpy.typing import NDArray

from levelgen.geometry import Rect

INSET = 0x10FFFD  # a private-use code point
#: Added to a sprite's number, to tell it from a glyph.
FIRST_SPRITE = 0x110000
#: The mouse reports a cell of a `GridInset` as if the grid began in this column, far beyond any text.
GRID_LEFT = 100_000
LARGEST_ZOOM = 6
#: The fewest columns and rows that any screen is drawn in.
LEAST_WIDTH, LEAST_HEIGHT = 50, 16

#: The words of a grid's cell: three layers, each a glyph or a sprite (0 for none) and then its colours.
#: `LIGHT` multiplies a sprite's fixed colours. `WASH` is laid over the ground, as strongly as its alpha.
GROUND, FG, BG, LIGHT, WASH, FIGURE, FIGURE_FG, FIGURE_LIGHT, BADGE, BADGE_FG = range(10)
CELL_WORDS = 10

#: A sprite as [y, x, 6]: its shares of the foreground and the background, its fixed red, green and blue, and
#: its opacity, each from 0 to 1. So one drawing serves in any colours, and is lit exactly as a glyph is.
Inks = NDArray[np.float32]


class Atlas:
    """Sprites of one size, numbered as they are first needed."""

    def __init__(self, size: tuple[int, int]) -> None:
        self.size, self.count = size, 0
        self.inks: Inks = np.zeros((16, 6, *size[::-1]), np.float32)  # [number, ink, y, x]

    def add(self, inks: Inks) -> int:
        """Returns the code that draws it."""
        if self.count == len(self.inks):
            self.inks = np.concatenate([self.inks, np.zeros_like(self.inks)])
        self.inks[self.count] = np.moveaxis(inks, -1, 0)
        self.count += 1
        return FIRST_SPRITE + self.count - 1


class PictureInset(NamedTuple):
    """RGB [y, x, 3], stretched to fill `area`."""

    area: Rect
    pixels: NDArray[np.uint8]


class GridInset(NamedTuple):
    """`cells` is [row, column, CELL_WORDS], of the size that `PixelDisplay.grid_size` gave."""

    area: Rect
    cells: NDArray[np.uint32]
    atlas: Atlas | None


Inset = PictureInset | GridInset


@runtime_checkable
class PixelDisplay(Protocol):
    """A display that also draws insets, and has a font and a zoom."""

    #: Told the setting and its value, when the player zooms or goes full screen by the window's own keys.
    adjusted: Callable[[str, object], object]

    def configure(self, font: Path | None, zoom: int, full_screen: bool) -> None:
        """A zoom of 0 suits the desktop. A font that cannot be used raises a ValueError, to no effect."""

    def room(self, zoom: int) -> tuple[int, int]:
        """The columns and rows that the desktop would hold at this zoom."""

    def pixel_size(self, area: Rect) -> tuple[int, int]:
        """The width and height of these cells, in the pixels that a picture is stretched to."""

    def grid_size(self, area: Rect, atlas: Atlas | None) -> tuple[int, int]:
        """How many of these sprites, or of square glyphs, fit in these cells."""

    def inlay(self, inset: Inset) -> None:
        """Show this from the next frame on, in place of any other."""


def packed(colours: NDArray[np.float32]) -> NDArray[np.uint32]:
    """Colours [..., 3] of 0 to 255 or more, as words 0x00BBGGRR."""
    words = np.zeros((*colours.shape[:-1], 4), np.uint8)
    words[..., :3] = np.minimum(colours, 255)
    return words.view(np.uint32)[..., 0]
