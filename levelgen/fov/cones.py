"""The cone that narrows a field of view. A cell is in it if its centre is, or lies on its edge."""

import math
from typing import Any

from levelgen.arguments import number
from levelgen.geometry import Mask
from levelgen.jit import bare_kernel, portable_kernel

ARC = 90
#: The unit vector along the middle of a cone, and the cosine of the angle from there to an edge.
Cone = tuple[float, float, float]
_SLACK = 1e-12  # keeps the cells that lie exactly on an edge, such as the diagonals of a 90° cone


def checked_cone(facing: Any, arc: float, direction: Any, width: float) -> tuple[float, float, float] | None:
    """(dx, dy, degrees) from either pair of names, or None if the viewer faces no way."""
    if facing is None and direction is None:
        return None
    if facing is not None and direction is not None:
        raise TypeError("give facing or direction, not both")
    if arc != ARC and width != ARC:
        raise TypeError("give arc or width, not both")
    name, pair = ("facing", facing) if direction is None else ("direction", direction)
    try:
        dx, dy = pair
    except (TypeError, ValueError):
        raise TypeError(f"{name} must be a pair (dx, dy), not {pair!r:.60}") from None
    dx, dy = number(name, dx), number(name, dy)
    if direction is not None and dx == dy == 0:
        raise ValueError("direction must not be (0, 0)")
    return dx, dy, number("arc", arc, 0, 360) if width == ARC else number("width", width, 0, 360)


@bare_kernel
def edge_cosine(arc: float) -> float:
    """The cosine at the edges of a cone that is `arc` degrees wide."""
    return math.cos(math.radians(arc / 2)) - _SLACK


@bare_kernel
def cone_of(dx: float, dy: float, cosine: float) -> Cone:
    """The cone about (dx, dy) with that `edge_cosine`. About (0, 0) it holds every cell."""
    longer = max(abs(dx), abs(dy))
    if longer == 0:
        return 1.0, 0.0, -1 - _SLACK
    if not 1e-100 < longer < 1e100:  # whose square would be lost
        dx, dy = dx / longer, dy / longer
    length = math.sqrt(dx * dx + dy * dy)
    return dx / length, dy / length, cosine


@bare_kernel
def in_cone(cone: Cone, dx: float, dy: float) -> bool:
    """Whether the cell at this offset from the viewer is in the cone. Signed squares spare a root."""
    ahead = dx * cone[0] + dy * cone[1]
    return ahead * abs(ahead) >= cone[2] * abs(cone[2]) * (dx * dx + dy * dy)


@bare_kernel
def edges_of(cone: Cone) -> tuple[float, float]:
    """The bearings of a cone's first and last edge, going clockwise."""
    ahead_x, ahead_y, cosine = cone
    if cosine <= -1:
        return 0.0, 8.0
    sine = math.sqrt(1 - cosine * cosine)
    first = _bearing(ahead_x * cosine + ahead_y * sine, ahead_y * cosine - ahead_x * sine)
    last = _bearing(ahead_x * cosine - ahead_y * sine, ahead_y * cosine + ahead_x * sine)
    return first, last + 8 * (last < first)


@bare_kernel
def _bearing(dx: float, dy: float) -> float:
    """Where a direction meets the square about the viewer: 0 to 8, clockwise from its top right corner."""
    if abs(dx) >= abs(dy):
        return (1 if dx > 0 else 5) + dy / dx
    return (3 if dy > 0 else 7) - dx / dy


@portable_kernel
def keep_cone(seen: Mask, x: int, y: int, dx: float, dy: float, arc: float) -> None:
    """Clear the cells that lie outside the cone of a viewer at (x, y)."""
    cone = cone_of(dx, dy, edge_cosine(arc))
    for row in range(seen.shape[0]):
        for column in range(seen.shape[1]):
            seen[row, column] &= in_cone(cone, float(column - x), float(row - y))
