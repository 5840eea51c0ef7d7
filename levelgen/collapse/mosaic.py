"""A grid of overlapping patterns, which can be laid whole or laid again in part."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from levelgen.collapse.patterns import Patterns, SampleCodes, as_sets
from levelgen.collapse.search import IMPOSSIBLE, SOLVED, settle
from levelgen.collapse.wave import IDLE, MEMO_SLOTS, WAITING, Demands, Places, meet_demands, open_wave
from levelgen.geometry import Cell, Rect
from levelgen.seeds import Rng

#: The demand of a cell that may have any value.
ANY = 0


class Attempt(NamedTuple):
    """The patterns for the places of `area`, or where none could be found."""

    area: Rect
    chosen: Places | None
    stuck: Cell
    is_impossible: bool


class Mosaic:
    """A place is the top left cell of a pattern, so the last n - 1 rows and columns of cells are none."""

    def __init__(self, patterns: Patterns, kinds: NDArray[np.bool_], demands: Demands, rng: Rng) -> None:
        """`kinds[k, value]` is whether a cell with the demand k may have the value."""
        self.patterns, self.demands, self.rng = patterns, demands, rng
        self.n = n = patterns.cells.shape[1]
        height, width = demands.shape
        self.bounds = Rect(0, 0, width, height)
        self.places = Rect(0, 0, max(width - n + 1, 1), max(height - n + 1, 1))
        self.chosen = np.full((self.places.height, self.places.width), -1, np.int64)
        self._meeting = as_sets(kinds[:, patterns.cells.reshape(-1, n * n).T])  # [demand, offset, word]
        self._memo = np.zeros((MEMO_SLOTS, 5, len(patterns.everything)), np.uint64)
        # Each cell is read from one place, at one offset in that place's pattern.
        y, x = np.ogrid[:height, :width]
        self._rows = np.minimum(y, self.places.height - 1)
        self._columns = np.minimum(x, self.places.width - 1)
        self._offsets = (y - self._rows) * n + x - self._columns

    def cells_of(self, area: Rect) -> Rect:
        """The cells that are read from the places of `area`."""
        x, y, width, height = area
        return Rect(
            x,
            y,
            self.bounds.width - x if x + width == self.places.width else width,
            self.bounds.height - y if y + height == self.places.height else height,
        )

    def values(self, area: Rect, chosen: Places) -> SampleCodes:
        """The cells of `area`, if its places had the patterns `chosen`."""
        rows, columns = self.cells_of(area).cells
        owners = chosen[self._rows[rows] - area.y, self._columns[:, columns] - area.x]
        values: SampleCodes = self.patterns.cells.take(owners * self.n**2 + self._offsets[rows, columns])
        return values

    def attempt(self, inner: Rect, patience: int, *, afresh: bool = True) -> Attempt:
        """Find patterns for the places of `inner` that meet the demands and fit those round it.

        Unless `afresh`, a place keeps its pattern if it can. The mosaic itself does not change.
        """
        inner, patterns = inner.overlap(self.places), self.patterns
        area = inner.grown(1).overlap(self.places)
        span, words = area.width + 2, len(patterns.everything)
        size = span * (area.height + 2)
        wave = np.zeros((size, words), np.uint64)
        states, chosen = np.empty(size, np.uint8), np.empty(size, np.int64)
        free_state, cells = IDLE if patterns.seamless else WAITING, self.cells_of(area)[:]
        open_wave(
            wave, states, chosen, self.chosen, area[:], inner[:], patterns.everything, free_state, afresh
        )
        stuck = meet_demands(wave, states, span, area.height - 1, self.n, cells, self.demands, self._meeting)
        outcome = IMPOSSIBLE
        if stuck < 0:
            outcome, stuck = settle(
                wave,
                patterns.neighbours,
                self._memo,
                patterns.weights,
                span,
                states,
                chosen,
                self.rng.fork(),
                patience,
                max(self.n, 3),
                np.empty_like(wave),
                np.empty((size + 1, words), np.uint64),
                np.zeros(4 * size + 8 * words + 1, np.int64),
            )
        where = area.x + stuck % span - 1, area.y + stuck // span - 1
        found = chosen.reshape(-1, span)[1:-1, 1:-1] if outcome == SOLVED else None
        return Attempt(area, found, where, outcome == IMPOSSIBLE)
