"""Turns a console into the few bytes that bring the terminal up to date.

Each cell to send is a row of four-byte words: a cursor move, its colours and its glyph. What a cell
does not need is left as zero bytes, and these are deleted from the whole frame in one pass.
"""

import numpy as np
from tcod.console import Console

from levelgen.geometry import Mask
from riverdelve.display.cells import ChangeTracker, Indexes, Words
from riverdelve.display.terminal.glyphs import BLANK, GlyphTable
from riverdelve.display.terminal.palettes import ColourMode, words

_RGB = np.uint32(0xFFFFFF)
_UNKNOWN = 0xFF000000  # far from every ink and paper
_OPEN, _SEPARATE, _CLOSE = words(["\x1b[", ";", "m"], 1).ravel()


class FrameEncoder:
    """For one screen, whose contents are unknown at first."""

    def __init__(self, columns: int, rows: int, palette: ColourMode, glyphs: GlyphTable) -> None:
        self._columns, self._palette, self._glyphs = columns, palette, glyphs
        self._tracker = ChangeTracker(columns, rows)
        self._shown = np.zeros((3, columns * rows), np.uint32)  # glyph, ink and paper
        self._ink = self._paper = _UNKNOWN  # what the terminal would draw with now
        # Forward by each gap, and then to each cell.
        forward = ["", "\x1b[C", *(f"\x1b[{gap}C" for gap in range(2, columns))][:columns]
        to_row = words((f"\x1b[{y + 1}" for y in range(rows)), 2)
        to_column = words(["H", *(f";{x + 1}H" for x in range(1, columns))], 2)
        to_cell = np.hstack([to_row.repeat(columns, axis=0), np.tile(to_column, (rows, 1))])
        self._moves = np.vstack([words(forward, 4), to_cell])

    def encode(self, console: Console) -> bytes:
        where, cells = self._tracker.changes(console)
        fg, bg = cells[:, 1] & _RGB, cells[:, 2] & _RGB
        glyph = self._glyphs.encode(cells[:, 0])
        glyph[fg == bg] = BLANK
        ink, paper = self._palette.reduce(fg, bg, glyph == BLANK)
        send = self._looks_different(where, glyph, ink, paper).nonzero()[0]
        if not len(send):
            return b""
        where, glyph, ink, paper = where[send], glyph[send], ink[send], paper[send]
        for shown, now in zip(self._shown, (glyph, ink, paper), strict=True):
            shown[where] = now
        out = np.zeros((len(where), 8 + 2 * self._palette.width), np.uint32)
        _put_rows(out[:, :4], slice(None), self._moves_to(where))
        self._write_colours(out[:, 4:-1], ink, paper, glyph != BLANK)
        out[:, -1] = glyph
        return out.tobytes().translate(None, b"\0")

    def _looks_different(self, where: Indexes, glyph: Words, ink: Words, paper: Words) -> Mask:
        shown_glyph, shown_ink, shown_paper = self._shown.take(where, axis=1)
        new_ink = _apart(ink, shown_ink, self._palette.ink_tolerance) & (glyph != BLANK)
        new_paper = _apart(paper, shown_paper, self._palette.paper_tolerance)
        different: Mask = (glyph != shown_glyph) | new_ink | new_paper
        return different

    def _moves_to(self, where: Indexes) -> Words:
        moves, rows = where + self._columns, where // self._columns
        np.putmask(moves[1:], rows[1:] == rows[:-1], where[1:] - where[:-1] - 1)
        return self._moves.take(moves, axis=0)

    def _write_colours(self, out: Words, ink: Words, paper: Words, inked: Mask) -> None:
        new_ink, new_paper = np.zeros_like(inked), _changes(paper, self._paper)
        self._paper = int(paper[-1])
        if len(inks := ink[inked]):
            new_ink[inked] = _changes(inks, self._ink)
            self._ink = int(inks[-1])
        width, either = self._palette.width, new_ink | new_paper
        out[:, 0] = _OPEN * either
        _put_rows(out[:, 1 : 1 + width], new_ink, self._palette.ink_parameters(ink[new_ink]))
        out[:, 1 + width] = _SEPARATE * (new_ink & new_paper)
        _put_rows(out[:, 2 + width : -1], new_paper, self._palette.paper_parameters(paper[new_paper]))
        out[:, -1] = _CLOSE * either


def _put_rows(out: Words, where: Mask | slice, rows: Words) -> None:
    """`out[where] = rows`, but faster for moving each row as one item."""
    row = f"V{4 * out.shape[1]}"
    out.view(row)[:, 0][where] = rows.view(row)[:, 0]


def _changes(values: Words, before: int) -> Mask:
    """Where each value differs from the one before it."""
    changes = np.empty(len(values), np.bool_)
    changes[0], changes[1:] = values[0] != before, values[1:] != values[:-1]
    return changes


def _apart(first: Words, second: Words, tolerance: int) -> Mask:
    """Where any byte of the two differs by more than the tolerance."""
    a, b = first.view(np.uint8), second.view(np.uint8)
    apart: Mask = (np.maximum(a, b) - np.minimum(a, b) > tolerance).view(np.uint32) != 0
    return apart
