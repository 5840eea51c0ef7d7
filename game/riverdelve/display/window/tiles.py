"""Cells to pixels, many at a time, in the glyphs of a font."""

import numpy as np
from tcod.console import Console
from tcod.tileset import Tileset

from levelgen.fonts import Font, bundled_font
from levelgen.geometry import Mask, Rect
from levelgen.jit import bare_kernel, hurry
from riverdelve.consoles import OPAQUE_BLACK
from riverdelve.display.cells import CODE_POINTS, Indexes, Words

_UNMADE, _SOFT = 0, 1  # slots that stand for no mask


class FontTiles:
    """Each glyph is made when it is first needed.

    One whose pixels are all on or off is stencilled by a kernel. The rest are blended, which is slower, but
    needs nothing compiled.
    """

    def __init__(self, font: Font | None = None) -> None:
        self.font = font or bundled_font()
        width, height = self.cell = self.font.cell
        self._tileset = Tileset(width, height)
        self._masks = np.zeros((_SOFT + 1, height, width), np.bool_)
        self._slots = np.zeros(CODE_POINTS, np.uint32)  # where each code point's mask is

    def draw(self, cells: Words, where: Indexes, pixels: Words, box: Rect, *, over: bool = False) -> None:
        """Rows of (code point, fg, bg), at flat indexes among the cells that fill `box` in `pixels`.

        With `over`, it draws the glyphs alone, on top of what is there.
        """
        (width, height), left_out = self.cell, np.ones(len(cells), np.bool_)
        place = box.x, box.y, box.width // width
        remaining = len(cells)
        if not hurry.is_set():
            remaining = _stencil(cells, where, self._slots, self._masks, pixels, *place, over, left_out)
        if not remaining:
            return
        cells, which = cells[left_out], np.divmod(where[left_out], place[2])
        cells[:, 1:] |= OPAQUE_BLACK
        self._make(np.minimum(cells[:, 0], CODE_POINTS - 1, out=cells[:, 0]))
        tiles = pixels[box.cells].reshape(-1, height, place[2], width).swapaxes(1, 2)
        tiles[which] = self._blended_over(cells, tiles[which]) if over else self._blended(cells)

    def _blended(self, cells: Words) -> Words:
        strip = Console(1, len(cells))
        strip.rgba.view(np.uint32)[:] = cells
        return self._tileset.render(strip).view(np.uint32).reshape(-1, *self.cell[::-1])

    def _blended_over(self, cells: Words, below: Words) -> Words:
        glyphs = np.array([self.font.glyph(code) for code in cells[:, 0].tolist()])
        tints = cells[:, 1].copy().view(np.uint8).reshape(-1, 1, 1, 4).astype(np.uint16)
        return _laid_over(below, (glyphs * tints // 255).astype(np.uint8).view(np.uint32)[..., 0])

    def _make(self, codes: Words) -> None:
        if not (new := list(set(codes[self._slots[codes] == _UNMADE].tolist()))):
            return
        glyphs = np.array([self.font.glyph(code) for code in new])
        for code, glyph in zip(new, glyphs, strict=True):
            self._tileset[code] = glyph
        ink = glyphs[..., 3] > 0
        soft = (ink & (glyphs < 255).any(axis=-1)).any(axis=(1, 2))
        self._slots[new] = np.where(soft, _SOFT, len(self._masks) + np.arange(len(new)))
        self._masks = np.concatenate([self._masks, ink])


@bare_kernel
def _stencil(
    cells: Words,
    where: Indexes,
    slots: Words,
    masks: Mask,
    pixels: Words,
    left: int,
    top: int,
    columns: int,
    over: bool,
    left_out: Mask,
) -> int:
    """Draw the cells that have a mask, and take them out of `left_out`. Returns how many are left in it."""
    (_, height, width), count = masks.shape, len(cells)
    for each in range(len(cells)):
        slot, fg, bg = slots[min(cells[each, 0], CODE_POINTS - 1)], cells[each, 1], cells[each, 2]
        if slot <= _SOFT:
            continue
        left_out[each], count = False, count - 1
        x = np.uint64(left + where[each] % columns * width)
        y = np.uint64(top + where[each] // columns * height)
        for down in range(np.uint64(height)):
            for across in range(np.uint64(width)):
                below = pixels[y + down, x + across] if over else bg
                pixels[y + down, x + across] = fg if masks[slot, down, across] else below
    return count


def _laid_over(below: Words, above: Words) -> Words:
    """Blend by the alpha of `above`."""
    from PIL import Image

    strips = (
        Image.fromarray(words.view(np.uint8).reshape(-1, below.shape[-1], 4))
        for words in (below | OPAQUE_BLACK, np.ascontiguousarray(above))
    )
    return np.asarray(Image.alpha_composite(*strips)).view(np.uint32).reshape(below.shape)
