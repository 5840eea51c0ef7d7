"""Drawing a map whose cells are not the text's: square glyphs, or sprites in layers."""

from typing import Any

import numpy as np

from levelgen.fonts import Font
from levelgen.geometry import Mask, Rect
from levelgen.jit import bare_kernel, portable_kernel, uncompiled
from riverdelve.display.cells import Words
from riverdelve.display.window.sprite_tiles import SpriteTiles
from riverdelve.display.window.tiles import FontTiles
from riverdelve.insets import BADGE, BG, CELL_WORDS, FIGURE, FIRST_SPRITE, GROUND, Atlas

_TALLEST = 3  # rows of text that a sprite may be as tall as, before it is shrunk


def grid_cell(text_cell: tuple[int, int], atlas: Atlas | None) -> tuple[int, int]:
    """A square; or a whole multiple of the sprites' size that is near the text's height, to be crisp."""
    if not atlas:
        return max(text_cell), max(text_cell)
    width, height = atlas.size
    if height > _TALLEST * text_cell[1]:
        parts = -(-height // (_TALLEST * text_cell[1]))
        return max(width // parts, 1), height // parts
    times = max(round(text_cell[1] / height), 1)
    return width * times, height * times


class Grid:
    """It draws the cells that changed into the middle of `box`, which is a part of `pixels`."""

    def __init__(
        self, pixels: Words, box: Rect, shape: tuple[int, ...], font: Font, atlas: Atlas | None
    ) -> None:
        self.atlas, self.shape, (rows, columns) = atlas, shape, shape[:2]
        width, height = self._cell = grid_cell(font.cell, atlas)
        self._glyphs = FontTiles(font.fitted(self._cell))
        self._sprites = SpriteTiles(atlas, self._cell) if atlas else None
        across, down = columns * width, rows * height
        self._inside = Rect(box.x + (box.width - across) // 2, box.y + (box.height - down) // 2, across, down)
        self._pixels, self._box = pixels, box
        self._last: Words | None = None

    def cell_at(self, x: float, y: float) -> tuple[int, int]:
        """The cell nearest to a pixel."""
        column, row = int(x - self._inside.x) // self._cell[0], int(y - self._inside.y) // self._cell[1]
        return min(max(column, 0), self.shape[1] - 1), min(max(row, 0), self.shape[0] - 1)

    def draw(self, cells: Words, *, afresh: bool) -> bool:
        """Says whether anything changed."""
        last, self._last = self._last, cells
        if afresh or last is None:
            self._pixels[self._box.cells] = 0
            last = np.zeros_like(cells)
            last[..., GROUND] = cells[..., GROUND]  # with no colours, a cell is black whatever its glyph
        changed = np.empty(cells.shape[:2], np.bool_)
        if (with_glyphs := _find_changes(cells, last, changed)) < 0:
            return False
        for layer in (GROUND, FIGURE, BADGE):
            if with_glyphs >> layer & 1:
                self._draw_glyphs(cells, changed, layer)
            if self._sprites:
                self._sprites.draw(cells, changed, layer, self._pixels, self._inside.x, self._inside.y)
        return True

    def _draw_glyphs(self, cells: Words, changed: Mask, layer: int) -> None:
        where = np.flatnonzero(changed & uncompiled(_is_glyph)(cells[..., layer]))
        glyphs = cells.reshape(-1, CELL_WORDS).take(where, axis=0).take((layer, layer + 1, BG), axis=1)
        self._glyphs.draw(glyphs, where, self._pixels, self._inside, over=layer != GROUND)


@bare_kernel
def _is_glyph(code: Any) -> Any:
    return (code > 0) & (code < FIRST_SPRITE)


@portable_kernel
def _find_changes(cells: Words, last: Words, changed: Mask) -> int:
    """Fills in `changed`. Returns a bit for each layer in which such a cell has a glyph, or -1 for none."""
    with_glyphs, count = 0, 0
    for row in range(cells.shape[0]):
        for column in range(cells.shape[1]):
            differs = False
            for word in range(CELL_WORDS):
                differs |= cells[row, column, word] != last[row, column, word]
            changed[row, column] = differs
            if differs:
                count += 1
                for layer in (GROUND, FIGURE, BADGE):
                    with_glyphs |= _is_glyph(cells[row, column, layer]) << layer
    return with_glyphs if count else -1
