"""Cells to pixels, many at a time, in the glyphs of a font."""

import numpy as np
from tcod.console import Console
from tcod.tileset import Tileset

from levelgen.fonts import Font, bundled_font
from riverdelve.consoles import OPAQUE_BLACK
from riverdelve.display.cells import CODE_POINTS, Words


class FontTiles:
    """Each glyph is made when it is first needed."""

    def __init__(self, font: Font | None = None) -> None:
        self.font = font or bundled_font()
        width, height = self.cell = self.font.cell
        self._tileset = Tileset(width, height)
        self._masks = np.zeros((1, height, width), np.uint32)
        self._slots = np.zeros(CODE_POINTS, np.uint32)  # where each mask is, or 0 until it is needed
        self._soft = np.zeros(1, np.bool_)  # whether each has pixels that are neither on nor off

    def render(self, codes: Words, fg: Words, bg: Words) -> Words:
        """The pixels of these cells, as [cell, y, x]. Only soft glyphs need blending, which is slower."""
        slots = self._slots_of(codes)
        pixels = self._masks.take(slots, axis=0)
        pixels &= (fg ^ bg)[:, None, None]
        pixels ^= bg[:, None, None]
        if (soft := self._soft[slots]).any():
            strip = Console(1, int(soft.sum()))
            cells = np.column_stack([codes, fg | OPAQUE_BLACK, bg | OPAQUE_BLACK])
            strip.rgba.view(np.uint32)[:] = cells[soft]
            pixels[soft] = self._tileset.render(strip).view(np.uint32).reshape(-1, *pixels.shape[1:])
        return pixels

    def render_over(self, codes: Words, fg: Words, below: Words) -> Words:
        """The glyphs alone, on top of other pixels."""
        slots = self._slots_of(codes)
        if not self._soft[slots].any():
            return below ^ (self._masks.take(slots, axis=0) & (below ^ fg[:, None, None]))
        glyphs = np.array([self.font.glyph(code) for code in codes.tolist()])
        tints = (fg | OPAQUE_BLACK).view(np.uint8).reshape(-1, 1, 1, 4).astype(np.uint16)
        return _laid_over(below, (glyphs * tints // 255).astype(np.uint8).view(np.uint32)[..., 0])

    def _slots_of(self, codes: Words) -> Words:
        if new := list(set(codes[self._slots[codes] == 0].tolist())):
            self._add(new)
        return self._slots.take(codes)

    def _add(self, codes: list[int]) -> None:
        glyphs = np.array([self.font.glyph(code) for code in codes])
        ink = glyphs[..., 3] > 0
        soft = (ink & (glyphs < 255).any(axis=-1)).any(axis=(1, 2))
        for index in np.flatnonzero(soft):
            self._tileset[codes[index]] = glyphs[index]
        self._slots[codes] = len(self._masks) + np.arange(len(codes))
        self._masks = np.concatenate([self._masks, ink * np.uint32(0xFFFFFFFF)])
        self._soft = np.concatenate([self._soft, soft])


def _laid_over(below: Words, above: Words) -> Words:
    """Blend by the alpha of `above`."""
    from PIL import Image

    strips = (
        Image.fromarray(words.view(np.uint8).reshape(-1, below.shape[-1], 4))
        for words in (below | OPAQUE_BLACK, np.ascontiguousarray(above))
    )
    return np.asarray(Image.alpha_composite(*strips)).view(np.uint32).reshape(below.shape)
