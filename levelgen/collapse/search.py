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
MEMO_SLOTS = 2**11
_SLOT_SHIFT, _MIXER = np.uint64(64 - 11), np.uint64(0x9E3779B97F4A7C15)
_CREDIT = 12  # places that may be opened again for each that is reached for the first time
_DISTRICT = 6  # failures in a square of this side count as failures in one spot


@kernel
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
        mixed = differs = np.uint64(0)
        for word in range(words):
            mixed = (mixed + wave[place, word]) * _MIXER
            mixed ^= mixed >> np.uint64(32)
        slot = (mixed * _MIXER) >> _SLOT_SHIFT
        for word in range(words):
            differs |= memo[slot, word, 4] ^ wave[place, word]
        if differs:
            used = np.uint64(0)
            for octet in range(filled):
                value = octets[place, np.uint64(octet)]
                rows[used] = (octet << 8) + value
                used += np.uint64(value != 0)
            for word in range(words):
                left = above = right = below = np.uint64(0)
                for index in range(used):
                    row = np.uint64(rows[index])
                    left |= neighbours[row, word, 0]
                    above |= neighbours[row, word, 1]
                    right |= neighbours[row, word, 2]
                    below |= neighbours[row, word, 3]
                memo[slot, word, 0], memo[slot, word, 1] = left, above
                memo[slot, word, 2], memo[slot, word, 3] = right, below
                memo[slot, word, 4] = wave[place, word]
        for side in range(4):
            beside = np.uint64(np.int64(place) + (span if side & 1 else 1) * ((side & 2) - 1))
            lost = np.uint64(0)
            for word in range(words):
                lost |= wave[beside, word] & ~memo[slot, word, side]
            if not lost:  # as on the border, whose sets are empty
                continue
            if not seen[beside]:
                seen[beside], seen[places + changed] = 1, beside
                changed += 1
                for word in range(words):
                    undo[beside, word] = wave[beside, word]
            kept = np.uint64(0)
            for word in range(words):
                wave[beside, word] &= memo[slot, word, side]
                kept |= wave[beside, word]
            if not kept:
                emptied = np.int64(beside)
            elif states[beside] == IDLE and beside < np.uint64(horizon):
                states[beside], queue[tail] = WAITING, beside
                tail = tail + 1 if tail + 1 < places else 0
    for index in range(changed):
        touched = seen[places + index]
        seen[touched] = 0
        if emptied >= 0:
            for word in range(words):
                wave[touched, word] = undo[touched, word]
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
    memo: Sets,
    weights: Places,
    span: int,
    states: Flags,
    chosen: Places,
    key: int,
    patience: int,
    lookahead: int,
    first: Sets,
    undo: Sets,
    scratch: Places,
) -> tuple[int, int]:
    """Fill `chosen`, keeping what it has where that fits. Returns the outcome, and the place of a failure.

    `patience` is how many places may be opened again without getting farther. A choice is followed up
    only `lookahead` rows down, and farther once it proves hard. The other arguments are room to work in.
    """
    places, words = wave.shape
    queue, failures, seen = scratch[:places], scratch[places : 2 * places], scratch[2 * places :]
    octets, before = wave.view(np.uint8), undo[places]
    waiting = np.int64(0)
    for place in range(places):
        if states[place] == WAITING:
            queue[waiting] = place
            waiting += 1
    stuck = propagate(wave, neighbours, memo, span, states, queue, waiting, places, undo, seen)
    if stuck >= 0:
        return IMPOSSIBLE, stuck
    for place in range(places):
        for word in range(words):
            first[place, word] = wave[place, word]
    place, farthest, draws, credit = span, 0, 0, patience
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
        # The place that has just come inside the horizon passes on what it has heard meanwhile.
        horizon = place + lookahead * span
        queue[0], queue[1] = place, horizon
        waiting = 2 if horizon < places and states[horizon] == IDLE else 1
        stuck = propagate(wave, neighbours, memo, span, states, queue, waiting, horizon, undo, seen)
        if stuck < 0:
            place += 1
            continue
        if others:  # that pattern fails here, so go on without it
            for word in range(words):
                wave[place, word] = before[word]
            queue[0], queue[1], chosen[place] = place, horizon, -1
            stuck = propagate(wave, neighbours, memo, span, states, queue, waiting, horizon, undo, seen)
            if stuck < 0:
                continue
        y, x = place // span, place % span
        spot = (y - y % _DISTRICT) * span + x - x % _DISTRICT
        failures[spot] += 1
        lookahead = max(lookahead, 2 + failures[spot] ** 2)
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
        propagate(wave, neighbours, memo, span, states, queue, waiting, places, undo, seen)
        place = top * span + left
    return SOLVED, 0


@kernel
def meet_demands(
    wave: Sets, states: Flags, span: int, last_row: int, n: int, demands: NDArray[np.int32], meeting: Sets
) -> int:
    """Keep the patterns that give each cell a value it may have. Returns -1, or a place with none left."""
    for y in range(demands.shape[0]):
        for x in range(demands.shape[1]):
            if demands[y, x]:
                row, column, kept = min(y, last_row), min(x, span - 3), np.uint64(0)
                place = (row + 1) * span + column + 1
                for word in range(wave.shape[1]):
                    wave[place, word] &= meeting[demands[y, x], (y - row) * n + x - column, word]
                    kept |= wave[place, word]
                states[place] = WAITING
                if not kept:
                    return place
    return -1
