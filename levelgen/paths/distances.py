"""How far each cell is from the nearest goal."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from levelgen.arguments import number
from levelgen.geometry import Cell
from levelgen.grids import as_cell, as_grid
from levelgen.paths.flood import UNREACHED, Distances, PricedWays
from levelgen.paths.ripples import ripple, suits_ripples
from levelgen.paths.steps import Exits

Goals = Iterable[Cell] | NDArray[Any]


def distances(
    ways: Exits, goals: Goals, costs: NDArray[Any] | None = None, limit: float | None = None
) -> Distances:
    """The cost of the cheapest walk from each cell to a goal: UNREACHED if there is none within `limit`.

    `ways` comes from `exits`. Goals are (x, y) pairs, or a bool mask. `costs` gives what it costs to step
    onto each cell, where 0 is blocked; without it, every step costs 1. The result is int32, or float64 if
    a cost has a fraction.
    """
    terrain = PricedWays.of(ways, costs)
    found = at_goals("goals", terrain, goals)
    limit = read_limit(limit, 0)
    if costs is None and limit is not None and suits_ripples(found.size, limit):
        ripple(terrain.ways, found, int(limit))
    else:
        terrain.flood(found, limit)
    return found


def path_from(ways: Exits, found: Distances, x: int, y: int, costs: NDArray[Any] | None = None) -> list[Cell]:
    """The steps from (x, y) to the nearest goal of `distances`: empty if there, or if there is no way.

    `ways` and `costs` must be those that `found` was made with.
    """
    terrain = PricedWays.of(ways, costs)
    found = as_grid("found", found, terrain.ways.shape)
    x, y = as_cell("x, y", (x, y), found.shape)
    path = terrain.descend(found, x, y, exact=costs is not None)
    x, y = path[-1] if path else (x, y)
    if 0 < found.item(y, x) < UNREACHED:
        raise ValueError(f"found was not made with these ways and costs: they disagree at x={x}, y={y}")
    return path


def at_goals(name: str, terrain: PricedWays, goals: Goals) -> Distances:
    """A map with 0 at each goal, and UNREACHED elsewhere."""
    found = terrain.unreached()
    if isinstance(goals, np.ndarray) and goals.dtype == np.bool_:
        found[as_grid(name, goals, found.shape)] = 0
    elif isinstance(goals, Mapping) or not isinstance(goals, Iterable):
        raise TypeError(f"{name} must be (x, y) pairs or a bool mask; only distance_map takes weights")
    else:
        for goal in goals:
            x, y = as_cell(name, goal, found.shape)
            found[y, x] = 0
    return found


def read_limit(limit: float | None, least: float | None = None) -> float | None:
    """A checked limit. Infinity is none."""
    return None if limit is None or limit == np.inf else number("limit", limit, least)
