"""Classic shadowcasting, in exact integers. It lights the same cells as `callbacks.shadowcast`."""

import numpy as np

from levelgen.fov.algorithms.scanning import heading, mark_run, quotient
from levelgen.fov.grids import Ints
from levelgen.geometry import Mask
from levelgen.jit import kernel


@kernel
def scan(clear: Mask, seen: Mask, spans: Ints, x: int, y: int) -> None:
    """Mark in `seen` what is seen from (x, y).

    An octant's rows are read from the diagonal to the axis, so columns run from -depth to 0.
    A sector lies between the slopes steep/steep_run and flat/flat_run, which are not negative.
    """
    height, width = clear.shape
    stack = np.empty((len(spans), 5), np.int64)
    origin = y * width + x
    seen.flat[origin] = True
    for octant in range(8):
        forward, deepest = heading(octant, x, y, width, height)
        outward, room = heading(octant + 1 + (octant >> 2 << 1), x, y, width, height)
        deepest = min(deepest, len(spans) - 1)
        depth, steep, steep_run, flat, flat_run, waiting = 1, 1, 1, 0, 1, 0
        while True:
            if depth > deepest:
                if waiting == 0:
                    break
                waiting -= 1
                depth, steep, steep_run = stack[waiting, 0], stack[waiting, 1], stack[waiting, 2]
                flat, flat_run = stack[waiting, 3], stack[waiting, 4]
            row = origin + depth * forward
            first = -quotient(steep * (2 * depth + 1) + steep_run, 2 * steep_run)
            first = max(first, -min(depth, min(spans[depth], room)))
            last = -quotient(flat * (2 * depth - 1) + flat_run - 1, 2 * flat_run)
            start = mark_run(clear, seen, row, -outward, first, last, False)
            if start > last:
                # A sector whose edges have crossed may slip between two cells of a row, and go on.
                depth = depth + 1 if first == last + 1 else deepest + 1
                continue
            if start > first:
                steep, steep_run = 1 - 2 * start, 2 * depth + 1
            end = mark_run(clear, seen, row, -outward, start, last, True)
            if end <= last:
                resume = mark_run(clear, seen, row, -outward, end, last, False)
                if resume <= last:
                    stack[waiting, 0], stack[waiting, 1] = depth, 1 - 2 * resume
                    stack[waiting, 2], stack[waiting, 3], stack[waiting, 4] = 2 * depth + 1, flat, flat_run
                    waiting += 1
                flat, flat_run = 1 - 2 * end, 2 * depth - 1
                if steep * flat_run < flat * steep_run:
                    depth = deepest
            depth += 1


@kernel
def scan_each(clear: Mask, seen: Mask, spans: Ints, sources: Ints) -> None:
    for index in range(len(sources)):
        scan(clear, seen, spans, sources[index, 0], sources[index, 1])
