"""Ground and figures as glyphs and colours, ready to be drawn."""

from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from levelgen.arrays import RgbArray
from levelgen.data.values import Colour, Glyph
from levelgen.geometry import Cell, Rect
from levelgen.looks import Picture

START = "@", Colour("#fff")


class Cells(NamedTuple):
    glyphs: NDArray[np.int32]  # code points, [y, x]
    fg: RgbArray
    bg: RgbArray


class Marks(NamedTuple):
    """The entities and the start, at most one to a cell."""

    x: NDArray[np.int64]
    y: NDArray[np.int64]
    glyphs: NDArray[np.int64]
    colours: RgbArray

    @classmethod
    def of(cls, shown: Mapping[Cell, tuple[str, Colour]]) -> "Marks":
        """From the glyph and the colour at each cell."""
        rows = [(x, y, ord(glyph), *colour) for (x, y), (glyph, colour) in shown.items()]
        table = np.array(rows, np.int64).reshape(-1, 6)
        return cls(table[:, 0], table[:, 1], table[:, 2], table[:, 3:].astype(np.uint8))

    def within(self, window: Rect) -> "Marks":
        """Those in the window, counted from its corner."""
        x, y = self.x - window.x, self.y - window.y
        inside = (x >= 0) & (x < window.width) & (y >= 0) & (y < window.height)
        return Marks(x[inside], y[inside], self.glyphs[inside], self.colours[inside])


def shaded(picture: Picture, heights: NDArray[np.int16], depth: int) -> Cells:
    """The surface of a level that has `depth` layers, in daylight."""
    glyphs, fg, bg = picture
    if depth > 1:
        light = _daylight(heights, depth)[..., None]
        fg, bg = np.minimum(fg * light, 255), np.minimum(bg * light, 255)
    return Cells(glyphs, fg.astype(np.uint8), bg.astype(np.uint8))


def _daylight(heights: NDArray[np.int16], depth: int) -> NDArray[np.float32]:
    """High ground is brighter, and so is a slope that faces the top left."""
    rise = np.diff(heights, axis=0, prepend=heights[:1]) + np.diff(heights, axis=1, prepend=heights[:, :1])
    light: NDArray[np.float32] = heights * np.float32(0.14 / (depth - 1)) + np.float32(0.9)
    light += np.clip(rise, -3, 2) * np.float32(0.13)
    return light


def initial(name: str) -> str:
    """The glyph for an entity that has none."""
    with suppress(ValueError):
        return Glyph(next(filter(str.isalnum, name), "?"))
    return "?"
