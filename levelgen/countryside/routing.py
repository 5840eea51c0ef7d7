"""Cheapest ways across a map of costs, for roads, lanes and trails."""

import numpy as np
from numpy.typing import NDArray

from levelgen.geometry import DIRECTIONS, Cell
from levelgen.jit import kernel

BARRED = 2**20  # a cost so high that a way takes such a cell only if it must

CellRows = NDArray[np.int64]  # [n, 2] of (x, y)
Numbers = NDArray[np.int64]


class Ways:
    """The cheapest way from every cell to `goal`. Costs are whole numbers, at least 1."""

    def __init__(self, costs: NDArray[np.integer], goal: Cell, *, diagonal: bool = False) -> None:
        self._width: int = costs.shape[1] + 2
        rimmed = np.zeros((costs.shape[0] + 2, self._width), np.int64)
        rimmed[1:-1, 1:-1] = costs
        self._next = np.full(rimmed.size, -1)
        steps = np.array([dy * self._width + dx for dx, dy in DIRECTIONS[: 8 if diagonal else 4]])
        # The rim's total is 0 and cannot be bettered, so the search never leaves the map.
        totals = (rimmed.ravel() > 0) * 2**60
        queue, queued = np.empty(1 << rimmed.size.bit_length(), np.int64), np.zeros(rimmed.size, np.bool_)
        _search(rimmed.ravel(), steps, self._index(goal), totals, self._next, queue, queued)

    def _index(self, cell: Cell) -> int:
        return (cell[1] + 1) * self._width + cell[0] + 1

    def starting_at(self, start: Cell) -> CellRows:
        """Both ends are included."""
        way = [self._index(start)]
        while (step := self._next.item(way[-1])) >= 0:
            way.append(step)
        rows, columns = np.divmod(way, self._width)
        return np.column_stack([columns - 1, rows - 1])


@kernel
def _search(
    costs: Numbers,
    steps: Numbers,
    goal: int,
    totals: Numbers,
    after: Numbers,
    queue: Numbers,
    queued: NDArray[np.bool_],
) -> None:
    """A cell whose total falls goes back on the queue. On open country that is quicker than a heap."""
    head, tail, wrap = 0, 1, len(queue) - 1
    queue[0], totals[goal] = goal, 0
    while head < tail:
        cell = queue[head & wrap]
        head += 1
        queued[cell] = False
        for step in range(len(steps)):
            beside = cell + steps[step]
            total = totals[cell] + costs[beside] * (5 if step < 4 else 7)  # 7 / 5 is nearly √2
            if total < totals[beside]:
                totals[beside], after[beside] = total, cell
                queue[tail & wrap] = beside
                tail += not queued[beside]
                queued[beside] = True


def smoothed(way: CellRows, scale: int) -> CellRows:
    """A way between coarse cells, as a curve of 4-connected tiles between the same two centres."""
    points = (way * scale + scale // 2).astype(np.float64)
    for _ in range(3):
        points[1:-1] = (points[:-2] + 2 * points[1:-1] + points[2:]) / 4
    shares = np.arange(scale)[:, None] / scale
    between = points[:-1, None] + shares * (points[1:] - points[:-1])[:, None]
    tiles = np.floor(np.vstack([between.reshape(-1, 2), points[-1:]]) + 0.5).astype(np.int64)
    corners = np.column_stack([tiles[1:, 0], tiles[:-1, 1]])
    return np.vstack([tiles, corners])


def centre_line(road: CellRows) -> CellRows:
    """The tiles of a `smoothed` way in order, without the corners that make it 4-connected."""
    return road[: (len(road) + 1) // 2]
