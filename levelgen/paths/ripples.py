"""Short distances where every step costs 1: a whole ring of cells at a time, in vector instructions."""

import numpy as np
from numpy.typing import NDArray

from levelgen.jit import bare_kernel, hurry
from levelgen.paths.flood import UNREACHED, Distances
from levelgen.paths.steps import Exits, bordered

_DRY = 255

_Bytes = NDArray[np.uint8]


def suits_ripples(size: int, limit: float) -> bool:
    """Each ring is a pass over the whole map, so a queue of cells is quicker for many, or for a large one.

    It is also the only way that plain Python can afford.
    """
    return limit <= 64 and size <= 8 * limit**2 and not hurry.is_set()


def ripple(ways: Exits, found: Distances, rings: int) -> None:
    """Spread out from the cells of `found` that are 0."""
    padded = bordered(ways, np.uint8).ravel()
    steps, ring, next_ring = np.zeros((3, padded.size), np.uint8)
    _ripple(padded, steps, ring, next_ring, found, rings)


@bare_kernel
def _ripple(
    ways: Exits, steps: _Bytes, ring: _Bytes, next_ring: _Bytes, found: Distances, rings: int
) -> None:
    """A ring holds the exits of its cells, and 0 elsewhere. The border has none, so a ripple ends there."""
    (height, width), one = found.shape, np.uint64(1)
    row = np.uint64(width + 2)
    for y in range(np.uint64(height)):
        for x in range(np.uint64(width)):
            cell, is_goal = (y + one) * row + x + one, found[y, x] == 0
            steps[cell], ring[cell] = 0 if is_goal else _DRY, ways[cell] * is_goal
    for distance in range(1, rings + 1):
        for at in range(row + one, np.uint64(len(ways) - width - 3)):
            up, down = at - row, at + row
            straight = ring[down] & 1 | ring[up] & 2 | ring[at + one] & 4 | ring[at - one] & 8
            slanting = (
                ring[down + one] & 16 | ring[down - one] & 32 | ring[up + one] & 64 | ring[up - one] & 128
            )
            before, exits = steps[at], ways[at]
            is_new = (np.uint8(straight | slanting) != 0) & (before == _DRY)
            steps[at] = np.uint8(distance) if is_new else before
            next_ring[at] = exits if is_new else np.uint8(0)
        ring, next_ring = next_ring, ring
    for y in range(np.uint64(height)):
        for x in range(np.uint64(width)):
            taken = steps[(y + one) * row + x + one]
            found[y, x] = UNREACHED if taken == _DRY else taken
