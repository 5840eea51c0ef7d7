"""The map painted in sprites: the ground, a figure on it, and a badge over both."""

from collections.abc import Sequence
from functools import lru_cache, partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from levelgen.geometry import Cell, Mask, Rect
from levelgen.level import TileIds
from levelgen.tiles import TileRegistry
from riverdelve import insets
from riverdelve.content.sprites import Sprites
from riverdelve.content.themes import Row, Theme
from riverdelve.insets import packed
from riverdelve.rules.data.blueprint import Blueprint
from riverdelve.ui.app import App
from riverdelve.ui.play.canvas import Canvas, FigureLooks, flattened
from riverdelve.ui.play.sprite_brushes import place, settle
from riverdelve.ui.widgets import GOLD, Rgb

_WHITE = 255, 255, 255
_FIGURE = slice(insets.FIGURE, insets.BADGE)
_MARK_STRENGTH, _MARK_BOOST = 0.8, 1.4  # a figure hides most of its cell, so what is left is made brighter
_TINT = 0.6  # a tint covers a sprite's pattern too, and at full strength makes a chasm look like floor


class SpriteCanvas(Canvas):
    """`colours` has a third layer, the light on fixed colours. What has no sprite keeps its glyph."""

    def __init__(
        self, app: App, tiles: TileRegistry, area: Rect, ids: TileIds, known: Mask | None, sprites: Sprites
    ) -> None:
        super().__init__(app, tiles, area, ids, known)
        self.colours = np.concatenate([self.colours, np.full_like(self.colours[:1], 255)])
        self._sprites, self._atlas = sprites, sprites.atlas
        self._ground = sprites.ground(self._looks, self._looks.disguises.take(ids), area, known)
        if known is not None:
            self._ground *= known
        self._upper = np.zeros((*ids.shape, insets.CELL_WORDS), np.uint32)
        self._occupied, self._marked = np.zeros(ids.shape, np.bool_), np.zeros(ids.shape, np.bool_)
        self._palette = _palette(sprites, app.theme.matrix)
        self._wash = np.zeros((*ids.shape, 4), np.float32)  # its colour is multiplied by its strength

    def tint(self, area: Rect, mask: Mask, colour: Rgb | NDArray[np.float32], strength: float = 0.6) -> None:
        super().tint(area, mask & ~self._drawn(area), colour, strength)
        shared = self.area.overlap(area)
        there = shared.within(area)
        washes, chosen = self._wash[shared.within(self.area)], mask[there]
        paint = np.broadcast_to(np.asarray(colour, np.float32), (*mask.shape, 3))[there][chosen]
        washes[chosen] = washes[chosen] * (1 - strength * _TINT) + _wash(paint, strength * _TINT)

    def replace_glyph(self, area: Rect, mask: Mask, glyph: str, fg: Rgb) -> None:
        drawn, shared = self._drawn(area), self.area.overlap(area)
        super().replace_glyph(area, mask & ~drawn, glyph, fg)
        upper = self._upper[shared.within(self.area)]
        words = self._palette.plain(self._sprites.badge(glyph) or ord(glyph), fg)
        upper[(mask & drawn)[shared.within(area)], _FIGURE] = words

    def mark(self, cell: Cell, glyph: str = "", fg: Rgb | None = None, bg: Rgb | None = None) -> None:
        if not self.area.contains(*cell):
            return
        index = self._index(cell)
        if glyph:
            self._put(index, ord(glyph), fg or _WHITE)
        if bg:
            self.colours[1, *index], self._marked[index], self._wash[index] = bg, True, _mark_wash(bg)

    def badge(self, cell: Cell, name: str) -> None:
        if self.area.contains(*cell):
            words = self._palette.plain(self._sprites.badge(name), _WHITE)
            self._upper[self._index(cell)][insets.BADGE :] = words[:2]

    def highlight(self, cell: Cell) -> None:
        self.tint(Rect(*cell, 1, 1), np.ones((1, 1), np.bool_), GOLD, 0.9)

    def figures(
        self, cells: Sequence[Cell], kinds: Sequence[Blueprint], shade: float = 1, ink: Rgb | None = None
    ) -> None:
        if cells:
            looks = self._palette.figures(shade, ink).of(kinds)
            place(self._upper, self._occupied, flattened(cells), looks, self.area.x, self.area.y)

    def _put(self, index: Cell, code: int, colour: Rgb) -> None:
        self._upper[index][_FIGURE] = self._palette.plain(code, colour)
        self._occupied[index] = True

    def _index(self, cell: Cell) -> Cell:
        return cell[1] - self.area.y, cell[0] - self.area.x

    def _drawn(self, area: Rect) -> Mask:
        """Which cells of `area` have a sprite for their ground."""
        drawn, shared = np.zeros((area.height, area.width), np.bool_), self.area.overlap(area)
        drawn[shared.within(area)] = self._ground[shared.within(self.area)] > 0
        return drawn

    def _grid_cells(self) -> NDArray[np.uint32]:
        cells, washes = self._upper, self._wash
        if self._theme.matrix:
            washes[..., :3] = self._theme.mixed(washes[..., :3])
        settle(cells, self.glyphs, self.colours, self._occupied, self._marked, washes)
        np.copyto(self._packed(cells)[..., insets.GROUND], self._ground, "unsafe", self._ground > 0)
        return cells


class _Palette:
    """A figure's words, kept from frame to frame: its sprite or glyph, its colour, and the light on it."""

    def __init__(self, sprites: Sprites, theme: Theme) -> None:
        self._sprites, self._theme = sprites, theme
        self.figures, self.plain = lru_cache(8)(self._figures), lru_cache(1024)(self._plain)

    def _figures(self, shade: float, ink: Rgb | None) -> FigureLooks:
        return FigureLooks(partial(self._figure, shade=shade, ink=ink))

    def _figure(self, kind: Blueprint, shade: float, ink: Rgb | None) -> bytes:
        code = self._sprites.figure(kind) or ord(kind.glyph)
        return self._words(code, np.multiply([ink or kind.fg, ink or _WHITE], shade)).tobytes()

    def _plain(self, code: int, colour: Rgb) -> NDArray[np.uint32]:
        return self._words(code, [colour, colour])

    def _words(self, code: int, colours: ArrayLike) -> NDArray[np.uint32]:
        return np.array([code, *packed(self._theme.mixed(np.asarray(colours, np.float32)))], np.uint32)


@lru_cache(maxsize=2)
def _palette(sprites: Sprites, matrix: tuple[Row, Row, Row] | None) -> _Palette:
    return _Palette(sprites, Theme(matrix=matrix))


def _wash(colours: NDArray[Any], strength: float) -> NDArray[Any]:
    return np.asarray(np.concatenate([colours, np.ones_like(colours[..., :1])], axis=-1) * strength)


@lru_cache(maxsize=256)
def _mark_wash(colour: Rgb) -> NDArray[np.float32]:
    return _wash(np.minimum(np.multiply(colour, _MARK_BOOST), 255), _MARK_STRENGTH).astype(np.float32)
