"""Classic shadowcasting, in exact integers. It lights the same cells as `callbacks.shadowcast`."""

import numpy as np

from levelgen.fov.algorithms.scanning import (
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
    _add_view(clear, seen, spans, x, y)
    return True


@bare_kernel
def _add_view(clear: Mask, seen: Mask, spans: Ints, x: int, y: int) -> None:
    """Mark in `seen` what is seen from (x, y).

    An octant's rows are read from the diagonal to the axis, so columns run from -depth to 0.
    A sector lies between the slopes `flat` and `steep`, which are not negative.
    """
    height, width = clear.shape
    stack, origin = new_stack(), y * width + x
    seen.flat[origin] = True
    for octant in range(8):
        forward, deepest = heading(octant, x, y, width, height)
        outward, room = heading(octant + 1 + (octant >> 2 << 1), x, y, width, height)
        deepest = min(deepest, len(spans) - 1)
        stack[0], waiting = (1, 0, ONE), 1
        while waiting:
            waiting -= 1
            depth, flat, steep = stack[waiting]
            while depth <= deepest:
                row, widest = origin + depth * forward, min(depth, min(spans[np.uint64(depth)], room))
                first = -min((steep * (2 * depth + 1) + ONE + SLACK) >> (POINT + 1), widest)
                last = -((flat * (2 * depth - 1) + ONE - 1) >> (POINT + 1))
                start = mark_run(clear, seen, row, -outward, first, last, WALLS)
                if start > last and first != last + 1:
                    break  # otherwise the edges have crossed, and sight slips between two cells of the row
                if start > first:
                    steep = _slope_before(start, 2 * depth + 1)
                end = mark_run(clear, seen, row, -outward, start, last, FLOORS)
                if end > last:
                    depth += 1
                    continue
                resume = mark_run(clear, seen, row, -outward, end, last, WALLS)
                shadow = _slope_before(end, 2 * depth - 1)
                onward = depth + 1 if shadow <= steep else deepest + 1, shadow, steep
                if resume <= last:
                    rest = depth, flat, _slope_before(resume, 2 * depth + 1)
                    onward, stack[waiting] = narrower_first(onward, rest)
                    waiting += 1
                depth, flat, steep = onward


@bare_kernel
def _slope_before(column: int, run: int) -> int:
    """Of a corner on the diagonal's side of a cell. `run` counts half cells."""
    return quotient((1 - 2 * column) << POINT, run)


@bare_kernel
def scan_each(clear: Mask, seen: Mask, spans: Ints, sources: Ints) -> None:
    for index in range(len(sources)):
        _add_view(clear, seen, spans, sources[index, 0], sources[index, 1])
