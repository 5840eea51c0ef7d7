"""For each cell at once, the steps that would close on the prey. A lead is those steps as one number."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from levelgen.geometry import DIRECTIONS, Cell
from levelgen.jit import bare_kernel, portable_kernel
from levelgen.movement import UNREACHED, Exits
from levelgen.paths.steps import DX, DY
from riverdelve.rules.actions.moving import MOVES, Move
from riverdelve.rules.world.passability import STEPS

#: The lead of a cell from which the trail does not reach the prey.
NO_LEAD = -1
_STRIDES = {step: (*step, move) for step, move in MOVES.items()}


def leads_to(prey: Cell, ways: Exits, distance: NDArray[np.int32]) -> NDArray[np.int32]:
    """Flat. A lead's bytes are the exits that go nearer, those that keep level, and the prey's bearing."""
    leads = np.zeros(ways.size, np.int32)
    _fill_leads(leads, ways.ravel(), distance.ravel(), ways.shape[1], *prey)
    return leads


@bare_kernel
def lead_along(exits: int, across: int, down: int) -> int:
    """The lead that tries all of these exits, for a goal that lies so far across and down."""
    return exits | ((across > 0) | (across < 0) << 1 | (down > 0) << 2 | (down < 0) << 3) << 16


@cache
def steps_of(lead: int) -> tuple[tuple[int, int, Move], ...]:
    """Best first: the nearer before the level, and then those most nearly along the bearing."""
    across, down = (lead >> 16 & 1) - (lead >> 17 & 1), (lead >> 18 & 1) - (lead >> 19 & 1)
    in_order = sorted(DIRECTIONS, key=lambda step: (step[0] - across) ** 2 + (step[1] - down) ** 2)
    choices = STEPS[lead & 255], STEPS[lead >> 8 & 255]
    return tuple(_STRIDES[step] for steps in choices for step in in_order if step in steps)


@portable_kernel
def _fill_leads(
    leads: NDArray[np.int32], ways: Exits, distance: NDArray[np.int32], width: int, prey_x: int, prey_y: int
) -> None:
    """Indexes are unsigned, so that the loops vectorise."""
    for bit in range(8):
        offset = DY[bit] * width + DX[bit]
        for cell in range(np.uint64(max(-offset, 0)), np.uint64(max(len(ways) - max(offset, 0), 0))):
            here, there = distance[cell], distance[cell + np.uint64(offset)]
            leads[cell] |= ((there < here) | (there == here) << 8) * (ways[cell] & 1 << bit)
    for y in range(len(ways) // width):
        for x in range(width):
            at = np.uint64(y * width + x)
            lead = lead_along(leads[at], prey_x - x, prey_y - y)
            leads[at] = NO_LEAD if distance[at] == UNREACHED else lead
