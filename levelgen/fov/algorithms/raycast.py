"""Raycasting: a Bresenham line to each cell on the edge of the square that holds the shape.

Neighbouring rays share most of their cells, so they travel as a bundle until a wall parts them.
That reads each cell about once, and sees exactly what `explain.rays` walks one ray at a time.
"""

import numpy as np

from levelgen.fov.algorithms.scanning import (
    FLOORS,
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
    _add_view(clear, seen, spans, x, y)
    return True


@bare_kernel
def _add_view(clear: Mask, seen: Mask, spans: Ints, x: int, y: int) -> None:
    """Mark in `seen` what is seen from (x, y).

    Columns count from the quadrant's left diagonal, 0 to 2·depth, and ray n ends at column n of row
    `reach`. A bundle is the rays from `low` to `high`.
    """
    height, width = clear.shape
    stack, origin = new_stack(), y * width + x
    seen.flat[origin] = True
    reach = len(spans) - 1
    for turn in range(4):
        forward, deepest = heading(turn, x, y, width, height)
        step, room_right = heading(turn + 1, x, y, width, height)
        room_left = heading(turn + 3, x, y, width, height)[1]
        deepest = min(deepest, reach)
        stack[0], waiting = (1, 0, 2 * reach), 1
        while waiting:
            waiting -= 1
            depth, low, high = stack[waiting]
            while depth <= deepest:
                row, span = origin + depth * (forward - step), spans[np.uint64(depth)]
                first = max(_column_of(low, depth, reach), depth - min(span, room_left))
                last = min(_column_of(high, depth, reach), depth + min(span, room_right))
                start = mark_run(clear, seen, row, step, first, last, WALLS)
                if start > last:
                    break
                if start > first:
                    low = _last_ray_before(start, depth, reach) + 1
                end = mark_run(clear, seen, row, step, start, last, FLOORS)
                if end > last:
                    depth += 1
                    continue
                resume = mark_run(clear, seen, row, step, end, last, WALLS)
                onward = depth + 1, low, _last_ray_before(end, depth, reach)
                if resume <= last:
                    rest = depth, _last_ray_before(resume, depth, reach) + 1, high
                    onward, stack[waiting] = narrower_first(onward, rest)
                    waiting += 1
                depth, low, high = onward


@bare_kernel
def _column_of(ray: int, depth: int, reach: int) -> int:
    """Where a ray crosses a row. As in `line`, a half rounds toward the axis."""
    dividend = depth * ray + ((reach - (ray > reach)) >> 1)
    if reach < 1 << 15:  # this runs twice a row, and 32 bits divide faster
        return int(np.int64(np.uint32(dividend) // np.uint32(reach)))
    return quotient(dividend, reach)


@bare_kernel
def _last_ray_before(column: int, depth: int, reach: int) -> int:
    return quotient(column * reach - ((reach - (column > depth)) >> 1) - 1, depth)


@bare_kernel
def scan_each(clear: Mask, seen: Mask, spans: Ints, sources: Ints) -> None:
    for index in range(len(sources)):
        _add_view(clear, seen, spans, sources[index, 0], sources[index, 1])
