"""Which cells of a console changed since the last frame."""

import numpy as np
from numpy.typing import NDArray
from tcod.console import Console

from riverdelve.consoles import OPAQUE_BLACK, words_of

Words = NDArray[np.uint32]
Indexes = NDArray[np.intp]
Box = tuple[int, int, int, int]  # x, y, width and height, in pixels

CODE_POINTS = 0x110000


class ChangeTracker:
    """Remembers the last frame of a screen of one size."""

    def __init__(self, columns: int, rows: int) -> None:
        self.size = columns, rows
        #: As [y, x, 3]. At first it is unlike any frame.
        self.last: Words = np.full((rows, columns, 3), CODE_POINTS, np.uint32)

    def changes(self, console: Console) -> tuple[Indexes, Words]:
        """The flat indexes of the cells that changed, and a row of (code point, fg, bg) for each."""
        before, self.last = self.last, self._fit(console)
        differs = (self.last != before).reshape(-1, 3)
        where = (differs[:, 0] | differs[:, 1] | differs[:, 2]).nonzero()[0]
        return where, self.last.reshape(-1, 3).take(where, axis=0)

    def _fit(self, console: Console) -> Words:
        columns, rows = self.size
        given = words_of(console)
        if given.shape[:2] == (rows, columns):
            return given.copy()
        cells = np.empty((rows, columns, 3), np.uint32)
        cells[:] = ord(" "), OPAQUE_BLACK, OPAQUE_BLACK
        cells[: console.height, : console.width] = given[:rows, :columns]
        return cells
