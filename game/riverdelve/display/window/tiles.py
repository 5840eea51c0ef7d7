"""The picture for each code point, at the size of a cell: a glyph of the font, or a sprite."""

from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from tcod.console import Console
from tcod.tileset import Tileset, load_bdf

from levelgen.assets import FONT, FONT_CELL
from riverdelve.display.base import DisplayError
from riverdelve.display.cells import CODE_POINTS, OPAQUE_BLACK, Words
from riverdelve.events import FIRST_SPRITE, SHEET_SIDE

Pixels = NDArray[np.uint8]  # [y, x, RGBA]

_JOINING = range(0x2500, 0x25A0)  # box and block glyphs, which must reach the cell's edges
_LARGEST_SHEET = 8192  # pixels a side


@cache
def _font() -> Tileset:
    return load_bdf(FONT)


def load_sprites(sheet: Path, width: int, height: int) -> Pixels:
    """A sheet's sprites, as [row, column, y, x, RGBA]."""
    from PIL import Image

    if width < 1 or height < 1:
        raise DisplayError(f"{sheet}: a sprite's width and height must be at least 1, not {width}x{height}")
    try:
        with Image.open(sheet, formats=["PNG"]) as image:
            if max(image.size) > _LARGEST_SHEET:
                raise ValueError(f"it is over {_LARGEST_SHEET} pixels a side")
            pixels = np.asarray(image.convert("RGBA"))
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError) as error:
        raise DisplayError(f"{sheet}: cannot be used as a PNG sprite sheet: {error}") from error
    rows, columns = pixels.shape[0] // height, pixels.shape[1] // width
    if not (rows and columns):
        raise DisplayError(f"{sheet}: it is smaller than one {width}x{height} sprite")
    return pixels[: rows * height, : columns * width].reshape(rows, height, columns, width, 4).swapaxes(1, 2)


class FontTiles:
    """The font at its own size. Its pixels are on or off, so a mask does the work of blending."""

    cell = FONT_CELL

    def __init__(self) -> None:
        width, height = self.cell
        self._masks = np.zeros((1, height, width), np.uint32)
        self._slots = np.zeros(CODE_POINTS, np.uint32)  # where each mask is, or 0 until it is needed

    def render(self, codes: Words, fg: Words, bg: Words) -> Words:
        """The pixels of these cells, as [cell, y, x]."""
        if new := list(set(codes[self._slots[codes] == 0].tolist())):
            self._slots[new] = len(self._masks) + np.arange(len(new))
            masks = np.array([_glyph(code)[..., 3] > 0 for code in new]) * np.uint32(0xFFFFFFFF)
            self._masks = np.concatenate([self._masks, masks])
        pixels = self._masks.take(self._slots[codes], axis=0)
        pixels &= (fg ^ bg)[:, None, None]
        pixels ^= bg[:, None, None]
        return pixels


class SpriteTiles:
    """Sprites, and the font fitted to their cell. Each tile is made when it is first needed."""

    def __init__(self, cell: tuple[int, int], sprites: Pixels) -> None:
        self.cell, self._sprites, self._tileset = cell, sprites, Tileset(*cell)
        self._made = np.zeros(CODE_POINTS, np.bool_)

    def render(self, codes: Words, fg: Words, bg: Words) -> Words:
        """The pixels of these cells, as [cell, y, x]: libtcod draws them as one tall strip."""
        for code in set(codes[~self._made[codes]].tolist()):
            self._tileset[code], self._made[code] = self._tile(code), True
        strip = Console(1, len(codes))
        strip.rgba.view(np.uint32)[:] = np.column_stack([codes, fg | OPAQUE_BLACK, bg | OPAQUE_BLACK])
        width, height = self.cell
        return self._tileset.render(strip).view(np.uint32).reshape(-1, height, width)

    def _tile(self, code: int) -> Pixels:
        row, column = divmod(code - FIRST_SPRITE, SHEET_SIDE)
        if 0 <= row < self._sprites.shape[0] and column < self._sprites.shape[1]:
            return _resized(self._sprites[row, column], self.cell)
        columns, rows = self.cell
        width, height = self.cell if code in _JOINING else _text_size(columns, rows)
        left, top = (columns - width) // 2, (rows - height) // 2
        coverage = _resized(_glyph(code)[..., 3], (width, height)) / 255
        tile = np.full((rows, columns, 4), (255, 255, 255, 0), np.uint8)
        tile[top : top + height, left : left + width, 3] = 255 * coverage**0.7  # or thin strokes go dim
        return tile


Tiles = FontTiles | SpriteTiles


def _glyph(code: int) -> Pixels:
    return _font()[ord(" ") if code == 0 else code if code in _font() else ord("?")]


def _text_size(columns: int, rows: int) -> tuple[int, int]:
    """As tall as the cell allows, and a whole multiple of the font's own size where that is near."""
    width, height = FONT_CELL
    scale = rows / height
    if 1 <= scale <= 1.25 * int(scale):
        scale = int(scale)
    return min(columns, round(width * max(scale, 1))), round(height * scale)


def _resized(pixels: Pixels, size: tuple[int, int]) -> Pixels:
    """Crisp at whole multiples, and otherwise averaged by area, so that no thin stroke is lost."""
    height, width = pixels.shape[:2]
    if (width, height) == size:
        return pixels
    from PIL import Image

    common = np.lcm(width, size[0]), np.lcm(height, size[1])
    enlarged = Image.fromarray(pixels).resize(
        (min(common[0], 1024), min(common[1], 1024)), Image.Resampling.NEAREST
    )
    return np.asarray(enlarged.resize(size, Image.Resampling.BOX))
