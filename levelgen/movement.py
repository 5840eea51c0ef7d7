"""The one rule for taking a step, and the paths that follow from it.

A straight step joins two walkable cells whose heights differ by at most one. A diagonal step also needs a
way round by two straight steps: it may cut one corner, but never squeezes between two. So diagonals
shorten paths, and never connect anything that straight steps do not.
"""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from levelgen.arguments import whole
from levelgen.geometry import DIRECTIONS, Cell, as_mask, neighbours, pack_bits
from levelgen.jit import kernel

MAX_CLIMB = 1
#: The distance of a cell from which no goal can be reached.
UNREACHED = 2**31 - 1

Exits = NDArray[np.uint8]
Distances = NDArray[np.int32]


def exits(walkable: Any, heights: NDArray[np.int16] | None = None) -> Exits:
    """For each cell, bit k is set if the step DIRECTIONS[k] can be taken from it."""
    walkable = as_mask("walkable", walkable)
    steps = [walkable & beside for beside in neighbours(walkable)]
    if heights is None:
        detours = [steps[vertical] | steps[horizontal] for vertical in (0, 1) for horizontal in (2, 3)]
    else:
        _check_shape("heights", heights, walkable)
        heights = np.asarray(heights, np.int16)
        for step, beside in zip(steps, neighbours(heights), strict=True):
            step &= np.abs(beside - heights) <= MAX_CLIMB
        onward = [neighbours(step) for step in steps[:4]]
        detours = [steps[v] & onward[h][v] | steps[h] & onward[v][h] for v in (0, 1) for h in (2, 3)]
    for step, detour in zip(steps[4:], detours, strict=True):
        step &= detour
    return pack_bits(steps)


def distances(
    ways: Exits,
    goals: Iterable[Cell] | NDArray[Any],
    costs: NDArray[Any] | None = None,
    limit: int | None = None,
) -> Distances:
    """The cost of the cheapest walk from each cell to a goal: UNREACHED if there is none within `limit`.

    `ways` comes from `exits`. Goals are (x, y) pairs, or a mask. `costs` gives what it costs to step onto
    each cell, 1 to 255; without it, every step costs 1.
    """
    ways = np.array(ways, np.uint8, order="C")
    if ways.ndim != 2:
        raise ValueError(f"ways must be a 2D array from exits(), not {ways.ndim}D")
    found = np.full(ways.shape, UNREACHED, np.int32)
    if isinstance(goals, np.ndarray) and goals.dtype == np.bool_:
        _check_shape("goals", goals, ways)
        found[goals] = 0
    else:
        for x, y in goals:
            found[whole("goals: y", y, 0, ways.shape[0] - 1), whole("goals: x", x, 0, ways.shape[1] - 1)] = 0
    if costs is not None:
        _check_shape("costs", costs, ways)
    step_costs = (
        np.ones(ways.size, np.uint8) if costs is None else np.clip(costs, 1, 255).astype(np.uint8).ravel()
    )
    limit = UNREACHED - 256 if limit is None else min(whole("limit", limit, 0), UNREACHED - 256)
    offsets = np.array([dy * ways.shape[1] + dx for dx, dy in DIRECTIONS])
    queue, queued = np.empty(ways.size + 1, np.int32), np.zeros(ways.size, np.uint8)
    _spread(ways.ravel(), step_costs, offsets, limit, found.ravel(), queue, queued)
    return found


def path_from(ways: Exits, found: Distances, x: int, y: int, costs: NDArray[Any] | None = None) -> list[Cell]:
    """The steps from (x, y) to the nearest goal of `distances`: empty if there, or if there is no way."""
    path: list[Cell] = []
    while 0 < found[y, x] < UNREACHED:
        options = [(x + dx, y + dy) for bit, (dx, dy) in enumerate(DIRECTIONS) if ways[y, x] >> bit & 1]
        x, y = min(
            options, key=lambda to: int(found[to[::-1]]) + (1 if costs is None else int(costs[to[::-1]]))
        )
        path.append((x, y))
    return path


def _check_shape(name: str, array: NDArray[Any], like: NDArray[Any]) -> None:
    if np.shape(array) != like.shape:
        raise ValueError(f"{name} must have the map's shape {like.shape}, not {np.shape(array)}")


@kernel
def _spread(
    ways: Exits,
    costs: NDArray[np.uint8],
    offsets: NDArray[np.int64],
    limit: int,
    found: Distances,
    queue: NDArray[np.int32],
    queued: NDArray[np.uint8],
) -> None:
    """Breadth first, revisiting a cell when a cheaper way to it turns up. The queue is a ring."""
    size = len(found)
    head = tail = 0
    for cell in range(size):
        if found[cell] == 0:
            queue[tail] = cell
            tail += 1
    while head != tail:
        cell = queue[head]
        head = 0 if head == size else head + 1
        queued[cell] = 0
        cost = found[cell] + costs[cell]
        if cost > limit:
            continue
        code = ways[cell]
        for bit in range(8):
            # Unsigned, which spares numba the test for an index that counts from the end.
            beside = np.uint64(cell + offsets[bit])
            if beside < np.uint64(size) and cost < found[beside] and code >> bit & 1:
                found[beside] = cost
                if queued[beside] == 0:
                    queued[beside] = 1
                    queue[tail] = beside
                    tail = 0 if tail == size else tail + 1
