"""The cheapest path between two cells."""

from functools import lru_cache
from operator import index
from struct import Struct
from typing import Any

import numpy as np
from numpy.typing import NDArray

from levelgen.arguments import number, unknown
from levelgen.geometry import Cell, Rect
from levelgen.grids import as_cell, as_grid
from levelgen.paths import astar
from levelgen.paths.costs import read_costs
from levelgen.paths.pruning import onward_steps, with_unevenness
from levelgen.paths.steps import DETOURS, Corners, bordered, bordered_heights, steps_from

_BUCKETS_A_STEP = 8
_MARGIN = 32  # round the two ends, when `find_path` first tries a window of the map
_LARGE = 150_000  # cells: the least for which that saves time
_scratches = {cost_type: astar.Scratch(cost_type) for cost_type in astar.LIMITS}
_pairs = Struct("ii").iter_unpack  # the quickest way from an array to tuples of ints


class Pathfinder:
    """Finds paths on one map, which it copies. It can be shared between threads, and pickled.

    `costs[y, x]` is the price of stepping onto a cell; 0, False or infinity is blocked. `diagonal` multiplies
    a diagonal step's price; None is four-way. `corners` is how many blocked cells a diagonal step may pass.
    With `heights`, a step climbs or drops by at most 1.
    """

    def __init__(
        self,
        costs: Any,
        *,
        diagonal: float | None = 1.0,
        corners: Corners = "one",
        heights: NDArray[Any] | None = None,
    ) -> None:
        diagonal = _read_diagonal(diagonal)
        if not isinstance(corners, str) or corners not in DETOURS:
            raise ValueError("corners: " + unknown("rule", corners, DETOURS))
        grid, lowest, highest = read_costs("costs", costs)
        self._height, self._width = grid.shape
        even, sloped = lowest == highest, heights is not None
        small = highest <= 255 and grid.dtype.kind != "f"
        if small:
            prices = ground = bordered(grid.view(np.uint8) if grid.itemsize == 1 else grid, np.uint8)
        else:
            ground = bordered((grid > 0).view(np.uint8), np.uint8)
            prices, lowest = (ground, 1.0) if even else (bordered(grid, np.float64), lowest)
        slopes, detours = bordered_heights(heights, grid.shape), DETOURS[corners]
        codes = steps_from(ground, slopes, detours if sloped else 0, True)
        slant = diagonal or 2.0
        in_whole_steps = (even or (small and lowest == 1)) and slant.is_integer()
        # No cost or estimate comes to as much as crossing every cell twice.
        fits = in_whole_steps and lowest == 1 and 2 * prices.size * highest * slant < 2**31
        cost_type = np.int32 if fits else np.float64
        self._map = (
            (codes if even else with_unevenness(codes, prices)).ravel(),
            prices.ravel(),
            onward_steps(diagonal, detours, sloped),
            _measures(slant, lowest, in_whole_steps, cost_type),
            cost_type,
        )

    def __repr__(self) -> str:
        return f"<Pathfinder {self._width}x{self._height}>"

    def path(self, start: Cell, goal: Cell) -> list[Cell] | None:
        """A cheapest path, as each (x, y) after `start`: empty if it is `goal`, None if there is no way.

        `start` itself may be blocked, as a creature's own cell often is.
        """
        width, height = self._width, self._height
        try:  # a short path takes less time than the full checks would
            (x, y), (to_x, to_y) = start, goal
            x, y, to_x, to_y = index(x), index(y), index(to_x), index(to_y)
            sound = 0 <= x < width and 0 <= y < height and 0 <= to_x < width and 0 <= to_y < height
        except (TypeError, ValueError):
            sound = False
        if not sound:
            x, y = as_cell("start", start, (height, width))
            to_x, to_y = as_cell("goal", goal, (height, width))
        row = width + 2
        first, last = (y + 1) * row + x + 1, (to_y + 1) * row + to_x + 1
        codes, prices, onward, measures, cost_type = self._map
        while True:
            best, whole, sums, found = _scratches[cost_type].arrays
            length = astar.search(codes, prices, onward, measures, best, whole, sums, row, first, last)
            if length >= 0:
                return list(_pairs(found[: 8 * length]))
            if length == astar.NO_WAY:
                return None
            _scratches[cost_type].grow(len(codes))


def find_path(
    costs: Any,
    start: Cell,
    goal: Cell,
    *,
    diagonal: float | None = 1.0,
    corners: Corners = "one",
    heights: NDArray[Any] | None = None,
) -> list[Cell] | None:
    """`Pathfinder(costs, ...).path(start, goal)`, in one call."""
    grid = as_grid("costs", costs)
    if grid.size >= _LARGE and heights is None and (path := _nearby(grid, start, goal, diagonal, corners)):
        return path
    return Pathfinder(grid, diagonal=diagonal, corners=corners, heights=heights).path(start, goal)


def _nearby(
    grid: NDArray[Any], start: Cell, goal: Cell, diagonal: float | None, corners: Corners
) -> list[Cell] | None:
    """A path within a window round its ends, if none that leaves the window could be cheaper."""
    (x, y), (to_x, to_y) = as_cell("start", start, grid.shape), as_cell("goal", goal, grid.shape)
    across, down = abs(x - to_x), abs(y - to_y)
    if max(across, down) > _MARGIN:
        return None
    window = Rect(min(x, to_x), min(y, to_y), across + 1, down + 1).grown(_MARGIN)
    prices, lowest, _ = read_costs("costs", grid)
    near, left, top = prices[window.cells], max(window.x, 0), max(window.y, 0)
    finder = Pathfinder(near, diagonal=diagonal, corners=corners)
    path = finder.path((x - left, y - top), (to_x - left, to_y - top)) or []
    at_most = sum(near.item(y, x) for x, y in path) * max(diagonal or 1, 1)
    if at_most > 2 * _MARGIN * lowest * min(diagonal or 1, 1):
        return None
    return [(x + left, y + top) for x, y in path]


def _read_diagonal(diagonal: float | None) -> float | None:
    if diagonal is None or (type(diagonal) is float and 1 <= diagonal <= 2):
        return diagonal
    if isinstance(diagonal, bool) or (diagonal := number("diagonal", diagonal)) <= 0:
        raise ValueError(f"diagonal must be a number above 0, or None for four ways, not {diagonal!r}")
    return number("diagonal", diagonal, 1e-6, 1e100)


@lru_cache(maxsize=64)
def _measures(slant: float, lowest: float, in_whole_steps: bool, cost_type: type) -> NDArray[Any]:
    """What `search` measures by. Where all estimates are multiples of `lowest`, each has its own bucket."""
    straight = min(slant, 1)  # cheap diagonals can zigzag along a row
    buckets = 1 if in_whole_steps else _BUCKETS_A_STEP
    estimates = [lowest * straight, lowest * (min(slant, 2) - straight)]
    fineness = buckets / (lowest * straight)
    return np.array([*[1.0] * 4, *[slant] * 4, *estimates, fineness, *astar.LIMITS[cost_type]], cost_type)
