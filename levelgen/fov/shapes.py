"""The outline of a field of view, and the cone that narrows it."""

import math
from numbers import Real

import numpy as np

from levelgen.arguments import number, unknown
from levelgen.fov.grids import Ints
from levelgen.geometry import Mask
from levelgen.jit import kernel

#: The names that `shape` takes.
SHAPES = ("circle", "square", "diamond")


def row_spans(radius: float | None, shape: str, longest: int) -> Ints:
    """For each distance along one axis, how far the shape extends along the other.

    It stops at `longest`, the map's longer side, so a huge radius costs no more than an unlimited one.
    """
    if shape not in SHAPES:
        raise ValueError(unknown("shape", shape, SHAPES))
    if radius is None or (isinstance(radius, Real) and radius >= 2 * longest):
        return np.full(longest + 1, longest, np.int64)
    radius = number("radius", radius, 0)
    depths = np.arange(min(int(radius), longest) + 1, dtype=np.int64)
    if shape == "square":
        return np.full_like(depths, int(radius))
    if shape == "diamond":
        return int(radius) - depths
    return np.sqrt(int(radius * radius) - depths * depths).astype(np.int64)


def keep_cone(seen: Mask, x: int, y: int, direction: tuple[float, float], width: float) -> None:
    """Clear the cells whose centres lie more than half of `width` degrees from `direction`."""
    try:
        dx, dy = direction
    except (TypeError, ValueError):
        raise TypeError(f"direction must be a pair (dx, dy), not {direction!r:.60}") from None
    length = math.hypot(number("direction", dx), number("direction", dy))
    if length == 0:
        raise ValueError("direction must not be (0, 0)")
    # The slack keeps cells that lie exactly on the edge, such as the diagonals of a 90° cone.
    least_cosine = math.cos(math.radians(number("width", width, 0, 360) / 2)) - 1e-12
    _keep_cone(seen, x, y, float(dx) / length, float(dy) / length, least_cosine)


@kernel
def _keep_cone(seen: Mask, x: int, y: int, ahead_x: float, ahead_y: float, least_cosine: float) -> None:
    for row in range(seen.shape[0]):
        for column in range(seen.shape[1]):
            dx, dy = float(column - x), float(row - y)
            seen[row, column] &= dx * ahead_x + dy * ahead_y >= least_cosine * math.sqrt(dx * dx + dy * dy)
