"""Raycasting and shadowcasting through callbacks, after Jeremy Mates's Perl module Game::RaycastFOV."""

import math
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from levelgen.arguments import number, whole
from levelgen.fov.outlines import PointCallback, check_callbacks, line

CellCallback = Callable[[int, int, int, int], object]
SlopeSector = tuple[int, float, float]  # its first row, then its steep and its flat slope

# For each octant, the (dx, dy) of one step to the next row, then of one step from the axis along a row.
_OCTANTS = (
    (0, -1, -1, 0),
    (-1, 0, 0, -1),
    (1, 0, 0, -1),
    (0, -1, 1, 0),
    (0, 1, 1, 0),
    (1, 0, 0, 1),
    (-1, 0, 0, 1),
    (0, 1, -1, 0),
)


def raycast(
    circle_fn: Callable[..., object], point_fn: PointCallback, x: int, y: int, *circle_args: Any
) -> None:
    """Run `line(point_fn, ...)` from (x, y) to each point of `circle_fn(..., x, y, *circle_args)`."""
    check_callbacks(circle_fn=circle_fn, point_fn=point_fn)
    circle_fn(lambda end_x, end_y: line(point_fn, x, y, end_x, end_y), x, y, *circle_args)


def shadowcast(
    x: int,
    y: int,
    radius: float,
    is_blocked: CellCallback,
    lit: CellCallback,
    in_radius: Callable[[int, int, Any], object],
) -> None:
    """Call `lit(x, y, dx, dy)` for the cells seen from (x, y), some of them more than once.

    `is_blocked(x, y, dx, dy)` says what stops sight, and `in_radius(dx, dy, radius)` gives the shape.
    The callbacks may be given cells that are off your map.
    """
    x, y, rows = whole("x", x), whole("y", y), int(number("radius", radius, 0))
    check_callbacks(is_blocked=is_blocked, lit=lit, in_radius=in_radius)

    def visit(octant: tuple[int, int, int, int], depth: int, column: int) -> bool:
        dx, dy = depth * octant[0] + column * octant[2], depth * octant[1] + column * octant[3]
        if in_radius(dx, dy, radius):
            lit(x + dx, y + dy, dx, dy)
        return bool(is_blocked(x + dx, y + dy, dx, dy))

    lit(x, y, 0, 0)
    for octant in _OCTANTS:
        visit_cell = partial(visit, octant)
        # A stack of generators gives the order of a recursive scan, with no limit on its depth.
        scans = [_scan(visit_cell, rows, 1, 1.0, 0.0)]
        while scans:
            if sector := next(scans[-1], None):
                scans.append(_scan(visit_cell, rows, *sector))
            else:
                scans.pop()


def _scan(
    visit: Callable[[int, int], bool], rows: int, first: int, steep: float, flat: float
) -> Iterator[SlopeSector]:
    """Visit a sector's cells, and yield each narrower sector that a wall splits off."""
    for depth in range(first, rows + 1):
        if (flat - steep) * (depth - 0.5) > 2:  # the edges have crossed by more than any cell can span
            return
        shadow = None  # in a run of walls, the slope at which its shadow ends
        for column in range(min(depth, math.ceil(steep * (depth + 0.5) + 0.5)), -1, -1):
            low, high = (column - 0.5) / (depth + 0.5), (column + 0.5) / (depth - 0.5)
            if steep < low:
                continue
            if flat > high:
                break
            if visit(depth, column):
                if shadow is None and steep >= high:
                    yield depth + 1, steep, high
                shadow = low
            elif shadow is not None:
                steep, shadow = shadow, None
        if shadow is not None:
            return
