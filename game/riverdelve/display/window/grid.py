"""Drawing a map whose cells are not the text's: square glyphs, or sprites in layers."""

import numpy as np

from levelgen.fonts import Font
from riverdelve.display.cells import Words
from riverdelve.display.window.tiles import FontTiles, laid_over, render_sprites
from riverdelve.insets import (
    BADGE,
    BADGE_FG,
    BG,
    FG,
    FIGURE,
    FIGURE_FG,
    FIGURE_LIGHT,
    FIRST_SPRITE,
    GROUND,
    WASH,
    Atlas,
)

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
    """It draws the cells that changed into the middle of `pixels`."""

    def __init__(self, pixels: Words, shape: tuple[int, ...], font: Font, atlas: Atlas | None) -> None:
        self.atlas, self.shape, (rows, columns) = atlas, shape, shape[:2]
        width, height = self._cell = grid_cell(font.cell, atlas)
        self._tiles = FontTiles(font.fitted(self._cell))
        left, top = self._corner = (
            (pixels.shape[1] - columns * width) // 2,
            (len(pixels) - rows * height) // 2,
        )
        inside = pixels[top : top + rows * height, left : left + columns * width]
        self._pixels, self._cells = pixels, inside.reshape(rows, height, columns, width).swapaxes(1, 2)
        self._last: Words | None = None

    def cell_at(self, x: float, y: float) -> tuple[int, int]:
        """The cell nearest to a pixel."""
        column, row = int(x - self._corner[0]) // self._cell[0], int(y - self._corner[1]) // self._cell[1]
        return min(max(column, 0), self.shape[1] - 1), min(max(row, 0), self.shape[0] - 1)

    def draw(self, cells: Words, *, afresh: bool) -> bool:
        """Says whether anything changed."""
        last, self._last = self._last, cells
        if afresh or last is None:
            self._pixels[:] = 0
            changed = cells[..., FG:].any(axis=2)  # the rest are black
        else:
            changed = (cells != last).any(axis=2)
        if changed.any():
            self._cells[changed] = self._render(cells[changed])
        return afresh or last is None or bool(changed.any())

    def _render(self, cells: Words) -> Words:
        pixels = np.empty((len(cells), *self._cell[::-1]), np.uint32)
        drawn = cells[:, GROUND] >= FIRST_SPRITE
        if not drawn.all():
            pixels[~drawn] = self._tiles.render(*cells[~drawn][:, [GROUND, FG, BG]].T)
        if self.atlas and drawn.any():
            pixels[drawn] = render_sprites(
                self.atlas, cells[drawn, GROUND], cells[drawn, FG : WASH + 1], self._cell
            )
        for layer, fg, light in ((FIGURE, FIGURE_FG, FIGURE_LIGHT), (BADGE, BADGE_FG, BADGE_FG)):
            codes = cells[:, layer]
            if (which := (codes > 0) & (codes < FIRST_SPRITE)).any():
                pixels[which] = self._tiles.render_over(codes[which], cells[which, fg], pixels[which])
            if self.atlas and (which := codes >= FIRST_SPRITE).any():
                colours = np.zeros((which.sum(), 4), np.uint32)
                colours[:, 0], colours[:, 2] = cells[which, fg], cells[which, light]
                above = render_sprites(self.atlas, codes[which], colours, self._cell)
                pixels[which] = laid_over(pixels[which], above)
        return pixels
