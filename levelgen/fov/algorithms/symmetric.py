"""Albert Ford's symmetric shadowcasting, in exact integers.

A wall is seen if a sector of sight touches it, and a floor if its centre lies in one.
"""

import numpy as np

from levelgen.fov.algorithms.scanning import heading, mark_run, quotient
from levelgen.fov.grids import Ints
from levelgen.geometry import Mask
from levelgen.jit import kernel


@kernel
def scan(transparent: Mask, result: Mask, spans: Ints, x: int, y: int) -> None:
    """Mark in `result` what is seen from (x, y)."""
    height, width = transparent.shape
    clear, seen = transparent.ravel(), result.ravel()
    stack = np.empty((len(spans), 5), np.int64)
    origin = y * width + x
    seen[origin] = True
    for turn in range(4):
        forward, deepest = heading(turn, x, y, width, height)
        step, room_right = heading(turn + 1, x, y, width, height)
        room_left = heading(turn + 3, x, y, width, height)[1]
        deepest = min(deepest, len(spans) - 1)
        scan_quadrant(clear, seen, stack, spans, spans, origin, forward, step, deepest, room_left, room_right)


@kernel
def scan_quadrant(
    clear: Mask,
    seen: Mask,
    stack: Ints,
    lefts: Ints,
    rights: Ints,
    origin: int,
    forward: int,
    step: int,
    deepest: int,
    room_left: int,
    room_right: int,
) -> int:
    """Scan rows that extend `lefts` and `rights` from the axis. Returns the depth of the last one read.

    Columns count from the quadrant's left diagonal, 0 to 2·depth, so that no slope is negative.
    A sector lies between the slopes low/low_run and high/high_run.
    """
    depth, low, low_run, high, high_run, waiting, reached = 1, 0, 2, 4, 2, 0, 0
    while depth <= deepest or waiting:
        if depth > deepest:
            waiting -= 1
            depth, low, low_run = stack[waiting, 0], stack[waiting, 1], stack[waiting, 2]
            high, high_run = stack[waiting, 3], stack[waiting, 4]
        row, reached = origin + depth * (forward - step), max(reached, depth)
        first = max(quotient(depth * low + (low_run >> 1), low_run), depth - min(lefts[depth], room_left))
        last = quotient(depth * high + (high_run >> 1) - 1, high_run)
        last = min(last, depth + min(rights[depth], room_right))
        start = mark_run(clear, seen, row, step, first, last, False)
        if start > last:
            depth = deepest + 1
            continue
        if start > first:
            low, low_run = 2 * start - 1, 2 * depth
        # A floor at either end whose centre is outside the sector lets sight past, but is not seen.
        centred = last - (last * high_run > depth * high)
        end = mark_run(clear, seen, row, step, start + (start * low_run < depth * low), centred, True)
        if end == last:
            end += clear[np.uint64(row + end * step)]
        if end <= last:
            resume = mark_run(clear, seen, row, step, end, last, False)
            if resume <= last:
                stack[waiting, 0], stack[waiting, 1], stack[waiting, 2] = depth, 2 * resume - 1, 2 * depth
                stack[waiting, 3], stack[waiting, 4] = high, high_run
                waiting += 1
            high, high_run = 2 * end - 1, 2 * depth
        depth += 1
    return reached


@kernel
def scan_each(transparent: Mask, result: Mask, spans: Ints, sources: Ints) -> None:
    for index in range(len(sources)):
        scan(transparent, result, spans, sources[index, 0], sources[index, 1])
