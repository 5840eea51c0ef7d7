"""Raycasting: a Bresenham line to each cell on the edge of the square that holds the shape.

Neighbouring rays share most of their cells, so they travel as a bundle until a wall parts them.
That reads each cell about once, and sees exactly what `explain.rays` walks one ray at a time.
"""

import numpy as np

from levelgen.fov.algorithms.scanning import heading, mark_run, quotient
from levelgen.fov.grids import Ints
from levelgen.geometry import Mask
from levelgen.jit import kernel


@kernel
def scan(clear: Mask, seen: Mask, spans: Ints, x: int, y: int) -> None:
    """Mark in `seen` what is seen from (x, y).

    Columns count from the quadrant's left diagonal, 0 to 2·depth, and ray n ends at column n of row
    `reach`. A bundle is the rays from `low` to `high`.
    """
    height, width = clear.shape
    stack = np.empty((len(spans), 3), np.int64)
    origin = y * width + x
    seen.flat[origin] = True
    reach = len(spans) - 1
    for turn in range(4):
        forward, deepest = heading(turn, x, y, width, height)
        step, room_right = heading(turn + 1, x, y, width, height)
        room_left = heading(turn + 3, x, y, width, height)[1]
        deepest = min(deepest, reach)
        depth, low, high, waiting = 1, 0, 2 * reach, 0
        while True:
            if depth > deepest:
                if waiting == 0:
                    break
                waiting -= 1
                depth, low, high = stack[waiting, 0], stack[waiting, 1], stack[waiting, 2]
            row = origin + depth * (forward - step)
            first = max(_column_of(low, depth, reach), depth - min(spans[depth], room_left))
            last = min(_column_of(high, depth, reach), depth + min(spans[depth], room_right))
            start = mark_run(clear, seen, row, step, first, last, False)
            if start > last:
                depth = deepest + 1
                continue
            if start > first:
                low = _last_ray_before(start, depth, reach) + 1
            end = mark_run(clear, seen, row, step, start, last, True)
            if end <= last:
                resume = mark_run(clear, seen, row, step, end, last, False)
                if resume <= last:
                    stack[waiting, 0], stack[waiting, 2] = depth, high
                    stack[waiting, 1] = _last_ray_before(resume, depth, reach) + 1
                    waiting += 1
                high = _last_ray_before(end, depth, reach)
            depth += 1


@kernel
def _column_of(ray: int, depth: int, reach: int) -> int:
    """Where a ray crosses a row. As in `line`, a half rounds toward the axis."""
    dividend = depth * ray + ((reach - (ray > reach)) >> 1)
    if reach < 1 << 15:  # this runs twice a row, and 32 bits divide faster
        return int(np.int64(np.uint32(dividend) // np.uint32(reach)))
    return quotient(dividend, reach)


@kernel
def _last_ray_before(column: int, depth: int, reach: int) -> int:
    return quotient(column * reach - ((reach - (column > depth)) >> 1) - 1, depth)


@kernel
def scan_each(clear: Mask, seen: Mask, spans: Ints, sources: Ints) -> None:
    for index in range(len(sources)):
        scan(clear, seen, spans, sources[index, 0], sources[index, 1])
