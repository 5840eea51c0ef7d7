"""Which steps a search need try from a cell, given the step that led there.

A step is left out if the cell before could reach the same place for less. Among ways that cost the same, the
one whose last step is first in DIRECTIONS is kept, so one of them always survives. On open ground of one
price this leaves one step in place of eight after a straight step, and three after a diagonal one.
"""

from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from levelgen.geometry import DIRECTIONS, Cell, Mask
from levelgen.jit import portable_kernel
from levelgen.paths.steps import DX, DY, Exits, steps_from

#: The row of a table for the start, which no step led to.
AT_START = 8
#: A bit of a cell's code, above its neighbours', and the number of codes.
UNEVEN, CODES = 256, 512


@lru_cache(maxsize=64)
def onward_steps(diagonal: float | None, detours: int, sloped: bool) -> NDArray[np.uint8]:
    """A flattened table of exits, by the step that led to a cell and by the cell's code.

    A code's low byte says which neighbours are open or, if the map is `sloped`, is the cell's exits.
    """
    return np.hstack([_table(diagonal, detours, even, sloped) for even in (True, False)]).ravel()


def with_unevenness(codes: Exits, prices: NDArray[Any]) -> NDArray[np.uint16]:
    """Bordered codes, with UNEVEN added wherever an open neighbour has another price."""
    marked = codes.astype(np.uint16)
    _mark_uneven(prices.ravel(), prices.shape[1], marked.ravel())
    return marked


@portable_kernel
def _mark_uneven(prices: NDArray[Any], width: int, codes: NDArray[np.uint16]) -> None:
    for index in range(len(codes) - 2 * width - 2):
        at, uneven = np.uint64(index) + np.uint64(width + 1), False
        for bit in range(8):
            other = prices[at + np.uint64(DY[bit] * width + DX[bit])]
            uneven |= (other != 0) & (other != prices[at])
        codes[at] |= UNEVEN * uneven


def _table(diagonal: float | None, detours: int, even: bool, sloped: bool) -> NDArray[np.uint8]:
    codes = np.arange(256, dtype=np.uint8)
    allowed = 0b1111 if diagonal is None else 0b11111111
    if sloped:
        backs = [1 << DIRECTIONS.index((-dx, -dy)) for dx, dy in DIRECTIONS]
        return np.stack([codes & (allowed & ~back) for back in (*backs, 0)])
    # Every 3×3 block, each with a border of its own.
    blocks = np.zeros((256, 5, 5), np.uint8)
    blocks[:, 2, 2] = 1
    for bit, (dx, dy) in enumerate(DIRECTIONS):
        blocks[:, 2 + dy, 2 + dx] = codes >> bit & 1
    ways = steps_from(blocks.reshape(-1, 5), None, detours, True).reshape(blocks.shape) & allowed
    lengths = [1.0] * 4 + [diagonal or 1.0] * 4

    def step(start: Cell, end: Cell) -> tuple[int, Mask] | None:
        if (move := (end[0] - start[0], end[1] - start[1])) not in DIRECTIONS:
            return None
        bit = DIRECTIONS.index(move)
        return bit, ways[:, 2 + start[1], 2 + start[0]] >> bit & 1 > 0

    table = np.tile(ways[:, 2, 2], (AT_START + 1, 1))
    for came, (dx, dy) in enumerate(DIRECTIONS):
        before = (-dx, -dy)
        for bit, end in enumerate(DIRECTIONS):
            needless = np.full(256, end == before)
            ours = (lengths[came] + lengths[bit], bit)
            if direct := step(before, end):
                length = lengths[direct[0]]
                if (length, direct[0]) < ours if even else length <= lengths[bit]:
                    needless |= direct[1]
            for middle in DIRECTIONS if even else ():
                first, second = step(before, middle), step(middle, end)
                if first and second and (lengths[first[0]] + lengths[second[0]], second[0]) < ours:
                    needless |= first[1] & second[1]
            table[came, needless] &= 255 - (1 << bit)
    return table
