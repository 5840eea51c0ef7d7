"""Maps to roll down: towards goals of different worth, or away from threats."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from levelgen.arguments import number
from levelgen.geometry import Cell
from levelgen.grids import as_cell
from levelgen.paths.distances import Goals, at_goals, read_limit
from levelgen.paths.flood import UNREACHED, Distances, PricedWays
from levelgen.paths.steps import Exits, without


class DistanceMap:
    """What `distance_map` and `flee_map` give. `values[y, x]` is lower where it is better to be.

    The values are float64, and UNREACHED where there is no way.
    """

    def __init__(self, terrain: PricedWays, values: Distances) -> None:
        self._terrain, self.values = terrain, values

    def __repr__(self) -> str:
        height, width = self.values.shape
        return f"<DistanceMap {width}x{height}: {np.count_nonzero(self.values < UNREACHED)} cells reached>"

    def path(self, start: Cell) -> list[Cell] | None:
        """The steps to the best goal, without `start`: empty if it is that goal, None if there is no way."""
        x, y = as_cell("start", start, self.values.shape)
        return self._terrain.descend(self.values, x, y) if self.values[y, x] < UNREACHED else None


def distance_map(
    ways: Exits,
    goals: Mapping[Cell, float] | Goals,
    costs: NDArray[Any] | None = None,
    limit: float | None = None,
) -> DistanceMap:
    """Like `distances`, but `goals` may be {(x, y): weight}. A weight is added to every walk to its goal.

    So a goal of -10 is worth ten more steps than a goal of 0. Values over `limit` are left UNREACHED.
    """
    terrain, limit = _in_floats(ways, costs), read_limit(limit)
    if isinstance(goals, Mapping):
        values = terrain.unreached()
        for goal, weight in goals.items():
            x, y = as_cell("goals", goal, values.shape)
            values[y, x] = number("goals: weight", weight, 1 - UNREACHED, UNREACHED - 1)
    else:
        values = at_goals("goals", terrain, goals)
    if limit is not None:
        values[values > limit] = UNREACHED
    terrain.flood(values, limit)
    return DistanceMap(terrain, values)


def flee_map(
    ways: Exits,
    threats: Goals,
    costs: NDArray[Any] | None = None,
    limit: float | None = None,
    *,
    daring: float = 1.6,
) -> DistanceMap:
    """A map that leads away from `threats`, and round them rather than into a corner. It never crosses one.

    Each step of distance from them is worth `daring` steps of running: at 1 a creature only backs away, and
    the higher it is, the sooner it dashes past. The map covers the cells within `limit` of a threat.
    """
    terrain, daring = _in_floats(ways, costs), number("daring", daring, 1, 1000)
    values = at_goals("threats", terrain, threats)
    held = values == 0
    terrain.flood(values, read_limit(limit, 0))
    barred = held | (values == UNREACHED)
    values = np.where(barred, UNREACHED, values * -daring)
    terrain = terrain._replace(ways=without(terrain.ways, barred))
    terrain.flood(values, None)
    return DistanceMap(terrain, values)


def _in_floats(ways: Exits, costs: NDArray[Any] | None) -> PricedWays:
    terrain = PricedWays.of(ways, costs)
    return terrain._replace(prices=terrain.prices.astype(np.float64, copy=False))
