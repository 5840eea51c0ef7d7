"""The window's picture, kept between frames so that only the cells that change are drawn."""

import numpy as np
from tcod.console import Console

from riverdelve.display.cells import CODE_POINTS, ChangeTracker
from riverdelve.display.window.tiles import Tiles

Box = tuple[int, int, int, int]  # x, y, width and height, in pixels


class Canvas:
    def __init__(self, columns: int, rows: int, tiles: Tiles) -> None:
        self._tiles, self._tracker = tiles, ChangeTracker(columns, rows)
        width, height = tiles.cell
        self.pixels = np.zeros((rows * height, columns * width), np.uint32)  # the bytes R, G, B, A
        self._cells = self.pixels.reshape(rows, height, columns, width).swapaxes(1, 2)

    def draw(self, console: Console) -> Box | None:
        """Bring the pixels up to date, and return the part of them that changed."""
        where, cells = self._tracker.changes(console)
        if not len(where):
            return None
        codes = np.minimum(cells[:, 0], CODE_POINTS - 1)
        y, x = np.divmod(where, self._cells.shape[1])
        self._cells[y, x] = self._tiles.render(codes, cells[:, 1], cells[:, 2])
        width, height = self._tiles.cell
        left, right, top, bottom = int(x.min()), int(x.max()) + 1, int(y[0]), int(y[-1]) + 1
        return left * width, top * height, (right - left) * width, (bottom - top) * height
