"""The kernels that choose a pattern for every place.

A wave holds the set of patterns that each place may still have. It is flat, with a border of unused places.
Places are settled in reading order. Where that leads nowhere, the places round about are opened again,
farther each time, so that one hard corner never costs the whole grid.
"""

import numpy as np
from numpy.typing import NDArray

from levelgen.collapse.patterns import Sets
from levelgen.jit import kernel
from levelgen.seeds import chance_at

Places = NDArray[np.int64]
Flags = NDArray[np.uint8]

SOLVED, IMPOSSIBLE, GAVE_UP = range(3)
#: A place's state. A waiting one has changed, and its neighbours are yet to hear of it.
IDLE, WAITING, BORDER = range(3)
_CREDIT = 12  # places that may be opened again for each that is reached for the first time
_DISTRICT = 6  # failures in a square of this side count as failures in one spot


@kernel
def propagate(
    wave: Sets, neighbours: Sets, span: int, states: Flags, queue: Places, waiting: int, undo: Sets, seen: Places
) -> int:
    """Strike out the patterns that have lost all neighbours on some side, from the places in `queue` on.

    Returns -1, or else a place that was left with no pattern, after putting the wave back as it was.
    `undo` and `seen` are room for that: the sets of the places that changed, and their list and marks.
    """
    places, words = wave.shape
    octets, filled = wave.view(np.uint8), len(neighbours) >> 8
    rows, allowed = seen[2 * places :], undo[places:]
    head, tail, changed, emptied = 0, waiting, 0, -1
    while head != tail:
        place = np.uint64(queue[head])
        head = head + 1 if head + 1 < places else 0
        states[place] = IDLE
        if emptied >= 0:
            continue
        used = np.uint64(0)
        for octet in range(filled):
            value = octets[place, np.uint64(octet)]
            rows[used] = (octet << 8) + value
            used += np.uint64(value != 0)
        for word in range(np.uint64(words)):
            left = above = right = below = np.uint64(0)
            for index in range(used):
                row = np.uint64(rows[index])
                left |= neighbours[row, word, 0]
                above |= neighbours[row, word, 1]
                right |= neighbours[row, word, 2]
                below |= neighbours[row, word, 3]
            allowed[0, word], allowed[1, word], allowed[2, word], allowed[3, word] = left, above, right, below
        for side in range(4):
            beside = np.uint64(np.int64(place) + (span if side & 1 else 1) * ((side & 2) - 1))
            lost = np.uint64(0)
            for word in range(np.uint64(words)):
                lost |= wave[beside, word] & ~allowed[side, word]
            if not lost:  # as on the border, whose sets are empty
                continue
            if not seen[beside]:
                seen[beside], seen[places + changed] = 1, beside
                changed += 1
                for word in range(np.uint64(words)):
                    undo[beside, word] = wave[beside, word]
            kept = np.uint64(0)
            for word in range(np.uint64(words)):
                wave[beside, word] &= allowed[side, word]
                kept |= wave[beside, word]
            if not kept:
                emptied = np.int64(beside)
            elif states[beside] == IDLE:
                states[beside], queue[tail] = WAITING, beside
                tail = tail + 1 if tail + 1 < places else 0
    for index in range(changed):
        touched = seen[places + index]
        seen[touched] = 0
        for column in range(words if emptied >= 0 else 0):
            wave[touched, column] = undo[touched, column]
    return emptied


@kernel
def pick(octets: Flags, place: int, weights: Places, chance: float) -> int:
    """One of the place's patterns, by weight."""
    total = 0
    for octet in range(len(weights) >> 8):
        total += weights[(octet << 8) + octets[place, octet]]
    ticket, octet, bit = int(chance * total), 0, 0
    while ticket >= weights[(octet << 8) + octets[place, octet]]:
        ticket -= weights[(octet << 8) + octets[place, octet]]
        octet += 1
    while ticket >= weights[(octet << 8) + (octets[place, octet] & ((2 << bit) - 1))]:
        bit += 1
    return 8 * octet + bit


@kernel
def settle(
    wave: Sets,
    neighbours: Sets,
    weights: Places,
    span: int,
    states: Flags,
    chosen: Places,
    key: int,
    patience: int,
    first: Sets,
    undo: Sets,
    scratch: Places,
) -> tuple[int, int]:
    """Fill `chosen`, keeping what it has where that fits. Returns the outcome, and the place of a failure.

    `patience` is how many places may be opened again without getting farther. The rest is room to work in.
    """
    places, words = wave.shape
    queue, failures, seen = scratch[:places], scratch[places : 2 * places], scratch[2 * places :]
    octets, before = wave.view(np.uint8), undo[places + 4]
    waiting = np.int64(0)
    for place in range(places):
        if states[place] == WAITING:
            queue[waiting] = place
            waiting += 1
    stuck = propagate(wave, neighbours, span, states, queue, waiting, undo, seen)
    if stuck >= 0:
        return IMPOSSIBLE, stuck
    for place in range(places):
        for word in range(words):
            first[place, word] = wave[place, word]
    place, farthest, draws, credit, one = span, 0, 0, patience, np.int64(1)
    while place < places - span:
        if states[place] == BORDER:
            place += 1
            continue
        if place > farthest:
            farthest, credit = place, min(credit + _CREDIT, patience)
        pattern = chosen[place]
        if pattern < 0 or not octets[place, pattern >> 3] >> (pattern & 7) & 1:
            draws += 1
            pattern = chosen[place] = pick(octets, place, weights, chance_at(key, draws, place))
        octets[place, pattern >> 3] ^= 1 << (pattern & 7)
        others = np.uint64(0)
        for word in range(words):
            before[word], wave[place, word] = wave[place, word], 0
            others |= before[word]
        octets[place, pattern >> 3] = 1 << (pattern & 7)
        queue[0] = place
        if not others or propagate(wave, neighbours, span, states, queue, one, undo, seen) < 0:
            place += 1
            continue
        # That pattern fails here, so go on with the others.
        for word in range(words):
            wave[place, word] = before[word]
        queue[0], chosen[place] = place, -1
        stuck = propagate(wave, neighbours, span, states, queue, one, undo, seen)
        if stuck < 0:
            continue
        y, x = place // span, place % span
        spot = (y - y % _DISTRICT) * span + x - x % _DISTRICT
        failures[spot] += 1
        reach = 2 + failures[spot] + failures[spot] ** 2 // 8
        top, bottom = max(y - reach, 1), min(y + 2 * reach + _DISTRICT, places // span - 2)
        left, right = max(x - reach, 1), min(x + reach, span - 2)
        credit -= (y - top + 2) * (right - left + 1)
        if credit < 0:
            return GAVE_UP, stuck
        waiting = 0
        for row in range(top - 1, bottom + 2):
            for column in range(left - 1, right + 2):
                opened = row * span + column
                if top <= row <= bottom and left <= column <= right:
                    chosen[opened] = -1
                    for word in range(words):
                        wave[opened, word] = first[opened, word]
                if states[opened] == IDLE:
                    states[opened], queue[waiting] = WAITING, opened
                    waiting += 1
        propagate(wave, neighbours, span, states, queue, waiting, undo, seen)  # opening cannot empty a place
        place = top * span + left
    return SOLVED, 0
