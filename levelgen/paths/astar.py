"""A*, with a ring of buckets for its queue.

The newest entry of the first bucket is taken next, which breaks ties towards the goal. A bucket may hold
slightly different estimates, so a cell can be improved after its turn, and the search ends only when no
bucket can beat the best path. That makes it exact for any prices. Estimates beyond the ring wait in a heap.

Costs add up in the type of the search's arrays: int32, which is quicker, where that is exact; else float64.
"""

from threading import local
from typing import Any

import numpy as np
from numpy.typing import NDArray

from levelgen.hints import prefetch
from levelgen.jit import bare_kernel, portable_kernel
from levelgen.paths.heap import Items, Keys, heap_drop, heap_push
from levelgen.paths.pruning import AT_START, CODES, UNEVEN
from levelgen.paths.steps import DX, DY, FIRST_STEP

NO_WAY, OUT_OF_ROOM = -1, -2
#: For each type of cost: the cost of a cell that is not yet reached, and a margin. A way must be cheaper by
#: more than rounding could make it, or equal ways would keep replacing each other.
LIMITS: dict[type, tuple[float, float]] = {np.int32: (2**31 - 1, 1), np.float64: (np.inf, 1 - 1e-13)}

_RING = 256
_LONGEST_RUN = 16  # bounded, so that a short path over a wide plain stays cheap
_NONE = -1
#: An entry: a cell, the steps to try from it, the entry that led to it, and the next in its bucket.
_X, _Y, _STEPS, _PARENT, _NEXT = range(5)
_FIELDS = 5


class Scratch(local):
    """A thread's working memory, which all its searches share. Each puts back the cells that it touched."""

    def __init__(self, cost_type: type) -> None:
        self._type, self._cells, self._entries = cost_type, 0, 0
        self.grow(0)

    def grow(self, cells: int) -> None:
        """Make it fit a map of that many cells or, if it does already, a search that is twice as long."""
        if cells > self._cells:
            self._cells, self._entries = cells, max(self._entries, min(cells, 2**21))
        else:
            self._entries *= 2
        # A path, the ring, the heap and the entries. Pages that no search reaches cost no memory.
        whole = np.empty((2 + 1 + _FIELDS) * self._entries + _RING, np.int32)
        best: NDArray[Any] = np.full(self._cells, LIMITS[self._type][0], self._type)
        self.arrays = best, whole, np.empty(2 * self._entries, best.dtype), whole.data.cast("B")


