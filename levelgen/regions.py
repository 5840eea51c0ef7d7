"""The separate parts of a map."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from levelgen.geometry import Mask, as_mask
from levelgen.jit import bare_kernel, portable_kernel
from levelgen.paths.steps import exits

_UP, _LEFT = 0, 2  # bits of an exit code
_ONE = np.uint64(1)


class Regions(NamedTuple):
    """A label for each cell, and how many regions there are."""

    labels: NDArray[np.int32]  # [y, x]: 1, 2, ... in reading order, and 0 where nothing can walk
    total: int

    def sizes(self) -> NDArray[np.int64]:
        """The number of cells with each label; 0 for the label 0."""
        labels = self.labels.ravel()
        # Counting by runs is quicker: one cell at a time, each sum would wait for the last.
        ends = np.flatnonzero(np.append(labels[1:] != labels[:-1], labels.size > 0))
        sizes = np.bincount(labels.take(ends), np.diff(ends, prepend=-1), self.total + 1).astype(np.int64)
        sizes[0] = 0
        return sizes

    def meeting(self, cells: Mask) -> Mask:
        """By label: whether the region has any of `cells`. False for the label 0."""
        firsts = cells & (self.labels > 0)
        firsts[:, 1:] &= ~firsts[:, :-1] | (self.labels[:, 1:] != self.labels[:, :-1])  # one to a run will do
        met = np.zeros(self.total + 1, np.bool_)
        met[self.labels.take(np.flatnonzero(firsts))] = True
        return met

    def largest(self) -> Mask:
        """The cells of the largest region; the first of them, if several are as large."""
        mask: Mask = self.labels == (int(self.sizes().argmax()) if self.total > 1 else 1)
        return mask


def find_regions(walkable: Any, heights: NDArray[Any] | None = None) -> Regions:
    """Number the sets of cells that can be walked between, by the rule of `exits`."""
    mask = as_mask("walkable", walkable)
    cells = (mask if mask.flags.writeable else mask.copy()).view(np.uint8)  # or it would compile again
    ways = cells[:0] if heights is None else exits(mask, heights)
    height, width = mask.shape
    labels, words = np.empty(mask.shape, np.int32), np.empty((height * (width + 63 >> 6), 3), np.uint64)
    return Regions(labels, _label(cells, ways, labels, words, np.empty(mask.size + 65, np.int32)))


@portable_kernel
def _label(
    cells: NDArray[np.uint8],
    ways: NDArray[np.uint8],
    labels: NDArray[np.int32],
    words: NDArray[np.uint64],
    parents: NDArray[np.int32],
) -> int:
    """Union-find over the runs of each row, numbered from 1, in which a region's root is its first run.

    Rows are read 64 cells at a time. `words` keeps, for each such piece, the bits of its open cells, the
    bits where runs start, and the number of runs before it. `ways` is empty if the map is flat.
    """
    height, width = cells.shape
    across, runs = (width + 63) >> 6, np.uint64(0)
    parents[0] = 0
    for y in range(height):
        open_before = joined_before = np.uint64(0)
        for piece in range(across):
            word, left, right = y * across + piece, piece * 64, min(piece * 64 + 64, width)
            over = max(word - across, 0)
            here = _pack(cells, y, left, right, np.int64(255))
            if len(ways):
                starts = here & ~_pack(ways, y, left, right, 1 << _LEFT)
                joined = _pack(ways, y, left, right, 1 << _UP)
            else:
                starts = here & ~(here << _ONE | open_before)
                joined = here & words[over, 0] if y else np.uint64(0)
            words[word, 0], words[word, 1], words[word, 2] = here, starts, runs
            before, runs = runs, runs + _count(starts)
            for ahead in range(_ONE, np.uint64(65)):  # a fixed count is quicker than the exact one
                parents[before + ahead] = before + ahead
            starts_over, before_over = words[over, 1], words[over, 2]
            # Two runs are joined once, at the first cell where they meet.
            meetings = joined & (~(joined << _ONE | joined_before) | starts | starts_over)
            open_before, joined_before = here >> np.uint64(63), joined >> np.uint64(63)
            while meetings:
                so_far = meetings ^ (meetings - _ONE)
                meetings &= meetings - _ONE
                a = np.uint64(parents[before + _count(starts & so_far)])
                b = np.uint64(parents[before_over + _count(starts_over & so_far)])
                while a != b:
                    a, b = max(a, b), min(a, b)
                    above = np.uint64(parents[a])
                    parents[a] = min(above, b)
                    a = b if above == a else above
    total = 0
    for run in range(_ONE, runs + _ONE):  # each parent gives way to its run's label
        parent = np.uint64(parents[run])
        total += parent == run
        parents[run] = total if parent == run else parents[parent]
    _paint(cells, words, parents, labels)
    return total


@bare_kernel
def _paint(
    cells: NDArray[np.uint8], words: NDArray[np.uint64], names: NDArray[np.int32], labels: NDArray[np.int32]
) -> None:
    """Give each cell its run's label. A piece whose runs all have one label is filled in a single stroke."""
    height, width = cells.shape
    word = 0
    for y in range(height):
        for first in range(0, width, 64):
            here, starts, run = words[word, 0], words[word, 1], words[word, 2]
            left, right = np.uint64(first), np.uint64(min(first + 64, width))
            last, word = run + _count(starts), word + 1
            name, other = names[last], run + _ONE - (here & ~starts & _ONE)
            while other < last and names[other] == name:
                other += _ONE
            if other < last:
                for x in range(left, right):
                    run += starts & _ONE
                    starts >>= _ONE
                    labels[y, x] = names[run] * (cells[y, x] > 0)
            else:
                for x in range(left, right):
                    labels[y, x] = name if cells[y, x] else 0


@bare_kernel
def _pack(grid: NDArray[np.uint8], y: int, left: int, right: int, flags: Any) -> Any:
    """A bit for each of up to 64 cells of a row: whether it has any of `flags`."""
    bits = np.uint64(0)
    for bit in range(right - left):
        bits |= np.uint64(grid[np.uint64(y), np.uint64(left + bit)] & flags > 0) << np.uint64(bit)
    return bits


@bare_kernel
def _count(bits: Any) -> Any:
    """The number of set bits. The compiler knows this pattern, and makes one instruction of it."""
    bits -= bits >> _ONE & np.uint64(0x5555555555555555)
    bits = (bits & np.uint64(0x3333333333333333)) + (bits >> np.uint64(2) & np.uint64(0x3333333333333333))
    bits = bits + (bits >> np.uint64(4)) & np.uint64(0x0F0F0F0F0F0F0F0F)
    return bits * np.uint64(0x0101010101010101) >> np.uint64(56)
