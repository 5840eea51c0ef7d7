"""The cone that narrows a field of view. A cell is in it if its centre is, or lies on its edge."""

import math
from typing import Any

from levelgen.arguments import number
from levelgen.geometry import Mask
from levelgen.jit import kernel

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


@kernel
def cone_of(dx: float, dy: float, arc: float) -> Cone:
    """The cone of `arc` degrees about (dx, dy). About (0, 0) it holds every cell."""
    longer = max(abs(dx), abs(dy))
    if longer == 0:
        return 1.0, 0.0, -1 - _SLACK
    dx, dy = dx / longer, dy / longer
    length = math.sqrt(dx * dx + dy * dy)
    return dx / length, dy / length, math.cos(math.radians(arc / 2)) - _SLACK


@kernel
def in_cone(cone: Cone, dx: float, dy: float) -> bool:
    """Whether the cell at this offset from the viewer is in the cone. Signed squares spare a root."""
    ahead = dx * cone[0] + dy * cone[1]
    return ahead * abs(ahead) >= cone[2] * abs(cone[2]) * (dx * dx + dy * dy)


@kernel
def turned(cone: Cone) -> Cone:
    """The cone as it looks from the next quadrant: east, then south, west and north."""
    return cone[1], -cone[0], cone[2]


@kernel
def least_slope(cone: Cone) -> float:
    """The least dy / dx of the cone within the east quadrant, from -1 to 1; over 1 if it is not there."""
    if in_cone(cone, 1.0, -1.0):
        return -1.0
    sine = math.sqrt(max(1 - cone[2] * cone[2], 0.0))
    edge_x, edge_y = cone[0] * cone[2] + cone[1] * sine, cone[1] * cone[2] - cone[0] * sine
    return min(edge_y / edge_x, 1.0) if abs(edge_y) <= edge_x + 1e-6 else 2.0


@kernel
def keep_cone(seen: Mask, x: int, y: int, dx: float, dy: float, arc: float) -> None:
    """Clear the cells that lie outside the cone of a viewer at (x, y)."""
    cone = cone_of(dx, dy, arc)
    for row in range(seen.shape[0]):
        for column in range(seen.shape[1]):
            seen[row, column] &= in_cone(cone, float(column - x), float(row - y))
