"""Checks that neighbouring squares agree about their water, after any half-step."""

from typing import Any, NamedTuple

import numpy as np

from levelgen.geometry import Mask, Rect
from levelgen.rivers.continents import SINK
from levelgen.rivers.grid import SquareGrid, Squares, Values
from levelgen.rivers.landscape import Window


class RiverFault(NamedTuple):
    """`x` and `y` are a square's centre, in the units of the patch, or from the corner of a window."""

    kind: str
    x: float
    y: float


def check_rivers(land: Window | Squares) -> list[RiverFault]:
    """Every fault in a window or a patch. Water that leaves by the rim is not followed.

    Each step is strictly downhill and each sink is under water, or there is a fault: so where there
    is none, no river runs in a circle, and every one ends in a sea or a lake.
    """
    grid, altitude, flow, exits = _unpack(land)
    x, y = (axis.ravel() for axis in grid.centres())
    here, known = np.arange(exits.size), (exits >= 0) & (exits <= SINK)
    below = np.clip(here + np.append(grid.strides, 0)[np.where(known, exits, SINK)], 0, exits.size - 1)
    # A flat index that runs off one row comes back on the next, far away.
    runs = known & (below != here) & (np.abs(x[below] - x) + np.abs(y[below] - y) == 1)
    runs &= _side_facing(grid, x[below] - x, y[below] - y) == exits
    faults: dict[str, Mask] = {
        "no exit": ~known,
        "exits clash": runs & runs[below] & (below[below] == here),
        "not downhill": runs & ~(altitude[below] < altitude) | ~np.isfinite(altitude),
        "flow drops": runs & ~(flow[below] >= flow),
        "no flow": ~(flow > 0),
        "ends on land": (exits == SINK) & ~(altitude < 0),
    }
    return [
        RiverFault(kind, float(x[at]), float(y[at]))
        for kind, mask in faults.items()
        for at in np.flatnonzero(mask)
    ]


def _side_facing(grid: SquareGrid, dx: Values, dy: Values) -> Values:
    if grid.tilted:
        dx, dy = dx + dy, dy - dx
    return np.where(dy == 0, 1 - dx, 2 - dy)


def _unpack(land: Any) -> tuple[SquareGrid, Values, Values, Values]:
    if isinstance(land, Squares):
        grid, arrays = land.grid, [land.values[name] for name in Window._fields]
    elif isinstance(land, Window):
        arrays = [np.asarray(array) for array in land]
        grid = SquareGrid(0, Rect(0, 0, arrays[0].shape[-1], len(arrays[0])))
    else:
        raise TypeError(f"land must be a Window or Squares, not {type(land).__name__}")
    if any(array.shape != grid.shape for array in arrays):
        raise ValueError(f"land must have an altitude, a flow and an exit of shape {grid.shape}")
    altitude, flow, exits = (array.ravel() for array in arrays)
    if exits.dtype.kind not in "iu":
        raise TypeError(f"land must have whole numbers as its exit, not {exits.dtype}")
    return grid, altitude, flow, exits
