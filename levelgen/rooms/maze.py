"""Mazes, perfect or braided, with passages and walls of any width."""

import numpy as np
from numpy.typing import NDArray

from levelgen.arguments import number, whole
from levelgen.geometry import flat_steps
from levelgen.jit import portable_kernel
from levelgen.level import Level
from levelgen.seeds import Seed, chance_at

_ROCK, _DUG, _EDGE = range(3)


def carve_maze(
    level: Level,
    z: int,
    floor: str,
    *,
    passage: int = 1,
    thickness: int = 1,
    branching: float = 0.1,
    braid: float = 0,
    seed: Seed | None = None,
) -> None:
    """Dig a maze over the whole layer, with passages `passage` cells wide between walls `thickness` thick.

    `branching` runs from long, winding ways at 0 to many short ones at 1. `braid` is the share of dead ends
    that are knocked through: at 0 there is just one way between any two places.
    """
    layer, floor_id = level.layer(z), level.tiles.id_of(floor, "floor")
    passage, thickness = whole("passage", passage, 1), whole("thickness", thickness, 1)
    branching, braid = number("branching", branching, 0, 1), number("braid", braid, 0, 1)
    key = level.stream(seed, "maze").key
    if min(layer.shape) < 3:
        return
    rows, columns = (_bands(side - 2, passage, thickness) for side in layer.shape)
    plan = np.pad(np.full((len(rows), len(columns)), _ROCK, np.uint8), 2, constant_values=_EDGE)
    width = plan.shape[1]
    steps, first = flat_steps(width), 2 * width + 2
    _dig(plan.ravel(), steps, np.empty(plan.size, np.int64), first, branching, braid, key)
    dug = (plan[2:-2, 2:-2] == _DUG).repeat(rows, axis=0).repeat(columns, axis=1)
    layer[1 : 1 + len(dug), 1 : 1 + dug.shape[1]][dug] = floor_id


def _bands(length: int, passage: int, thickness: int) -> list[int]:
    """The widths of passage, wall, passage ... across `length` cells. Thick walls share what is left over."""
    gaps = max(length - passage, 0) // (passage + thickness)
    bands = [min(passage, length)]
    spare = length - passage - gaps * (passage + thickness) if thickness > 1 else 0
    for gap in range(gaps):
        bands += [thickness + (spare + gap) // gaps, passage]
    return bands


@portable_kernel
def _dig(
    plan: NDArray[np.uint8],
    steps: NDArray[np.int64],
    active: NDArray[np.int64],
    first: int,
    branching: float,
    braid: float,
    key: int,
) -> None:
    """The growing tree: go on from the newest junction or, by chance, from any."""
    plan[first], active[0] = _DUG, first
    count, turn = 1, 0
    while count > 0:
        turn += 1
        pick = int(chance_at(key, turn, -1) * count) if chance_at(key, turn, -2) < branching else count - 1
        cell = active[pick]
        onward = through = exits = 0
        best_onward = best_through = -1.0
        for way in range(4):
            step, roll = steps[way], chance_at(key, turn, way)
            if plan[cell + step] == _DUG:
                exits += 1
            elif plan[cell + 2 * step] == _ROCK and roll > best_onward:
                onward, best_onward = step, roll
            elif plan[cell + 2 * step] == _DUG and roll > best_through:
                through, best_through = step, roll
        if onward:
            plan[cell + onward] = plan[cell + 2 * onward] = _DUG
            active[count] = cell + 2 * onward
            count += 1
        else:
            if exits == 1 and chance_at(key, turn, -3) < braid:
                plan[cell + through] = _DUG
            count -= 1
            active[pick] = active[count]
