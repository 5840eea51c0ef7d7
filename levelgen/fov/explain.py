"""Ways to show how an algorithm behaves. They are for study, and far slower than `visible`."""

from functools import partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from levelgen.fov.gaps import scan_sealed
from levelgen.fov.grids import Ints, around, grid, packed, position
from levelgen.fov.outlines import line_points
from levelgen.fov.scanners import prepare
from levelgen.fov.shapes import row_spans
from levelgen.fov.sight import visible
from levelgen.geometry import Cell, Mask

MOST_CELLS = 512 * 512


def one_way(
    transparent: ArrayLike,
    x: int,
    y: int,
    radius: float | None = None,
    *,
    algorithm: str = "symmetric",
    shape: str = "circle",
    gaps: bool = True,
) -> Mask:
    """bool[y, x]: the open cells that the viewer sees but that do not see the viewer, or the reverse."""
    cells = grid(transparent)
    x, y, spans = _checked(cells, x, y, radius, shape)
    result = visible(cells, x, y, radius, algorithm=algorithm, shape=shape, gaps=gaps) & packed(cells)
    in_range = visible(np.ones(cells.shape, np.bool_), x, y, radius, shape=shape)
    scan = prepare(algorithm, shape, radius, max(cells.shape))[0]
    scan = scan if gaps else partial(scan_sealed, scan)
    for other_y, other_x in np.argwhere(in_range & packed(cells)).tolist():
        # Only the rectangle between two cells bears on whether one sees the other.
        left, top = min(x, other_x), min(y, other_y)
        between = packed(cells[top : max(y, other_y) + 1, left : max(x, other_x) + 1])
        seen = np.zeros(between.shape, np.bool_)
        scan(between, seen, spans, other_x - left, other_y - top)
        if seen[y - top, x - left]:
            result[other_y, other_x] = not result[other_y, other_x]
    return result


def rays(
    transparent: ArrayLike, x: int, y: int, radius: float | None = None, *, shape: str = "circle"
) -> list[list[Cell]]:
    """The (x, y) cells along each of the raycaster's rays, clockwise from the top left.

    A ray starts at the viewer, and ends on its first wall or at the edge of the shape or the map.
    """
    cells = grid(transparent)
    x, y, spans = _checked(cells, x, y, radius, shape)
    reach = len(spans) - 1
    side = range(-reach, reach)
    ends = [(n, -reach) for n in side] + [(reach, n) for n in side]
    ends += [(-dx, -dy) for dx, dy in ends]
    return [_ray(cells, spans, x, y, dx, dy) for dx, dy in ends or [(0, 0)]]


def _ray(cells: NDArray[Any], spans: Ints, x: int, y: int, dx: int, dy: int) -> list[Cell]:
    height, width = cells.shape
    ray = []
    for at_x, at_y in line_points(x, y, x + dx, y + dy):
        if not (0 <= at_x < width and 0 <= at_y < height) or abs(at_x - x) > spans[abs(at_y - y)]:
            break
        ray.append((at_x, at_y))
        if len(ray) > 1 and not cells[at_y, at_x]:
            break
    return ray


def _checked(cells: NDArray[Any], x: int, y: int, radius: float | None, shape: str) -> tuple[int, int, Ints]:
    x, y = position(cells, x, y)
    spans = row_spans(radius, shape, max(cells.shape))
    if (size := around(cells, x, y, len(spans) - 1)[0].size) > MOST_CELLS:
        raise ValueError(f"radius {radius} spans {size:,} cells of this map; the limit is {MOST_CELLS:,}")
    return x, y, spans
