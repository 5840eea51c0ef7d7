"""The river scheme: each square has an altitude, a flow, and one side by which its water leaves."""

import math

import numpy as np

from levelgen.arguments import number
from levelgen.jit import kernel
from levelgen.rivers.continents import SINK, SQUARE, root_squares
from levelgen.rivers.courses import DRY, ENTERS, Triangles, split_squares
from levelgen.rivers.grid import Dice, Indexes, Pairs, SquareGrid, Values
from levelgen.rivers.landforms import USUAL
from levelgen.seeds import Seed, derive

LAND = 0.15  # about two thirds of the world is then dry

_UNSETTLED = 3  # a square's wave: 0 for a river's, then 1 and 2 for the headwaters that join on
_UNIT = 2.0**40  # altitudes are compared as whole numbers, which needs no branch
_POND_LEVELS = range(7, 13)

#: The weights of the winning and the other triangle in a square's altitude, by claim and a die of four.
#: A crossing lies below the midpoint, so that valleys have flat floors and steep heads. A sink, being
#: under water, gets deeper: below the water that passes on its way there.
_WEIGHTS = np.array(
    [
        [(0.5, 0.5)] * 4,
        [(0.7, 0.3), (0.62, 0.38), (0.54, 0.46), (0.46, 0.54)],
        [(1.001, 0)] * 4,
        [(1, 0)] * 4,
    ]
)
_WAVES = np.array([_UNSETTLED, 0, 0, 0], np.uint8)  # by claim


class RiverScheme:
    """`land` raises the whole world, `roughness` scales its hills, and `varied` gives it regions."""

    dtype = SQUARE
    root_lod = 8
    halo = 6  # a half-step looks 2 squares away in splitting, and 2 new ones away in fusing

    def __init__(
        self, seed: Seed, *, land: float = LAND, roughness: float = 1.0, varied: bool = False
    ) -> None:
        if not isinstance(varied, bool | np.bool_):
            raise TypeError(f"varied must be True or False, not {varied!r:.80}")
        self._varied = bool(varied)
        self._land = number("land", land, -1, 1)
        self._roughness = number("roughness", roughness, 0.1, 3)
        self._root_key, self._fuse_key = derive(seed, "root"), derive(seed, "fuse")

    def root(self, grid: SquareGrid) -> Values:
        return root_squares(self._root_key, grid, self._land, self._varied)

    def split(self, grid: SquareGrid, squares: Values) -> Triangles:
        return split_squares(grid, squares, grid.level // 2 % 2)

    def fuse(self, grid: SquareGrid, triangles: Triangles, pairs: Pairs) -> Values:
        squares, dry = np.empty(pairs.size // 2, SQUARE), np.empty(pairs.size // 2, np.uint32)
        dice, strides = grid.dice(self._fuse_key).ravel(), grid.strides
        size, rim = math.sqrt(grid.area) / 2**self.root_lod, int(strides[0] + strides[1])
        dry = dry[: _fuse(*triangles, pairs.reshape(-1, 2), dice, rim, squares, dry)]
        if grid.level in _POND_LEVELS:
            dry = _sink_ponds(squares, dry, dice, size, grid.area)
        for wave in (1, 2):
            dry = dry[
                : _join_headwaters(squares, dry, strides, dice, self._roughness * size, grid.area, wave)
            ]
        return squares.reshape(grid.shape)


@kernel
def _fuse(
    parents: Values,
    flows: Values,
    routes: Values,
    pairs: Pairs,
    dice: Dice,
    rim: int,
    squares: Values,
    dry: Values,
) -> int:
    """Settle the squares that water crosses, and list the others in `dry`, bar `rim` at either end."""
    count, two = np.uint64(0), np.uint64(2)
    for at in range(np.uint64(len(squares))):
        # All is read before anything is written, or each write would make the compiler read again.
        first, second, die = np.uint64(pairs[at, 0]), np.uint64(pairs[at, 1]), np.uint8(dice[at])
        route = max(routes[first], routes[second])
        swap = (first ^ second) * np.uint64(routes[second] > routes[first])
        own, other, claim = (
            parents[(first ^ swap) >> two],
            parents[(second ^ swap) >> two],
            np.uint8(route >> 3),
        )
        flow = flows[first ^ swap ^ (first ^ second) * np.uint64(claim == ENTERS)]
        altitude = (
            own["altitude"] * _WEIGHTS[claim, die & 3, 0] + other["altitude"] * _WEIGHTS[claim, die & 3, 1]
        )
        square, rugged = squares[at], (own["rugged"] + other["rugged"] + (die >> 7)) >> 1
        square["altitude"], square["flow"], square["exit"] = altitude, flow, route & 7
        square["wave"], square["luck"], square["rugged"] = _WAVES[claim], die, rugged
        dry[count] = at
        count += np.uint64((claim == DRY) & (at - np.uint64(rim) < np.uint64(len(squares) - 2 * rim)))
    return int(count)


def _sink_ponds(squares: Values, dry: Values, dice: Dice, size: float, area: float) -> Values:
    """A few hollows become lakes, where land is so low that their banks are gentle. Returns the rest."""
    altitude = squares["altitude"][dry]
    sinks = (dice[dry] % 61 < 3) & (altitude > 0.05 * size) & (altitude < 0.5 * size)
    for name, value in (("altitude", -0.7 * altitude[sinks]), ("flow", area), ("exit", SINK), ("wave", 0)):
        squares[name][dry[sinks]] = value
    rest: Values = dry[~sinks]
    return rest


@kernel
def _join_headwaters(
    squares: Values, dry: Values, strides: Indexes, dice: Dice, relief: float, area: float, wave: int
) -> int:
    """Drain dry squares into neighbours settled in an earlier wave. Those left over stay in `dry`."""
    left = 0
    for index in range(len(dry)):
        at, square, bits = np.int64(dry[index]), squares[dry[index]], np.int64(dice[dry[index]])
        height = min(max(square["altitude"], 0.0), 0.35)
        rough = relief * (0.08 + 0.25 * relief + (0.9 + 3 * height) * height) * (square["rugged"] / USUAL)
        best, jitter = 1 << 62, np.int64(rough * (_UNIT / 50)) << 2
        for side in range(4):  # the lowest, give or take; the side rides in the score's last two bits
            beside = squares[np.uint64(at + strides[side])]
            score = (np.int64(beside["altitude"] * _UNIT) << 2) + jitter * (bits >> 8 + 6 * side & 63)
            best = min(best, score + side + ((beside["wave"] >= wave) << 60))
        if best >= 1 << 59:
            dry[left] = at
            left += 1
            continue
        # Inland, a headwater stands above its parents, and so ridges grow between the rivers.
        lift = rough * ((bits & 255) / 256 - 0.5 + min(12 * height, 0.65))
        below = squares[np.uint64(at + strides[best & 3])]["altitude"]
        square["altitude"] = max(square["altitude"] + lift, below + 0.08 * rough)
        square["flow"], square["exit"], square["wave"] = area, best & 3, wave
    return left