@portable_kernel
def search(
    codes: NDArray[Any],
    prices: NDArray[Any],
    onward: NDArray[np.uint8],
    measures: NDArray[Any],
    best: NDArray[Any],
    whole: Items,
    sums: Keys,
    width: int,
    start: int,
    goal: int,
) -> int:
    """Returns the path's length, and leaves its x, y pairs at the start of `whole`.

    The maps have a border, and are flattened. `measures` has the eight steps' lengths, the estimate for each
    step of the longer and of the shorter side, the number of buckets to a unit of cost, and the LIMITS.
    """
    if len(best) < len(codes):
        return OUT_OF_ROOM
    if prices[goal] == 0:
        return 0 if start == goal else NO_WAY
    room = len(sums) // 2
    spent, keys = sums[:room], sums[room:]
    ring, items, entries = whole[2 * room :], whole[2 * room + _RING :], whole[3 * room + _RING :]
    for bucket in range(_RING):
        ring[bucket] = _NONE
    longer, shorter, fineness = measures[8], measures[9], measures[10]
    unreached, margin = measures[11], measures[12]
    goal_x, goal_y, x, y = goal % width, goal // width, start % width, start // width
    entries[_X], entries[_Y], entries[_STEPS], entries[_PARENT], entries[_NEXT] = (
        x,
        y,
        onward[AT_START * CODES + codes[start]],
        _NONE,
        _NONE,
    )
    spent[0] = best[start] = 0
    origin = _estimate(x - goal_x, y - goal_y, longer, shorter) * fineness
    ring[0], count, waiting, cursor, heaped = 0, 1, 1, 0, np.int64(0)
    winner, bound = NO_WAY, unreached
    while True:
        entry = ring[np.uint64(cursor & (_RING - 1))]
        if entry == _NONE:
            cursor += 1
            if waiting == 0:
                if heaped == 0:
                    break
                origin, cursor = keys[0], 0
            if origin + cursor >= bound * fineness:
                break
            while heaped > 0 and keys[0] - origin < cursor + 1:
                entries[items[0] * _FIELDS + _NEXT] = ring[cursor & (_RING - 1)]
                ring[cursor & (_RING - 1)] = items[0]
                waiting, heaped = waiting + 1, heaped - 1
                heap_drop(keys, items, heaped)
            continue
        at = np.uint64(entry) * np.uint64(_FIELDS)
        ring[np.uint64(cursor & (_RING - 1))] = entries[at + np.uint64(_NEXT)]
        waiting -= 1
        x, y, cost = entries[at + np.uint64(_X)], entries[at + np.uint64(_Y)], spent[np.uint64(entry)]
        cell = y * width + x
        if best[np.uint64(cell)] < cost * margin:
            continue
        if winner >= 0 and cost + _estimate(x - goal_x, y - goal_y, longer, shorter) >= bound:
            continue
        if cell == goal:
            winner, bound = entry, cost * margin
            if origin + cursor >= bound * fineness:
                break
            continue
        if count + 8 > room:
            winner = OUT_OF_ROOM
            break
        steps = np.int64(entries[at + np.uint64(_STEPS)])
        if margin == 1 and codes[np.uint64(cell)] & UNEVEN:
            # No branch predicts which steps will pay here. A whole step costs at least its cell's price.
            hopeful = 0
            for way in range(8):
                beside = np.uint64(cell + DY[way] * width + DX[way])
                hopeful |= (cost + prices[beside] < best[beside]) << way
            steps &= hopeful
        while steps:
            step = FIRST_STEP[np.uint64(steps)]
            steps &= steps - 1
            stride = np.uint64(DY[step] * width + DX[step])
            beside = np.uint64(cell) + stride
            total = cost + prices[beside] * measures[step]
            if total >= best[beside]:
                continue
            to_x, to_y = x + DX[step], y + DY[step]
            ahead = onward[np.uint64(step * CODES + codes[beside])]
            if ahead == 1 << step:
                # Run on while straight ahead is the only step worth trying: those cells need no entries.
                for _ in range(_LONGEST_RUN):
                    if beside == np.uint64(goal):
                        break
                    beside += stride
                    to_x, to_y = to_x + DX[step], to_y + DY[step]
                    total += prices[beside] * measures[step]
                    ahead = onward[np.uint64(step * CODES + codes[beside])]
                    if ahead != 1 << step:
                        break
            if total < best[beside] and (ahead or beside == np.uint64(goal)):
                best[beside], spent[np.uint64(count)] = total * margin, total
                new = np.uint64(count) * np.uint64(_FIELDS)
                entries[new + np.uint64(_X)], entries[new + np.uint64(_Y)] = to_x, to_y
                entries[new + np.uint64(_STEPS)], entries[new + np.uint64(_PARENT)] = ahead, entry
                key = (total + _estimate(to_x - goal_x, to_y - goal_y, longer, shorter)) * fineness
                if key - origin < cursor + _RING:
                    bucket = max(int(key - origin), cursor) & (_RING - 1)
                    entries[new + np.uint64(_NEXT)] = ring[np.uint64(bucket)]
                    ring[np.uint64(bucket)] = count
                    waiting += 1
                else:
                    heap_push(keys, items, heaped, key, np.int64(count))
                    heaped += 1
                count += 1
                beyond = np.int64(beside) + DY[step] * width  # in the row that this entry will read first
                prefetch(best, beyond)
                prefetch(prices, beyond)
                prefetch(codes, beyond)
    for used in range(count):
        at = np.uint64(used * _FIELDS)
        best[np.uint64(entries[at + np.uint64(_Y)] * width + entries[at + np.uint64(_X)])] = unreached
    return winner if winner < 0 else _trace(entries, np.int64(winner), whole[: 2 * room])


@bare_kernel
def _estimate(dx: int, dy: int, longer: float, shorter: float) -> float:
    return max(abs(dx), abs(dy)) * longer + min(abs(dx), abs(dy)) * shorter


@bare_kernel
def _trace(entries: Items, last: Any, path: Items) -> int:
    """Write the cells that led to an entry, in order and without the border's offset."""
    length, entry = 0, last
    while entry > 0:
        at, entry = entry * _FIELDS, entries[entry * _FIELDS + _PARENT]
        before = entry * _FIELDS
        length += max(
            abs(entries[at + _X] - entries[before + _X]), abs(entries[at + _Y] - entries[before + _Y])
        )
    if 2 * length > len(path):
        return OUT_OF_ROOM
    x, y = entries[last * _FIELDS + _X], entries[last * _FIELDS + _Y]
    for place in range(length - 1, -1, -1):
        if x == entries[last * _FIELDS + _X] and y == entries[last * _FIELDS + _Y]:
            last = entries[last * _FIELDS + _PARENT]
        path[2 * place], path[2 * place + 1] = x - 1, y - 1
        x += min(max(entries[last * _FIELDS + _X] - x, -1), 1)
        y += min(max(entries[last * _FIELDS + _Y] - y, -1), 1)
    return length
