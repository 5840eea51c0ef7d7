"""A console as plain integers, and which of them changed since the last frame."""

import numpy as np
from numpy.typing import NDArray
from tcod.console import Console

Words = NDArray[np.uint32]
Indexes = NDArray[np.intp]
Box = tuple[int, int, int, int]  # x, y, width and height, in pixels

OPAQUE_BLACK = 0xFF000000  # a colour is 0xAABBGGRR
CODE_POINTS = 0x110000


class ChangeTracker:
    """Remembers the last frame of a screen of one size."""

    def __init__(self, columns: int, rows: int) -> None:
        self.size = columns, rows
        self._last: Words | None = None

    def changes(self, console: Console) -> tuple[Indexes, Words]:
        """The flat indexes of the cells that changed, and a row of (code point, fg, bg) for each."""
        cells = self._fit(console).reshape(-1, 3)
        last, self._last = self._last, cells
        if last is None:
            return np.arange(len(cells)), cells
        differs = cells != last
        where = np.flatnonzero(differs[:, 0] | differs[:, 1] | differs[:, 2])
        return where, cells.take(where, axis=0)

    def _fit(self, console: Console) -> Words:
        columns, rows = self.size
        given = console.rgba.view(np.uint32).reshape(console.height, console.width, 3)
        if given.shape[:2] == (rows, columns):
            return given.copy()
        cells = np.empty((rows, columns, 3), np.uint32)
        cells[:] = ord(" "), OPAQUE_BLACK, OPAQUE_BLACK
        cells[: console.height, : console.width] = given[:rows, :columns]
        return cells
