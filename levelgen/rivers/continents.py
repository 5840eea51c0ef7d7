"""The root grid of the river scheme: seas and uplands from noise, drained square by square."""

import numpy as np
from numpy.typing import NDArray

from levelgen.rivers.grid import SquareGrid, Values
from levelgen.rivers.landforms import even_land, varied_land

SINK = 4
#: (dx, dy) for each exit of an upright square.
EXITS = ((1, 0), (0, 1), (-1, 0), (0, -1), (0, 0))
#: `wave` and `luck` are working notes: in which pass the square found its exit, and a die for its split.
#: `rugged` scales the hills that grow within the square; see `landforms.USUAL`.
SQUARE = np.dtype(
    [("altitude", "f8"), ("flow", "f4"), ("exit", "i1"), ("wave", "u1"), ("luck", "u1"), ("rugged", "u1")],
    align=True,
)

_FLOW_CAP = 12  # in squares; it bounds how far upstream a window must look
_LEAST_DROP = 0.002  # each half-step may quarter a drop, and it must outlast them all in a float64
_LEAST_PLAIN_DROP = 0.0004  # for varied land, whose plains would otherwise be all pits
_VALLEY_LENGTH = 4  # in squares
_STEEPEST = 0.00094  # the rise in a tile, of a valley that drains one square
_PIT_DEPTH = -0.05


def root_squares(key: int, grid: SquareGrid, land: float, varied: bool) -> Values:
    outer = SquareGrid(grid.level, grid.bounds.grown(_FLOW_CAP + _VALLEY_LENGTH + 1))
    squares = np.zeros(outer.shape, SQUARE)
    altitude, squares["rugged"] = (varied_land if varied else even_land)(key, outer, land)
    dice = outer.dice(key)
    squares["exit"] = exits = _drain(altitude, dice, _LEAST_PLAIN_DROP if varied else _LEAST_DROP)
    altitude = np.where(exits == SINK, np.minimum(altitude, _PIT_DEPTH), altitude)
    below = np.arange(exits.size) + np.append(outer.strides, 0)[exits.ravel()]
    below[(exits.ravel() == SINK) | (below < 0) | (below >= exits.size)] = -1
    catchment = _catchment(below)
    steepest = _STEEPEST * 2**grid.lod * (0.35 + dice.ravel() % 101 / 75) / catchment
    squares["luck"] = dice % 251
    squares["flow"] = (catchment * grid.area).reshape(outer.shape)
    squares["altitude"] = _cut_valleys(altitude.ravel(), below, steepest).reshape(outer.shape)
    return squares[grid.bounds.within(outer.bounds)]


def _drain(altitude: NDArray[np.float64], dice: NDArray[np.uint32], least: float) -> NDArray[np.int8]:
    """Any lower neighbour may win: were it always the lowest, rivers would run in parallel lines."""
    exits, best = np.full(altitude.shape, SINK, np.int8), np.zeros(altitude.shape)
    for side, (dx, dy) in enumerate(EXITS[:SINK]):
        drop = altitude - np.roll(altitude, (-dy, -dx), (0, 1))
        luck = (dice >> 8 * side & 255) + 16.0
        score = (drop - least) * (luck * luck * luck)
        exits += (score > best) * (side - exits)
        np.maximum(best, score, out=best)
    return exits


def _catchment(below: NDArray[np.int64]) -> NDArray[np.float64]:
    """How many squares drain through each, up to the cap."""
    count = np.ones(below.size)
    drops = below[below >= 0]
    for _ in range(_FLOW_CAP - 1):
        count += np.bincount(drops, minlength=below.size)
        drops = below[drops]
        drops = drops[drops >= 0]
    return np.minimum(count, _FLOW_CAP)


def _cut_valleys(altitude: Values, below: NDArray[np.int64], steepest: Values) -> Values:
    """Lower the land upstream of water to a gentle slope, so that no lake lies in a crater."""
    for _ in range(_VALLEY_LENGTH):
        altitude = np.minimum(altitude, np.maximum(altitude[below], 0) + steepest)
    return altitude
