"""A grid of overlapping patterns, which can be laid whole or laid again in part."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from levelgen.collapse.patterns import Patterns, SampleCodes, as_sets
from levelgen.collapse.search import IMPOSSIBLE, SOLVED, settle
from levelgen.collapse.wave import BORDER, IDLE, MEMO_SLOTS, WAITING, Places, meet_demands
from levelgen.geometry import Cell, Rect
from levelgen.seeds import Rng

#: For each cell: ANY, or the row of a Mosaic's `kinds` that says which values it may have.
Demands = NDArray[np.int32]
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
        self._singles = as_sets(np.eye(len(patterns.cells), dtype=np.bool_))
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
        chosen = np.empty((area.height + 2, span), np.int64)
        wave, states = np.zeros((*chosen.shape, words), np.uint64), np.full(chosen.shape, BORDER, np.uint8)
        free = inner.within(area.grown(1))
        chosen[1:-1, 1:-1] = old = self.chosen[area.cells]
        wave[1:-1, 1:-1], states[1:-1, 1:-1] = self._singles.take(old, axis=0), WAITING
        wave[free], states[free] = patterns.everything, IDLE if patterns.seamless else WAITING
        if afresh:
            chosen[free] = -1

        flat, demands = wave.reshape(-1, words), self.demands[self.cells_of(area).cells].copy()
        stuck = meet_demands(flat, states.ravel(), span, area.height - 1, self.n, demands, self._meeting)
        outcome = IMPOSSIBLE
        if stuck < 0:
            outcome, stuck = settle(
                flat,
                patterns.neighbours,
                self._memo,
                patterns.weights,
                span,
                states.ravel(),
                chosen.ravel(),
                self.rng.fork(),
                patience,
                max(self.n, 3),
                np.empty_like(flat),
                np.empty((len(flat) + 1, words), np.uint64),
                np.zeros(4 * len(flat) + 8 * words + 1, np.int64),
            )
        where = area.x + stuck % span - 1, area.y + stuck // span - 1
        return Attempt(area, chosen[1:-1, 1:-1] if outcome == SOLVED else None, where, outcome == IMPOSSIBLE)
