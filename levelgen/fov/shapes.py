"""The outline of a field of view."""

import math
from numbers import Real

import numpy as np

from levelgen.arguments import number, unknown
from levelgen.fov.grids import Ints
from levelgen.jit import kernel, uncompiled

#: The names that `shape` takes.
SHAPES = ("circle", "square", "diamond")
_SQUARE, _DIAMOND = SHAPES.index("square"), SHAPES.index("diamond")


def shape_code(shape: str) -> int:
    """The number by which kernels know a shape."""
    if shape not in SHAPES:
        raise ValueError(unknown("shape", shape, SHAPES))
    return SHAPES.index(shape)


def checked_radius(radius: float | None, longest: int) -> float:
    """`radius`, or one that spans the map if it is None or larger. `longest` is the map's longer side."""
    if radius is None or (isinstance(radius, Real) and radius >= 2 * longest):
        return 2.0 * longest
    return number("radius", radius, 0)


def row_spans(radius: float | None, shape: str, longest: int) -> Ints:
    """For each distance along one axis, how far the shape extends along the other.

    It stops at `longest`, the map's longer side, so a huge radius costs no more than an unlimited one.
    """
    code, radius, span = shape_code(shape), checked_radius(radius, longest), uncompiled(span_at)
    return np.array([span(radius, code, depth) for depth in range(min(int(radius), longest) + 1)], np.int64)


@kernel
def span_at(radius: float, shape: int, depth: int) -> int:
    """How far a shape extends to either side, at a `depth` that is within its radius."""
    if shape == _SQUARE:
        return int(radius)
    if shape == _DIAMOND:
        return int(radius) - depth
    return int(math.sqrt(int(radius * radius) - depth * depth))
