"""Fonts as pixels: the bundled one, stand-ins for missing glyphs, and fitting a font to another cell."""

import unicodedata
from collections.abc import Callable
from functools import cache

import numpy as np
from numpy.typing import NDArray

from levelgen.assets import FONT, FONT_CELL

Rgba = NDArray[np.uint8]  # [y, x, 4]

#: Box and block glyphs, which must reach the cell's edges.
JOINING = range(0x2500, 0x25A0)
_SHADES = range(0x2591, 0x2594)
#: Each glyph, and one like it. That may have a stand-in of its own.
_ALIKE = dict(
    zip(
        "━┃┏┓┗┛∙•·…≈∼♠♣△▲▽▼▶►◀◄↑↓←→×—–‘’“”●○◊♦µΨψ",
        "─│┌┐└┘··..~~♣&▲^▼v►>◄<^v<>x--''\"\"•o♦*uYw",
        strict=True,
    )
)


class Font:
    """`draw` gives a code point's glyph at the size of `cell`, or None if the font lacks it.

    A glyph's colours multiply the foreground's, so most are white. Where it is clear, the background shows.
    """

    def __init__(self, cell: tuple[int, int], draw: Callable[[int], Rgba | None]) -> None:
        self.cell, self._draw = cell, draw
        self._glyphs: dict[int, Rgba] = {}

    def glyph(self, code: int) -> Rgba:
        """The font's own; or else one like it, or else the bundled font's, or else a question mark."""
        if code not in self._glyphs:
            self._glyphs[code] = self._find(chr(code))
        return self._glyphs[code]

    def fitted(self, cell: tuple[int, int]) -> "Font":
        """For a cell of another size: letters are centred and keep their shape, and lines still join."""
        return self if cell == self.cell else Font(cell, lambda code: _fit(self.glyph(code), code, cell))

    def _find(self, char: str) -> Rgba:
        if char == "\0" or char.isspace():
            return inked(np.zeros(self.cell[::-1], np.uint8))
        alike: str | None = char
        while alike:
            if (own := self._draw(ord(alike))) is not None and own[..., 3].any():
                return own
            bare = unicodedata.normalize("NFD", alike)[0]
            alike = _ALIKE.get(alike) or (bare if bare != alike and bare.isalpha() else None)
        if (bundled := bundled_glyph(ord(char))) is not None:
            return _fit(bundled, ord(char), self.cell)
        return self.glyph(ord("?"))


def inked(coverage: NDArray[np.uint8]) -> Rgba:
    """A white glyph, from how much of each pixel it covers."""
    return np.dstack([np.full((*coverage.shape, 3), 255, np.uint8), coverage])


@cache
def bundled_font() -> Font:
    """The 10×20 font that is used unless another is given."""
    return Font(FONT_CELL, bundled_glyph)


@cache
def _bitmaps() -> dict[int, str]:
    """Each character's entry in the BDF file, which is decoded only if it is drawn."""
    entries = (entry.partition("\n") for entry in FONT.read_text("ascii").split("\nENCODING ")[1:])
    return {int(code): entry for code, _, entry in entries}


def bundled_glyph(code: int) -> Rgba | None:
    """None if the bundled font lacks it."""
    if code not in _bitmaps():
        return None
    rows = bytes.fromhex(_bitmaps()[code].partition("BITMAP")[2].partition("ENDCHAR")[0])
    width, height = FONT_CELL
    return inked(np.unpackbits(np.frombuffer(rows, np.uint8)).reshape(height, -1)[:, :width] * np.uint8(255))


def resized(pixels: NDArray[np.uint8], size: tuple[int, int]) -> NDArray[np.uint8]:
    """Crisp at whole multiples, and otherwise averaged by area, so that no thin stroke is lost."""
    height, width = pixels.shape[:2]
    if (width, height) == size:
        return pixels
    from PIL import Image

    common = min(np.lcm(width, size[0]), 1024), min(np.lcm(height, size[1]), 1024)
    enlarged = Image.fromarray(pixels).resize(common, Image.Resampling.NEAREST)
    return np.asarray(enlarged.resize(size, Image.Resampling.BOX))


def _fit(glyph: Rgba, code: int, cell: tuple[int, int]) -> Rgba:
    (height, width), (columns, rows) = glyph.shape[:2], cell
    scale = rows / height
    if 1 <= scale <= 1.25 * int(scale):  # a whole multiple is crisp
        scale = int(scale)
    size = min(columns, round(width * max(scale, 1))), round(height * scale)
    if size != (width, height):
        glyph = resized(glyph, size).copy()
        glyph[..., 3] = 255 * (glyph[..., 3] / 255) ** 0.7  # or thin strokes go dim
    across, down = columns - size[0], rows - size[1]
    margins = (down // 2, down - down // 2), (across // 2, across - across // 2), (0, 0)
    if code in JOINING:
        return np.pad(glyph, margins, "wrap" if code in _SHADES else "edge")
    return np.pad(glyph, margins)
