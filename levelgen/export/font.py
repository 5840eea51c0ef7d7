"""Glyphs to pixels."""

import numpy as np
from numpy.typing import NDArray

from levelgen.arrays import RgbArray
from levelgen.assets import FONT_CELL
from levelgen.cells import Cells
from levelgen.data.faults import printable
from levelgen.fonts import Font, bundled_font, bundled_glyph

CELL_WIDTH, CELL_HEIGHT = FONT_CELL
PAPER = 16, 15, 20
_WRITING = 220, 214, 200


def _atlas(glyphs: NDArray[np.int32], font: Font) -> tuple[NDArray[np.uint8], NDArray[np.int32]]:
    """The shapes [n, y, x, RGBA] of the distinct glyphs, and which of them each cell has."""
    used = np.bincount(glyphs.ravel()) > 0
    shapes = np.array([font.glyph(code) for code in np.flatnonzero(used).tolist()])
    return shapes, (np.cumsum(used, dtype=np.int32) - 1).take(glyphs)


def draw_glyphs(cells: Cells, font: Font | None = None) -> RgbArray:
    font = font or bundled_font()
    (rows, columns), (width, height) = cells.glyphs.shape, font.cell
    shapes, which = _atlas(cells.glyphs, font)
    if (shapes[shapes[..., 3] > 0] < 255).any():
        return np.concatenate([_blended(shapes[which[y]], cells.fg[y], cells.bg[y]) for y in range(rows)])
    # Each pixel is on or off, so it can be looked up.
    ink = (shapes[..., 3] > 0)[which].swapaxes(1, 2).reshape(rows, height, columns * width)
    colours = np.stack([cells.bg, cells.fg], axis=2).reshape(-1, 3)
    backgrounds = np.arange(0, len(colours), 2).reshape(rows, 1, columns).repeat(width, axis=2)
    return colours.take(backgrounds + ink, axis=0).reshape(rows * height, columns * width, 3)


def _blended(shapes: NDArray[np.uint8], fg: RgbArray, bg: RgbArray) -> RgbArray:
    """One row of cells."""
    shares, fg, bg = shapes / np.float32(255), fg[:, None, None], bg[:, None, None]
    return np.hstack(list((bg + (shares[..., :3] * fg - bg) * shares[..., 3:] + 0.5).astype(np.uint8)))


def draw_dots(cells: Cells) -> RgbArray:
    """One pixel a cell: its background, tinted by as much of the foreground as the glyph would show."""
    shapes, which = _atlas(cells.glyphs, bundled_font())
    share = np.minimum((shapes[..., 3] > 0).mean(axis=(1, 2), dtype=np.float32) * 1.5, 1)
    dots: RgbArray = (
        cells.bg + (cells.fg.astype(np.float32) - cells.bg) * share.take(which)[..., None]
    ).astype(np.uint8)
    return dots


def draw_label(text: str, width: int) -> RgbArray:
    """One line of text, cut to fit `width` pixels."""
    room, text = max(width // CELL_WIDTH, 1), printable(text)
    text = text[: room - 1] + "…" if len(text) > room else text.ljust(room)
    fg, bg = (np.full((1, room, 3), colour, np.uint8) for colour in (_WRITING, PAPER))
    return draw_glyphs(Cells(np.array([list(map(ord, text))], np.int32), fg, bg))


def has_glyph(char: str) -> bool:
    return bundled_glyph(ord(char)) is not None
