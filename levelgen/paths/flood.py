"""Dijkstra's algorithm over a whole map, and the walk back down what it leaves."""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from levelgen.geometry import DIRECTIONS, Cell
from levelgen.hints import prefetch
from levelgen.jit import portable_kernel
from levelgen.paths.costs import read_costs
from levelgen.paths.heap import Items, Keys, heap_drop, heap_push
from levelgen.paths.steps import DX, DY, FIRST_STEP, Exits, as_ways, without

#: The distance of a cell from which there is no way to a goal.
UNREACHED = 2**31 - 1

#: int32, or float64 where a cost or a goal's weight has a fraction.
Distances = NDArray[Any]


class PricedWays(NamedTuple):
    """Checked ways and prices. No way leads into, out of or between blocked cells."""

    ways: Exits
    prices: NDArray[Any]  # int32 if they are whole and fit, or else float64; with no strides if all are 1
    lowest: float

    @classmethod
    def of(cls, ways: Any, costs: Any) -> "PricedWays":
        """From a caller's arguments, which are copied."""
        ways = as_ways(ways)
        if costs is None:
            return cls(ways, np.ndarray(ways.shape, np.int32, np.ones(1, np.int32), strides=(0, 0)), 1.0)
        read = read_costs("costs", costs, ways.shape)
        dtype = np.int32 if read.highest < UNREACHED and read.are_whole() else np.float64
        return cls(without(ways, read.prices == 0), np.array(read.prices, dtype, order="C"), read.lowest)

    def unreached(self) -> Distances:
        """A map on which nothing has been found yet."""
        found = np.empty(self.ways.shape, self.prices.dtype)
        found.fill(UNREACHED)
        return found

    def flood(self, found: Distances, limit: float | None) -> None:
        """Spread out from the cells of `found` that have a value, as far as the value `limit`."""
        size, reach = found.size, UNREACHED - 1 if limit is None else min(limit, UNREACHED - 1)
        queues = np.empty(3 * size + 2, np.int32)
        prices = self.prices if any(self.prices.strides) else self.prices[:1, :1]
        flat = self.ways.ravel(), prices.ravel(), found.ravel()
        cut = _flood(*flat, found.shape[1], self.lowest, float(reach), queues, np.empty(2 * size + 1))
        if cut and (limit is None or limit >= UNREACHED):
            raise ValueError(
                f"costs are too high: a walk adds up to {UNREACHED:,} or more. "
                "Block cells with 0, scale the costs down, or give a lower limit"
            )

    def descend(self, found: Distances, x: int, y: int, exact: bool = True) -> list[Cell]:
        """Cheapest steps downhill, the first of DIRECTIONS among equals, for as long as there are any.

        If `exact`, a step must also account for the whole drop, as it does everywhere but at a goal.
        """
        path: list[Cell] = []
        (height, width), value, price = found.shape, found.item, self.prices.item
        while (here := value(y, x)) < UNREACHED:
            code, best, onward = self.ways.item(y, x), math.inf, None
            for bit, (dx, dy) in enumerate(DIRECTIONS):
                if code >> bit & 1 and 0 <= x + dx < width and 0 <= y + dy < height:
                    there = value(y + dy, x + dx)
                    if there < here and (total := there + price(y + dy, x + dx)) < best:
                        best, onward = total, (x + dx, y + dy)
            if onward is None or (exact and best != here):
                break
            x, y = onward
            path.append(onward)
        return path


@portable_kernel
def _flood(
    ways: Exits,
    prices: NDArray[Any],
    found: Distances,
    width: int,
    lowest: float,
    limit: float,
    queues: Items,
    keys: Keys,
) -> bool:
    """Returns whether `limit` kept it from any cell.

    A cell waits under the value that it will give its neighbours, so each is improved at most once. Cells of
    the lowest price leave a plain queue in that order; the rest, and the goals, go on through a heap.
    `prices` may be just one, for every cell.
    """
    size, varied = len(found), np.uint64(len(prices) > 1)
    queue, items = queues[: size + 1], queues[size + 1 :]
    for x in range(min(width, size)):  # a window cut from larger ways has exits that lead off its edges
        ways[x] &= 0b11001110
        ways[size - 1 - x] &= 0b00111101
    for y in range(size // max(width, 1)):
        ways[y * width] &= 0b10101011
        ways[y * width + width - 1] &= 0b01010111
    head = tail = heaped = np.int64(0)
    for cell in range(size):
        if found[cell] < UNREACHED:
            heap_push(
                keys,
                items,
                heaped,
                np.float64(found[cell] + prices[np.uint64(cell) * varied]),
                np.int64(cell),
            )
            heaped += 1
    while head < tail or heaped > 0:
        if head < tail and (heaped == 0 or found[np.uint64(queue[np.uint64(head)])] + lowest <= keys[0]):
            at = np.uint64(queue[np.uint64(head)])
            head += 1
            if prices[at * varied] != lowest:
                heap_push(keys, items, heaped, np.float64(found[at] + prices[at]), np.int64(at))
                heaped += 1
                continue
        else:
            at = np.uint64(items[0])
            heaped -= 1
            heap_drop(keys, items, heaped)
        value, code = found[at] + prices[at * varied], ways[at]
        if value > limit:
            for bit in range(8):
                if code >> bit & 1 and found[np.int64(at) + DY[bit] * width + DX[bit]] == UNREACHED:
                    return True
            continue
        better = 0  # found without branches, which would be mispredicted; a shut way leads back here
        for bit in range(8):
            better |= (value < found[at + np.uint64((DY[bit] * width + DX[bit]) * (code >> bit & 1))]) << bit
        while better:
            bit = FIRST_STEP[np.uint64(better)]
            beside = at + np.uint64(DY[bit] * width + DX[bit])
            found[beside], queue[np.uint64(tail)] = value, beside
            tail += 1
            prefetch(found, np.int64(beside) + DY[bit] * width)  # what it will read when its turn comes
            prefetch(ways, beside)
            better &= better - 1
    return False
