"""xterm's 256 colours, matched in Björn Ottosson's Oklab, where distance follows what the eye sees."""

from itertools import product

import numpy as np
from numpy.typing import NDArray

from levelgen.arrays import Floats
from levelgen.geometry import Mask
from riverdelve.display.cells import Words
from riverdelve.display.terminal.palettes import ColourMode, channels

_FIRST = 16  # those before it change with the user's theme
_CUBE = product((0, 95, 135, 175, 215, 255), repeat=3)
COLOURS = np.array([*_CUBE, *((grey,) * 3 for grey in range(8, 248, 10))])

_LEAST_CONTRAST = 0.06  # in lightness, from 0 to 1, between a glyph and its background

_TO_CONES = np.array([[0.4122, 0.5363, 0.0514], [0.2119, 0.6807, 0.1074], [0.0883, 0.2817, 0.6300]], "f4")
_TO_LAB = np.array([[0.2105, 0.7936, -0.0041], [1.9780, -2.4286, 0.4506], [0.0259, 0.7828, -0.8087]], "f4")
_LINEAR = ((np.arange(256, dtype=np.float32) / 255 + 0.055) / 1.055) ** 2.4


def _oklab(rgb: NDArray[np.integer]) -> Floats:
    cones = np.cbrt(np.einsum("ij,jn->in", _TO_CONES, _LINEAR[rgb]))
    lab: Floats = np.einsum("ij,jn->ni", _TO_LAB, cones)
    return lab


class Xterm256(ColourMode):
    def __init__(self) -> None:
        numbers = range(_FIRST, 256)
        super().__init__((f"38;5;{n}" for n in numbers), (f"48;5;{n}" for n in numbers))
        self._lab = _oklab(COLOURS.T)
        lightness = self._lab[:, 0]
        self._too_close = abs(lightness[:, None] - lightness) < _LEAST_CONTRAST
        self._matches = np.zeros(1 << 18, np.uint8)  # by six bits a channel: 1 + the index, or 0 until needed
        self._rescues = np.zeros((2, len(COLOURS), len(COLOURS)), np.uint8)  # likewise

    def reduce(self, fg: Words, bg: Words, blank: Mask) -> tuple[Words, Words]:
        ink, paper = self._nearest(fg), self._nearest(bg)
        faint = np.flatnonzero(self._too_close.take(ink * len(COLOURS) + paper) & ~blank)
        if len(faint):
            lighter = channels(fg[faint]).sum(axis=0) >= channels(bg[faint]).sum(axis=0)
            ink[faint] = self._standing_out(lighter.astype(np.uint32), ink[faint], paper[faint])
        return ink, paper

    def _nearest(self, colours: Words) -> Words:
        keys = (colours >> 2 & 0x3F) | (colours >> 4 & 0xFC0) | (colours >> 6 & 0x3F000)
        matches = self._matches.take(keys)
        if not matches.all():
            new, first = np.unique(keys[matches == 0], return_index=True)
            rgb = channels(colours[matches == 0][first]) & 0xFC | 1  # the same for all that share a key
            self._matches[new] = self._distances(_oklab(rgb)).argmin(axis=1) + 1
            matches = self._matches.take(keys)
        return matches.astype(np.uint32) - 1

    def _standing_out(self, lighter: Words, ink: Words, paper: Words) -> Words:
        """The nearest inks that show on these papers, if possible on the side where the glyph was."""
        new = self._rescues[lighter, ink, paper] == 0
        for side, i, p in set(
            zip(lighter[new].tolist(), ink[new].tolist(), paper[new].tolist(), strict=True)
        ):
            wrong_side = (self._lab[:, 0] > self._lab[p, 0]) != side
            cost = self._distances(self._lab[i : i + 1])[0] + wrong_side + 9 * self._too_close[p]
            self._rescues[side, i, p] = cost.argmin() + 1
        return self._rescues[lighter, ink, paper].astype(np.uint32) - 1

    def _distances(self, lab: Floats) -> Floats:
        light, red, yellow = ((lab[:, axis, None] - self._lab[:, axis]) ** 2 for axis in range(3))
        gain = np.hypot(self._lab[:, 1], self._lab[:, 2]) - np.hypot(lab[:, 1], lab[:, 2])[:, None]
        hue = red + yellow - gain**2
        # A wrong hue, or more colour than was asked for, would speckle an evenly lit floor.
        distances: Floats = light + 3 * hue + gain**2 + 0.5 * np.maximum(gain, 0) ** 2
        return distances
