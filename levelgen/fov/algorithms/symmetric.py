"""Albert Ford's symmetric shadowcasting, in exact integers.

A wall is seen if a sector of sight touches it, and a floor if its centre lies in one.
"""

import math

import numpy as np

from levelgen.fov.algorithms.scanning import (
    EVERY_COLUMN,
    FLOORS,
    ONE,
    POINT,
    SLACK,
    WALLS,
    begin_scan,
    heading,
    mark_run,
    narrower_first,
    new_stack,
    quotient,
)
from levelgen.fov.grids import Ints
from levelgen.geometry import Mask
from levelgen.jit import bare_kernel, portable_kernel


@portable_kernel
def scan(clear: Mask, seen: Mask, spans: Ints, x: int, y: int) -> bool:
    """Fill `seen` with what is seen from (x, y), and return True, unless `begin_scan` refuses."""
    if not begin_scan(clear, seen, x, y):
        return False
    scan_between(clear, seen, spans, len(spans) - 1, x, y, None)
    return True


@bare_kernel
def scan_between(
    clear: Mask,
    seen: Mask,
    spans: Ints,
    reach: int,
    x: int,
    y: int,
    edges: tuple[float, float] | None,
) -> None:
    """Add `reach` rows of sight to `seen`, between a cone's `edges_of`. With None, its tests compile away.

    Columns count from the quadrant's left diagonal, 0 to 2·depth, so that no slope is negative.
    A sector lies between the slopes `low` and `high`.
    """
    height, width = clear.shape
    stack, origin = new_stack(), y * width + x
    seen.flat[origin] = True
    turns = (0, 4) if edges is None else (int(edges[0] / 2), math.ceil(edges[1] / 2))
    for turn in range(turns[0], turns[1]):
        forward, deepest = heading(turn, x, y, width, height)
        step, room_right = heading(turn + 1, x, y, width, height)
        room_left = heading(turn + 3, x, y, width, height)[1]
        deepest = min(deepest, reach)
        stack[0], waiting = (1, 0, 2 * ONE), 1
        while waiting:
            waiting -= 1
            depth, low, high = stack[waiting]
            while depth <= deepest:
                row, span = origin + depth * (forward - step), spans[np.uint64(depth)]
                first = max((depth * low + ONE // 2 + SLACK) >> POINT, depth - min(span, room_left))
                last = min((depth * high + ONE // 2 - 1) >> POINT, depth + min(span, room_right))
                shown = EVERY_COLUMN
                if edges is not None:
                    shown = (
                        math.ceil(depth * (edges[0] - 2 * turn)),
                        math.floor(depth * (edges[1] - 2 * turn)),
                    )
                    # A wall just outside the cone can shade a cell within it.
                    first, last = max(first, shown[0] - 1), min(last, shown[1] + 1)
                if first > last:
                    break
                # A floor at either end whose centre is outside the sector lets sight past, but is not seen.
                if clear.flat[np.uint64(row + first * step)]:
                    start = first + (first << POINT < depth * low)
                else:
                    start = mark_run(clear, seen, row, step, first, last, WALLS, shown)
                    if start > last:
                        break
                    low = _slope_before(start, depth)
                end = mark_run(clear, seen, row, step, start, last - 1, FLOORS, shown)
                if end >= last:
                    cell, shows = np.uint64(row + last * step), True
                    if clear.flat[cell]:
                        shows = (end == last) & (last << POINT <= depth * high + SLACK)
                    else:
                        high = _slope_before(last, depth)
                    seen.flat[cell] |= shows & (shown[0] <= last) & (last <= shown[1])
                    depth += 1
                    continue
                resume = mark_run(clear, seen, row, step, end, last, WALLS, shown)
                onward = depth + 1, low, _slope_before(end, depth)
                if resume <= last:
                    onward, stack[waiting] = narrower_first(
                        onward, (depth, _slope_before(resume, depth), high)
                    )
                    waiting += 1
                depth, low, high = onward


@bare_kernel
def _slope_before(column: int, depth: int) -> int:
    return quotient((2 * column - 1) << (POINT - 1), depth)


@bare_kernel
def scan_each(clear: Mask, seen: Mask, spans: Ints, sources: Ints) -> None:
    for index in range(len(sources)):
        scan_between(clear, seen, spans, len(spans) - 1, sources[index, 0], sources[index, 1], None)
