"""Headwaters: the squares that no river crosses, each of which drains into a settled neighbour."""

import numpy as np

from levelgen.jit import bare_kernel
from levelgen.rivers.grid import CellIndexes, Dice, Values
from levelgen.rivers.landforms import USUAL

UNSETTLED = 3  # a square's wave: 0 for a river's, then 1 and 2 for the headwaters that join on

_UNIT = 2.0**40  # altitudes are compared as whole numbers of 1 / _UNIT
#: [wave, a neighbour's wave]: what is added to the neighbour's altitude, to rule it out if it is no earlier.
_BARS = np.where(np.arange(UNSETTLED + 1) < np.arange(UNSETTLED)[:, None], 0.0, np.inf)
# Squares are copied into rows, a batch at a time, so that their sums compile to vector instructions.
_BATCH = 520
_ALTITUDE, _RUGGED, _EXIT, _BESIDE = range(0, 4 * _BATCH, _BATCH)
_NO_EXIT = -1.0


def join_headwaters(
    squares: Values, dry: Values, strides: CellIndexes, dice: Dice, relief: float, area: float, wave: int
) -> Values:
    """Drain `dry` squares into neighbours that were settled in an earlier wave. Returns those left over."""
    rows, rolls = np.empty(_BESIDE + 4 * _BATCH), np.empty(_BATCH, np.uint32)
    return dry[: _join(squares, dry, strides, dice, relief, area, wave, _BARS[wave], rows, rolls)]


@bare_kernel
def _join(
    squares: Values,
    dry: Values,
    strides: CellIndexes,
    dice: Dice,
    relief: float,
    area: float,
    wave: int,
    bars: Values,
    rows: Values,
    rolls: Dice,
) -> int:
    left, steps = 0, (strides[0], strides[1], strides[2], strides[3])
    for first in range(0, len(dry), _BATCH):
        count = min(len(dry) - first, _BATCH)
        for index in range(count):
            at = dry[np.uint64(first + index)]
            rolls[index] = dice[at]
            rows[_ALTITUDE + index], rows[_RUGGED + index] = squares[at]["altitude"], squares[at]["rugged"]
            for side in range(4):
                beside = squares[np.uint64(at + steps[side])]
                rows[np.uint64(_BESIDE + side * _BATCH + index)] = beside["altitude"] + bars[beside["wave"]]
        for index in range(count):
            altitude, bits = rows[_ALTITUDE + index], rolls[index]
            height = min(max(altitude, 0.0), 0.35)
            rough = (
                relief
                * (0.08 + 0.25 * relief + (0.9 + 3 * height) * height)
                * (rows[_RUGGED + index] / USUAL)
            )
            best, below, way, jitter = np.inf, 0.0, _NO_EXIT, np.trunc(rough * (_UNIT / 50))
            for side in range(4):  # the lowest, give or take
                level = rows[np.uint64(_BESIDE + side * _BATCH + index)]
                score = np.trunc(level * _UNIT) + jitter * np.int32(bits >> 8 + 6 * side & 63)
                if score < best:
                    best, below, way = score, level, side
            # Inland, a headwater stands above its parents, and so ridges grow between the rivers.
            lift = rough * (np.int32(bits & 255) / 256 - 0.5 + min(12 * height, 0.65))
            rows[_ALTITUDE + index], rows[_EXIT + index] = max(altitude + lift, below + 0.08 * rough), way
        for index in range(count):
            at, way = dry[np.uint64(first + index)], rows[_EXIT + index]
            if way == _NO_EXIT:
                dry[np.uint64(left)] = at
                left += 1
            else:
                square = squares[at]
                square["altitude"], square["flow"] = rows[_ALTITUDE + index], area
                square["exit"], square["wave"] = way, wave
    return left
