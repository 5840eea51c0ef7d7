"""Turns a console into the few bytes that bring the terminal up to date."""

import numpy as np
from numpy.typing import NDArray
from tcod.console import Console

from levelgen.jit import bare_kernel, portable_kernel
from riverdelve.display.cells import ChangeTracker, Indexes, Words
from riverdelve.display.terminal.glyphs import BLANK, GlyphTable
from riverdelve.display.terminal.palettes import ColourMode, spelt

Texts = NDArray[np.uint64]  # as `spelt` makes them

_RGB = np.uint32(0xFFFFFF)
_UNKNOWN = 0xFF000000  # far from every ink and paper
_GLYPH, _INK, _PAPER = range(3)
_FORWARD, _TO_ROW, _TO_COLUMN = range(3)
_OPEN, _SEPARATE, _CLOSE = spelt(["\x1b[", ";", "m"])
_MOST_BYTES_A_CELL = 64


class FrameEncoder:
    """For one screen, whose contents are unknown at first."""

    def __init__(self, columns: int, rows: int, palette: ColourMode, glyphs: GlyphTable) -> None:
        self._columns, self._palette, self._glyphs = columns, palette, glyphs
        self._tracker = ChangeTracker(columns, rows)
        self._shown = np.zeros((columns * rows, 3), np.uint32)  # glyph, ink and paper
        self._pen = np.full(3, _UNKNOWN, np.uint32)  # the ink and paper that the terminal would draw with now
        numbers = range(2, max(columns, rows, 2) + 1)
        self._moves = np.array(
            [
                spelt(["", "\x1b[C", *(f"\x1b[{gap}C" for gap in numbers[:-1])]),
                spelt(f"\x1b[{row}" for row in (1, *numbers)),
                spelt(["H", *(f";{column}H" for column in numbers)]),
            ]
        )
        self._out = np.empty(columns * rows * _MOST_BYTES_A_CELL, np.uint8)

    def encode(self, console: Console) -> bytes:
        where, cells = self._tracker.changes(console)
        fg, bg, palette = cells[:, 1] & _RGB, cells[:, 2] & _RGB, self._palette
        glyphs = self._glyphs.encode(cells[:, 0])
        glyphs[fg == bg] = BLANK
        inks, papers = palette.reduce(fg, bg, glyphs == BLANK)
        screen = self._shown, self._pen, self._moves, self._columns
        colours = palette.spellings, palette.ink_tolerance, palette.paper_tolerance
        return self._out[: _send(where, glyphs, inks, papers, *screen, *colours, self._out)].tobytes()


@portable_kernel
def _send(
    where: Indexes,
    glyphs: Words,
    inks: Words,
    papers: Words,
    shown: Words,
    pen: Words,
    moves: Texts,
    columns: int,
    spellings: Texts,
    ink_tolerance: int,
    paper_tolerance: int,
    out: NDArray[np.uint8],
) -> int:
    """Write those of the changed cells that would look different. Returns how many bytes that took."""
    end, cursor, row_end = np.int64(0), 0, 0
    for each in range(len(where)):
        cell, glyph, ink, paper = where[each], glyphs[each], inks[each], papers[each]
        if not (
            glyph != shown[cell, _GLYPH]
            or _are_apart(paper, shown[cell, _PAPER], paper_tolerance)
            or (glyph != BLANK and _are_apart(ink, shown[cell, _INK], ink_tolerance))
        ):
            continue
        shown[cell, _GLYPH], shown[cell, _INK], shown[cell, _PAPER] = glyph, ink, paper
        if cell < row_end:
            end = _write(out, end, moves[_FORWARD, cell - cursor])
        else:
            row, column = cell // columns, cell % columns
            end = _write(out, _write(out, end, moves[_TO_ROW, row]), moves[_TO_COLUMN, column])
            row_end = (row + 1) * columns
        start = end
        for side, colour in ((_INK, pen[_INK] if glyph == BLANK else ink), (_PAPER, paper)):
            if colour != pen[side]:
                pen[side], end = colour, _write(out, end, _OPEN if end == start else _SEPARATE)
                for byte in range(3):
                    end = _write(out, end, spellings[side - _INK, byte, colour >> 8 * byte & 255])
        if end > start:
            end = _write(out, end, _CLOSE)
        end, cursor = _write(out, end, np.uint64(glyph)), cell + 1
    return int(end)


@bare_kernel
def _write(out: NDArray[np.uint8], end: np.int64, text: np.uint64) -> np.int64:
    rest = np.int64(text)  # no text's eighth byte is beyond ASCII, so this is not negative
    while rest:
        out[np.uint64(end)], end, rest = rest & 255, end + 1, rest >> 8
    return end


@bare_kernel
def _are_apart(first: int, second: int, tolerance: int) -> bool:
    """Whether any channel of the two differs by more than the tolerance."""
    most = np.int64(0)
    for shift in range(0, 24, 8):
        most = max(most, abs(np.int64(first >> shift & 255) - np.int64(second >> shift & 255)))
    return bool(most > tolerance)
