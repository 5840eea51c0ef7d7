"""Themes work on finished cells, so they hold for every tile and entity, modded ones too."""

import unicodedata
from collections.abc import Mapping
from functools import cache
from typing import Annotated

import numpy as np
from msgspec import Meta

from levelgen.autotile import AutotileTable
from levelgen.data.schema import Entry
from levelgen.data.values import Glyph
from levelgen.fonts import Font
from levelgen.geometry import Mask
from levelgen.level import TileIds
from levelgen.looks import Colours, Looks, Picture
from levelgen.sprite_sheets import SpriteSheet
from levelgen.tiles import Tile, TileRegistry
from riverdelve.insets import INSET

DEFAULT_THEME = "default"
#: Draws two pixels in a cell, so its two colours are not a glyph and a background.
HALF_BLOCK = ord("▀")
LUMINANCE = np.array([0.3, 0.59, 0.11], np.float32)

_Factor = Annotated[float, Meta(ge=-4, le=4)]
Row = tuple[_Factor, _Factor, _Factor]


class Theme(Entry, frozen=True, kw_only=True):
    description: str = ""
    matrix: Annotated[tuple[Row, Row, Row] | None, Meta(description="mixes red, green and blue anew")] = None
    foreground: Annotated[float, Meta(ge=0, le=4, description="multiplies each glyph's colour")] = 1
    background: Annotated[float, Meta(ge=0, le=4, description="multiplies each background")] = 1
    contrast: Annotated[int, Meta(ge=0, le=127, description="the least gap in brightness between them")] = 0
    ascii: bool = False
    glyphs: Annotated[
        dict[str, Glyph], Meta(description="each character of a key is drawn as its value")
    ] = {}

    @property
    def changes_cells(self) -> bool:
        return self != _plain_theme(self.description)

    def mixed(self, colours: Colours) -> Colours:
        """By the matrix alone, as suits the colours of a sprite."""
        return (colours @ np.array(self.matrix, np.float32).T).clip(0, 255) if self.matrix else colours

    def apply(self, picture: Picture) -> Picture:
        glyphs, fg, bg = picture.glyphs, self.mixed(picture.fg), self.mixed(picture.bg)
        toned_fg, toned_bg = (fg * self.foreground).clip(0, 255), (bg * self.background).clip(0, 255)
        if self.contrast:
            behind, front = toned_bg @ LUMINANCE, toned_fg @ LUMINANCE
            wanted = np.where(behind < 128, behind + self.contrast, behind - self.contrast)
            toned_fg += np.where(np.abs(front - behind) < self.contrast, wanted - front, 0)[..., None]
        pixels = (glyphs == HALF_BLOCK)[..., None]
        fg, bg = np.where(pixels, fg, toned_fg).clip(0, 255), np.where(pixels, bg, toned_bg).clip(0, 255)
        if self.ascii or self.glyphs:
            codes, places = np.unique(glyphs, return_inverse=True)
            drawn = np.array([ord(self.glyph_for(chr(code))) for code in codes.tolist()], np.int32)
            glyphs = drawn[places].reshape(glyphs.shape)
        return Picture(glyphs, fg, bg)

    def glyph_for(self, char: str, otherwise: str = "?") -> str:
        char = next((new for old, new in self.glyphs.items() if char in old), char)
        if not self.ascii or char.isascii() or ord(char) == INSET:
            return char
        unaccented = unicodedata.normalize("NFKD", char)[0]
        return unaccented if unaccented.isascii() else otherwise

    def tiles(self, tiles: TileRegistry) -> TileRegistry:
        """Where a tile's glyph has no stand-in, it gets the plain one for its kind."""
        if not self.ascii:
            return tiles
        changes = {}
        for tile in tiles:
            kind = {
                flag: getattr(tile, flag) for flag in ("solid", "water", "door", "stairs_down", "stairs_up")
            }
            plain = self.glyph_for(Tile(tile.name, **kind).glyph)
            glyph, *variants = (self.glyph_for(char, plain) for char in tile.glyph + tile.variants)
            changes[tile.name] = {"glyph": glyph, "variants": "".join(variants)}
        return tiles.changed(changes)


@cache
def _plain_theme(description: str) -> Theme:
    return Theme(description=description)


class ThemedLooks(Looks):
    """For exports. Screens apply the theme to the whole frame instead, once it is lit."""

    def __init__(
        self,
        tiles: TileRegistry,
        tables: Mapping[str, AutotileTable],
        theme: Theme,
        font: Font | None = None,
        sheets: Mapping[str, SpriteSheet] | None = None,
    ) -> None:
        super().__init__(theme.tiles(tiles), tables, font=font, sheets=sheets)
        self._theme = theme

    def picture(self, ids: TileIds, left: int = 0, top: int = 0, known: Mask | None = None) -> Picture:
        picture = super().picture(ids, left, top, known)
        return self._theme.apply(picture) if self._theme.changes_cells else picture
