"""The colours that each kind of terminal has. "Ink" is a foreground in its terms, "paper" a background."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from levelgen.geometry import Mask
from riverdelve.display.cells import Words

_MUCH_BRIGHTER = 48  # of 255: a background so far above its glyph is a cursor or a selection


def spelt(texts: Iterable[str]) -> NDArray[np.uint64]:
    """Each text, of up to eight bytes, as one number whose lowest byte is its first."""
    return np.array(list(texts), "S8").view("<u8")


def channels(colours: Words) -> NDArray[np.int16]:
    """Three rows: red, green and blue."""
    return np.ascontiguousarray(colours).view(np.uint8).reshape(-1, 4).T[:3].astype(np.int16, order="C")


class ColourMode:
    """A terminal whose inks and papers are small numbers, each with its own SGR parameters."""

    ink_tolerance = paper_tolerance = 0  # a change in a channel too small to be worth sending

    def __init__(self, inks: Iterable[str], papers: Iterable[str], further: Iterable[str] = ()) -> None:
        #: [ink or paper, byte of it, value]. The parameters are the texts for its three bytes, in turn.
        self.spellings = np.zeros((2, 3, 256), np.uint64)
        for part, texts in (
            (self.spellings[0, 0], spelt(inks)),
            (self.spellings[1, 0], spelt(papers)),
            (self.spellings[:, 1:], spelt(further)),
        ):
            part[..., : len(texts)] = texts

    def reduce(self, fg: Words, bg: Words, blank: Mask) -> tuple[Words, Words]:
        """The ink and the paper for each cell."""
        raise NotImplementedError


class TrueColour(ColourMode):
    ink_tolerance, paper_tolerance = 12, 3

    def __init__(self) -> None:
        super().__init__(*([f"{start};{value}" for value in range(256)] for start in ("38;2", "48;2", "")))

    def reduce(self, fg: Words, bg: Words, blank: Mask) -> tuple[Words, Words]:
        return fg, bg


class SixteenColours(ColourMode):
    """Sixteen inks on eight papers. The nearest colour would mostly be black, so hue decides."""

    _BLACK, _BLUE, _GREY, _BRIGHT = 0, 4, 7, 8

    def __init__(self) -> None:
        super().__init__(map(str, [*range(30, 38), *range(90, 98)]), map(str, range(40, 48)))

    def reduce(self, fg: Words, bg: Words, blank: Mask) -> tuple[Words, Words]:
        # Papers are garish, so only a strong colour or a highlight earns one: lit stone is not lava.
        ink, ink_value = self._hue_and_value(fg, least_saturation=0.5)
        paper, paper_value = self._hue_and_value(bg, least_saturation=0.68)
        highlighted = ~blank & (paper_value > ink_value + _MUCH_BRIGHTER)
        paper[(paper_value < np.where(paper == self._GREY, 160, 90)) & ~highlighted] = self._BLACK
        dim = (ink_value < 110) & ((ink == self._GREY) | (ink_value < 70))
        bright = (ink_value > 200) | (ink == self._BLUE) | (ink == paper)
        ink = np.where(dim, self._BRIGHT, ink + self._BRIGHT * bright).astype(np.uint32)
        ink[(paper != self._BLACK) & (ink_value < paper_value)] = self._BLACK
        return ink, paper

    def _hue_and_value(self, colours: Words, least_saturation: float) -> tuple[Words, NDArray[np.int16]]:
        rgb = channels(colours)
        high, low = rgb.max(axis=0), rgb.min(axis=0)
        red, green, blue = 5 * rgb > 2 * high + 3 * low
        hue = np.where(high - low <= least_saturation * high, self._GREY, red + 2 * green + 4 * blue)
        return hue.astype(np.uint32), high


class NoColour(ColourMode):
    """The terminal's own two colours: faint for a dim glyph, reversed for a bright background."""

    def __init__(self) -> None:
        super().__init__(["22", "2"], ["27", "7"])

    def reduce(self, fg: Words, bg: Words, blank: Mask) -> tuple[Words, Words]:
        glyph, ground = channels(fg), channels(bg)
        glyph_light, ground_light = _lightness(glyph), _lightness(ground)
        reverse = (ground_light > glyph_light + _MUCH_BRIGHTER) | (blank & (ground_light > 128))
        faint = (glyph.max(axis=0) < 100) & ~reverse
        return faint.astype(np.uint32), reverse.astype(np.uint32)


def _lightness(rgb: NDArray[np.int16]) -> NDArray[np.int16]:
    lightness: NDArray[np.int16] = (3 * rgb[0] + 6 * rgb[1] + rgb[2]) // 10
    return lightness
