"""The path of a missile, which reaches just what symmetric sight sees."""

import math
from collections.abc import Callable
from functools import partial

from numpy.typing import ArrayLike

from levelgen.fov.gaps import lets_through
from levelgen.fov.grids import cell, grid, packed
from levelgen.fov.outlines import line_points
from levelgen.geometry import Cell
from levelgen.jit import uncompiled


def line_of_fire(
    transparent: ArrayLike, start: Cell, target: Cell, *, gaps: bool = True
) -> list[Cell] | None:
    """The (x, y) cells from `start`, which is left out, to `target`; None if that is not seen from there.

    Each is next to the last, and all are transparent, though the target need not be. They are a Bresenham
    line if that is clear, and otherwise the cells under the straight ray that comes closest to it.
    """
    cells = grid(transparent)
    (x, y), (end_x, end_y) = cell(cells, "start", start), cell(cells, "target", target)
    left, top = min(x, end_x), min(y, end_y)
    clear = packed(cells[top : max(y, end_y) + 1, left : max(x, end_x) + 1])
    # Mirror and turn that rectangle, so that the shot goes from its first cell to its last, mostly along x.
    step_x, step_y = (1 if end_x >= x else -1), (1 if end_y >= y else -1)
    steep = abs(end_y - y) > abs(end_x - x)
    clear = clear[::step_y, ::step_x].T if steep else clear[::step_y, ::step_x]
    passes = (lambda x, y: clear[y, x]) if gaps else partial(uncompiled(lets_through), clear, 0, 0)
    path = _path(passes, clear.shape[1] - 1, clear.shape[0] - 1, solid_target=not clear[-1, -1])
    if path is None:
        return None
    return [(x + step_x * dx, y + step_y * dy) for dx, dy in (at[::-1] if steep else at for at in path)]


def _path(passes: Callable[[int, int], object], run: int, rise: int, solid_target: bool) -> list[Cell] | None:
    """The path from (0, 0) to (run, rise), where 0 <= rise <= run."""
    if not (solid_target or passes(run, rise)):
        return None
    line = list(line_points(0, 0, run, rise))[1:]
    if all(passes(*at) for at in line[:-1]):
        return line
    # The rays that meet the target make a fan less than a cell wide, so a wall can only trim one side.
    centre, low, high = rise / run, (rise - 0.5) / run, (rise + 0.5) / run
    for x in range(1, run):
        below, above = x * rise // run, -(-x * rise // run)
        if not passes(x, below):
            low = max(low, (below + 0.5) / x)
        if not passes(x, above):
            high = min(high, (above - 0.5) / x)
    if low >= high or not (solid_target or low <= centre <= high):
        return None
    slope = min(max(centre, low), high)
    slope += ((low + high) / 2 - slope) / 16  # off the fan's edge, where it would graze a wall
    return [(x, math.floor(x * slope + 0.5)) for x in range(1, run + 1)]
