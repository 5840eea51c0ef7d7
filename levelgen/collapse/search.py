"""The kernels that choose a pattern for every place of a wave.

Places are settled in reading order. Where that leads nowhere, the places round about are opened again,
farther each time, so that one hard corner never costs the whole grid.
"""

import numpy as np

from levelgen.arrays import Flags
from levelgen.collapse.blocks import assign
from levelgen.collapse.patterns import Sets
from levelgen.collapse.wave import BORDER, IDLE, WAITING, Places, propagate
from levelgen.jit import bare_kernel
from levelgen.seeds import chance_at

SOLVED, IMPOSSIBLE, GAVE_UP = range(3)
_CREDIT = 12  # places that may be opened again for each that is reached for the first time
_DISTRICT = 6  # failures in a square of this side count as failures in one spot


@bare_kernel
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


@bare_kernel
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
    waiting = int(np.int64(0))  # with a literal, numba would compile `propagate` twice
    for place in range(places):
        if states[place] == WAITING:
            queue[waiting] = place
            waiting += 1
    stuck = propagate(wave, neighbours, memo, span, states, queue, waiting, places, undo, seen)
    if stuck >= 0:
        return IMPOSSIBLE, stuck
    assign(first, wave)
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
            assign(wave[place], before)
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
                    assign(wave[opened], first[opened])
                if states[opened] == IDLE:
                    states[opened], queue[waiting] = WAITING, opened
                    waiting += 1
        propagate(wave, neighbours, memo, span, states, queue, waiting, places, undo, seen)
        place = top * span + left
    return SOLVED, 0
