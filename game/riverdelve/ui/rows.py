"""Lines of text that are drawn once and remembered, for the parts of a screen where few change in a turn."""

from collections.abc import Iterable
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from tcod.console import Console

from levelgen.geometry import Rect
from riverdelve.consoles import words_of
from riverdelve.ui.widgets import PANEL, Rgb, fill, put

#: The cells of one line.
DrawnRow = bytes


@lru_cache(maxsize=4)
def _scratch(width: int, paper: Rgb) -> tuple[Console, NDArray[np.uint32]]:
    fill(row := Console(width, 1), Rect(0, 0, width, 1), paper)
    return row, words_of(row).copy()


def blank_row(width: int, paper: Rgb = PANEL) -> Console:
    """To draw a line on. The next call clears it."""
    row, blank = _scratch(width, paper)
    words_of(row)[:] = blank
    return row


@lru_cache(maxsize=256)
def text_row(width: int, text: str, ink: Rgb, paper: Rgb = PANEL, margin: int = 1) -> DrawnRow:
    put(row := blank_row(width, paper), margin, 0, text, ink, width - 2 * margin)
    return row.rgba.tobytes()


def put_rows(console: Console, area: Rect, rows: Iterable[DrawnRow]) -> None:
    """From the top of `area`, which is as wide as they are."""
    cells = np.frombuffer(b"".join(rows), np.uint32).reshape(-1, area.width, 3)
    words_of(console)[area.y : area.y + len(cells), area.x : area.x + area.width] = cells
