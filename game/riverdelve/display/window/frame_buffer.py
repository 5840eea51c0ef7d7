"""The window's picture, kept between frames so that only the cells that change are drawn."""

import numpy as np
from tcod.console import Console

from levelgen.geometry import Rect
from riverdelve.display.cells import Box, ChangeTracker, Indexes
from riverdelve.display.window import sdl
from riverdelve.display.window.grid import Grid
from riverdelve.display.window.tiles import FontTiles
from riverdelve.insets import GRID_LEFT, INSET, Inset, PictureInset


class FrameBuffer:
    def __init__(self, columns: int, rows: int, tiles: FontTiles) -> None:
        self._tiles, self._tracker = tiles, ChangeTracker(columns, rows)
        width, height = tiles.cell
        self.pixels = np.zeros((rows * height, columns * width), np.uint32)  # the bytes R, G, B, A
        self._box = Rect(0, 0, columns * width, rows * height)
        self._inset: Inset | None = None
        self._grid: Grid | None = None

    def draw(self, console: Console, inset: Inset | None = None) -> Box | None:
        """Bring the pixels up to date, and return the part of them that changed."""
        dirty, cells = self._tracker.changes(console)
        changed, is_text = self._holding(dirty), cells[:, 0] != INSET
        if uncovered := not is_text.all():
            dirty, cells = dirty[is_text], cells[is_text]
        if inset and self._show_inset(inset, uncovered=uncovered):
            changed = changed.including(inset.area) if changed else inset.area
        self._tiles.draw(cells, dirty, self.pixels, self._box)
        return self._in_pixels(changed) if changed else None

    def _holding(self, cells: Indexes) -> Rect | None:
        """The least rectangle that holds these cells, which are in order."""
        if not len(cells):
            return None
        columns = self._tracker.size[0]
        x, top, bottom = cells % columns, cells.item(0) // columns, cells.item(-1) // columns
        left, right = x.item(x.argmin()), x.item(x.argmax())
        return Rect(left, top, right + 1 - left, bottom + 1 - top)

    def _in_pixels(self, area: Rect) -> Rect:
        width, height = self._tiles.cell
        return Rect(area.x * width, area.y * height, area.width * width, area.height * height)

    def cell_at(self, x: float, y: float) -> tuple[int, int]:
        """The nearest cell of text, or of a grid where that shows. The pointer may be dragged outside."""
        (width, height), (columns, rows) = self._tiles.cell, self._tracker.size
        column, row = min(max(int(x // width), 0), columns - 1), min(max(int(y // height), 0), rows - 1)
        if self._grid and self._tracker.last[row, column, 0] == INSET:
            column, row = self._grid.cell_at(x, y)
            column += GRID_LEFT
        return column, row

    def _show_inset(self, inset: Inset, *, uncovered: bool) -> bool:
        """Draw it, and then again the text that lies on it. Says whether anything was drawn."""
        area, text = inset.area, self._tracker.last[inset.area.cells]
        covered = text[..., 0] != INSET
        hidden = np.count_nonzero(covered)
        shows = covered.shape == (area.height, area.width) and hidden < covered.size
        if not (shows and self._draw_inset(inset, uncovered=uncovered)):
            return False
        if hidden:
            self._tiles.draw(text[covered], np.flatnonzero(covered), self.pixels, self._in_pixels(area))
        return True

    def _draw_inset(self, inset: Inset, *, uncovered: bool) -> bool:
        """Says whether anything was drawn."""
        if inset is self._inset and not uncovered:
            return False
        area, box = inset.area, self._in_pixels(inset.area)
        last, self._inset = self._inset, inset
        if isinstance(inset, PictureInset):
            self._grid = None
            sdl.stretch(inset.pixels, self.pixels[box.cells])
            return True
        grid = self._grid
        if not (grid and last) or (last.area, grid.shape, grid.atlas) != (
            area,
            inset.cells.shape,
            inset.atlas,
        ):
            grid = self._grid = Grid(self.pixels, box, inset.cells.shape, self._tiles.font, inset.atlas)
        return grid.draw(inset.cells, afresh=uncovered)
