"""Sprites to pixels: coloured, enlarged and laid over what is there, in one pass."""

import numpy as np

from levelgen.fonts import resized
from levelgen.geometry import Mask
from levelgen.hints import arrays_are_apart, prefetch
from levelgen.jit import bare_kernel
from levelgen.view.texels import mixed
from riverdelve.display.cells import Words
from riverdelve.insets import BADGE_FG, BG, FIRST_SPRITE, GROUND, LIGHT, WASH, Atlas, Inks


class SpriteTiles:
    """An atlas, for cells that are a whole multiple of its sprites' size or smaller than it."""

    def __init__(self, atlas: Atlas, cell: tuple[int, int]) -> None:
        self._atlas, self._cell = atlas, cell
        self._shrunk = np.empty((0, 6, *cell[::-1]), np.float32)

    def draw(self, cells: Words, chosen: Mask, layer: int, pixels: Words, left: int, top: int) -> None:
        """The sprites of one layer of the chosen cells, whose corner is at (left, top) in `pixels`."""
        inks, height = self._atlas.inks, self._cell[1]
        if height < inks.shape[2]:
            if len(new := inks[len(self._shrunk) : self._atlas.count]):
                more = np.array([[resized(plane, self._cell) for plane in sprite] for sprite in new])
                self._shrunk = np.concatenate([self._shrunk, more])
            inks = self._shrunk
        shape = *inks.shape[2:], height // inks.shape[2]
        sprite = np.empty(shape[0] * shape[1], np.uint32)
        wide = np.empty(sprite.size * shape[2], np.uint32)
        _draw_layer(cells, chosen, layer, inks.reshape(-1), shape, sprite, wide, pixels, left, top)


@bare_kernel
def _draw_layer(
    cells: Words,
    chosen: Mask,
    layer: int,
    inks: Inks,
    shape: tuple[int, int, int],
    sprite: Words,
    wide: Words,
    pixels: Words,
    left: int,
    top: int,
) -> None:
    """Indexes are unsigned, so that none is checked for being negative and the loops vectorise."""
    arrays_are_apart()
    height, width, times = shape
    size, span = np.uint64(width * height), np.uint64(width * times)
    for row in range(cells.shape[0]):
        for column in range(cells.shape[1]):
            code = cells[row, column, layer]
            if code < FIRST_SPRITE or not chosen[row, column]:
                continue
            x, y = np.uint64(left + column * width * times), top + row * height * times
            for down in range(height * times):  # the pixels arrive while the sprite is being coloured
                prefetch(pixels, (y + down) * pixels.shape[1] + np.int64(x))
                prefetch(pixels, (y + down) * pixels.shape[1] + np.int64(x + span) - 1)
            fg, bg, wash = cells[row, column, layer + 1], np.uint32(0), np.uint32(0)
            light = cells[row, column, LIGHT if layer == GROUND else min(layer + 2, BADGE_FG)]
            if layer == GROUND:
                bg, wash = cells[row, column, BG], cells[row, column, WASH]
            first = np.uint64(6 * (code - FIRST_SPRITE)) * size
            for at in range(size):
                opacity = inks[first + np.uint64(5) * size + at]
                sprite[at] = np.int32(opacity * np.float32(255)) << 24
            kept = np.float32(1 - (wash >> 24) / 255)
            for channel in range(3):
                shift, fixed = 8 * channel, first + np.uint64(2 + channel) * size
                front, back = np.float32(fg >> shift & 255) * kept, np.float32(bg >> shift & 255) * kept
                lit = np.float32(light >> shift & 255) * kept
                washed = np.float32((wash >> shift & 255) * (1 - kept) + 0.5)
                for at in range(size):
                    value = inks[first + at] * front + inks[first + size + at] * back + inks[fixed + at] * lit
                    sprite[at] |= min(np.int32(value + washed), np.int32(255)) << shift
            _enlarge(sprite, times, wide)
            for down in range(height * times):
                line, start = np.uint64(y + down), np.uint64(np.uint32(down) // np.uint32(times)) * span
                for at in range(span if layer == GROUND else np.uint64(0)):
                    pixels[line, x + at] = wide[start + at]
                for at in range(np.uint64(0) if layer == GROUND else span):
                    above = wide[start + at]
                    pixels[line, x + at] = mixed(pixels[line, x + at], above, (above >> 24) + (above >> 31))


@bare_kernel
def _enlarge(sprite: Words, times: int, wide: Words) -> None:
    """Across only."""
    step = np.uint64(times)
    if times == 2:  # the usual case, with a stride that the compiler knows
        for at in range(np.uint64(len(sprite))):
            wide[at + at] = wide[at + at + np.uint64(1)] = sprite[at]
    else:
        for at in range(np.uint64(len(wide))):
            wide[at] = sprite[at // step]
