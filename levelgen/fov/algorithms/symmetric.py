"""Albert Ford's symmetric shadowcasting, in exact integers.

A wall is seen if a sector of sight touches it, and a floor if its centre lies in one.
"""

import math

import numpy as np

from levelgen.fov.algorithms.scanning import EVERY_COLUMN, heading, mark_run, quotient
from levelgen.fov.grids import Ints
from levelgen.geometry import Mask
from levelgen.jit import kernel


@kernel
def scan(clear: Mask, seen: Mask, spans: Ints, x: int, y: int) -> None:
    """Mark in `seen` what is seen from (x, y)."""
    scan_between(clear, seen, spans, len(spans) - 1, x, y, np.empty((len(spans), 5), np.int64), None)


@kernel
def scan_between(
    clear: Mask,
    seen: Mask,
    spans: Ints,
    reach: int,
    x: int,
    y: int,
    stack: Ints,
    edges: tuple[float, float] | None,
) -> None:
    """As `scan`, for `reach` rows, and between a cone's `edges_of`. With None, the cone's tests compile away.

    Columns count from the quadrant's left diagonal, 0 to 2·depth, so that no slope is negative.
    A sector lies between the slopes low/low_run and high/high_run.
    """
    height, width = clear.shape
    origin = y * width + x
    seen.flat[origin] = True
    turns = (0, 4) if edges is None else (int(edges[0] / 2), math.ceil(edges[1] / 2))
    for turn in range(turns[0], turns[1]):
        forward, deepest = heading(turn, x, y, width, height)
        step, room_right = heading(turn + 1, x, y, width, height)
        room_left = heading(turn + 3, x, y, width, height)[1]
        deepest = min(deepest, reach)
        depth, low, low_run, high, high_run, waiting = 1, 0, 2, 4, 2, 0
        while True:
            if depth > deepest:
                if waiting == 0:
                    break
                waiting -= 1
                depth, low, low_run = stack[waiting, 0], stack[waiting, 1], stack[waiting, 2]
                high, high_run = stack[waiting, 3], stack[waiting, 4]
            row = origin + depth * (forward - step)
            first = max(quotient(depth * low + (low_run >> 1), low_run), depth - min(spans[depth], room_left))
            last = quotient(depth * high + (high_run >> 1) - 1, high_run)
            last = min(last, depth + min(spans[depth], room_right))
            shown = EVERY_COLUMN
            if edges is not None:
                shown = math.ceil(depth * (edges[0] - 2 * turn)), math.floor(depth * (edges[1] - 2 * turn))
                # A wall just outside the cone can shade a cell within it.
                first, last = max(first, shown[0] - 1), min(last, shown[1] + 1)
            start = mark_run(clear, seen, row, step, first, last, False, shown)
            if start > last:
                depth = deepest + 1
                continue
            if start > first:
                low, low_run = 2 * start - 1, 2 * depth
            # A floor at either end whose centre is outside the sector lets sight past, but is not seen.
            centred = last - (last * high_run > depth * high)
            start += start * low_run < depth * low
            end = mark_run(clear, seen, row, step, start, centred, True, shown)
            if end == last:
                end += 1 if clear.flat[np.uint64(row + end * step)] else 0
            if end <= last:
                resume = mark_run(clear, seen, row, step, end, last, False, shown)
                if resume <= last:
                    stack[waiting, 0], stack[waiting, 1], stack[waiting, 2] = depth, 2 * resume - 1, 2 * depth
                    stack[waiting, 3], stack[waiting, 4] = high, high_run
                    waiting += 1
                high, high_run = 2 * end - 1, 2 * depth
            depth += 1


@kernel
def scan_each(clear: Mask, seen: Mask, spans: Ints, sources: Ints) -> None:
    stack = np.empty((len(spans), 5), np.int64)
    for index in range(len(sources)):
        scan_between(clear, seen, spans, len(spans) - 1, sources[index, 0], sources[index, 1], stack, None)
