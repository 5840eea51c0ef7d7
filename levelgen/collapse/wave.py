"""The kernels that narrow a wave down.

A wave holds the set of patterns that each place may still have. It is flat, with a border of unused places.
"""

import numpy as np
from numpy.typing import NDArray

from levelgen.arrays import Flags
from levelgen.collapse.blocks import assign, differs, exceeds, narrow, unite
from levelgen.collapse.patterns import Sets
from levelgen.jit import bare_kernel

Places = NDArray[np.int64]
#: For each cell: 0, or the row of a Mosaic's `kinds` that says which values it may have.
Demands = NDArray[np.int32]
PlainRect = tuple[int, int, int, int]  # numba is slow to take a named tuple

#: A place's state. A waiting one has changed, and its neighbours are yet to hear of it.
IDLE, WAITING, BORDER = range(3)
_SLOT_BITS = 10
MEMO_SLOTS = 2**_SLOT_BITS
_SLOT_SHIFT, _MIXER = np.uint64(64 - _SLOT_BITS), np.uint64(0x9E3779B97F4A7C15)


@bare_kernel
def propagate(
    wave: Sets,
    neighbours: Sets,
    memo: Sets,
    span: int,
    states: Flags,
    queue: Places,
    waiting: int,
    horizon: int,
    undo: Sets,
    seen: Places,
) -> int:
    """Strike out the patterns that have lost all neighbours on some side, from the places in `queue` on.

    Returns -1, or else a place that was left with no pattern, after putting the wave back as it was.
    Places from `horizon` on lose patterns, but do not pass that on. `memo` has, for some sets, what each side
    may have and then the set. `undo` and `seen` are room to note what has changed.
    """
    places, words = len(wave), np.uint64(wave.shape[1])
    octets, filled = wave.view(np.uint8), len(neighbours) >> 8
    rows = seen[2 * places :]
    head, tail, changed, emptied = 0, waiting, 0, -1
    while head != tail:
        place = np.uint64(queue[head])
        head = head + 1 if head + 1 < places else 0
        states[place] = IDLE
        if emptied >= 0:
            continue
        # The same few sets come up again and again, so what each allows is remembered.
        own, mixed = wave[place], np.uint64(0)
        for word in range(words):
            mixed += (own[word] ^ own[word] >> np.uint64(29)) * (_MIXER + word + word)
        slot = ((mixed ^ mixed >> np.uint64(32)) * _MIXER) >> _SLOT_SHIFT
        if differs(memo[slot, 4], own):
            used = np.uint64(0)
            for octet in range(filled):
                value = octets[place, np.uint64(octet)]
                rows[used] = (octet << 8) + value
                used += np.uint64(value != 0)
            allowed = memo[slot, :4]
            assign(allowed, neighbours[0])
            for index in range(used):
                unite(allowed, neighbours[np.uint64(rows[index])])
            assign(memo[slot, 4], own)
        for side in range(4):
            beside = np.uint64(np.int64(place) + (span if side & 1 else 1) * ((side & 2) - 1))
            if not exceeds(wave[beside], memo[slot, side]):  # as on the border, whose sets are empty
                continue
            if not seen[beside]:
                seen[beside], seen[places + changed] = 1, beside
                changed += 1
                assign(undo[beside], wave[beside])
            if not narrow(wave[beside], memo[slot, side]):
                emptied = int(np.int64(beside))
            elif states[beside] == IDLE and beside < np.uint64(horizon):
                states[beside], queue[tail] = WAITING, beside
                tail = tail + 1 if tail + 1 < places else 0
    for index in range(changed):
        touched = seen[places + index]
        seen[touched] = 0
        if emptied >= 0:
            assign(wave[touched], undo[touched])
    return emptied


@bare_kernel
def open_wave(
    wave: Sets,
    states: Flags,
    chosen: Places,
    laid: Places,
    area: PlainRect,
    free: PlainRect,
    everything: Sets,
    free_state: int,
    afresh: bool,
) -> None:
    """Fill a wave of zeros for `area` of the places that are `laid`. Only those of `free` have a choice."""
    left, top, width, height = area
    for place in range(len(states)):
        states[place] = BORDER
    for y in range(top, top + height):
        for x in range(left, left + width):
            place, pattern = (y - top + 1) * (width + 2) + x - left + 1, laid[y, x]
            if 0 <= x - free[0] < free[2] and 0 <= y - free[1] < free[3]:
                assign(wave[place], everything)
                states[place], chosen[place] = free_state, -1 if afresh else pattern
            else:
                wave[place, pattern >> 6] = np.uint64(1) << np.uint64(pattern & 63)
                states[place], chosen[place] = WAITING, pattern


@bare_kernel
def meet_demands(
    wave: Sets,
    states: Flags,
    span: int,
    last_row: int,
    n: int,
    cells: PlainRect,
    demands: Demands,
    meeting: Sets,
) -> int:
    """Keep the patterns that give each cell a value it may have. Returns -1, or a place with none left."""
    left, top, width, height = cells
    for y in range(height):
        for x in range(width):
            demand = demands[top + y, left + x]
            if demand:
                row, column = min(y, last_row), min(x, span - 3)
                place = (row + 1) * span + column + 1
                states[place] = WAITING
                if not narrow(wave[place], meeting[demand, (y - row) * n + x - column]):
                    return place
    return -1
