"""The shape of a patch of land: where its rivers lie, and what its skylines are."""

import math

import numpy as np
from numpy.typing import NDArray

from levelgen.arrays import Floats
from levelgen.jit import kernel
from levelgen.rivers.continents import EXITS

BANK = 3.0  # cells from water within which its nearness is known
COARSER = 2  # distant skylines come from a map this many lods up


def blurred(values: NDArray[np.generic]) -> Floats:
    """Over three cells each way, along the first two axes. The rim is left wrong."""
    result = values.astype(np.float32)
    result[1:-1] = 0.5 * result[1:-1] + 0.25 * (result[:-2] + result[2:])
    result[:, 1:-1] = 0.5 * result[:, 1:-1] + 0.25 * (result[:, :-2] + result[:, 2:])
    return result


@kernel
def trace_rivers(
    radii: Floats, exits: NDArray[np.int8], heights: Floats, inside: Floats, surface: Floats
) -> None:
    """How far each cell is inside a river's bank, and that river's height.

    A course steps from cell to cell; the line through the means of its steps bends smoothly.
    """
    rows, columns = radii.shape
    for row in range(3, rows - 3):
        for column in range(3, columns - 3):
            radius = radii[row, column]
            if radius <= 0:
                continue
            x, y, mean_x, mean_y = column, row, 0.0, 0.0
            for _ in range(3):
                mean_x, mean_y = mean_x + x / 3, mean_y + y / 3
                dx, dy = EXITS[exits[y, x]]
                x, y = x + dx, y + dy
            run_x, run_y, reach = (x - column) / 3, (y - row) / 3, int(radius + BANK) + 2
            for near_y in range(max(row - reach, 0), min(row + reach + 1, rows)):
                for near_x in range(max(column - reach, 0), min(column + reach + 1, columns)):
                    off_x, off_y = near_x - mean_x, near_y - mean_y
                    along = (off_x * run_x + off_y * run_y) / (run_x * run_x + run_y * run_y + 1e-9)
                    along = min(max(along, 0.0), 1.0)
                    depth = radius - math.sqrt((off_x - along * run_x) ** 2 + (off_y - along * run_y) ** 2)
                    if depth > inside[near_y, near_x]:
                        inside[near_y, near_x], surface[near_y, near_x] = depth, heights[row, column]


@kernel
def find_skylines(heights: Floats, tops: Floats, distant: Floats, margin: int, slopes: Floats) -> None:
    """The steepest rise to the east and to the west of each cell within the margin, in tiles a cell.

    `slopes` is [2, 2, y, x]: first to the land alone, then to the `tops` of trees and roofs as well.
    `distant` is a coarser strip with the patch in its middle, and one more row at each edge.
    """
    side, scale = slopes.shape[2], 1 << COARSER
    line = np.zeros(distant.shape[1] * scale, np.float32)
    start = (len(line) - side) // 2
    for row in range(side):
        v = (row + 0.5) / scale + 0.5
        top, down = int(v), v - int(v)
        for at in range(scale, len(line) - scale):
            u = (at + 0.5) / scale - 0.5
            left, across = int(u), u - int(u)
            north = distant[top, left] * (1 - across) + distant[top, left + 1] * across
            south = distant[top + 1, left] * (1 - across) + distant[top + 1, left + 1] * across
            line[at] = north + (south - north) * down
        y = row + margin
        for way in range(2):
            step = 1
            while step < start - scale:
                offset, scaled = step * (1 - 2 * way), np.float32(1 / step)
                for column in range(side):
                    x = column + margin
                    if step < margin - 2:
                        land, over = heights[y, x + offset], tops[y, x + offset]
                    else:
                        land = over = line[start + column + offset] - np.float32(1.5)
                    for kind, height in enumerate((land, over)):
                        rise = (height - heights[y, x]) * scaled
                        slopes[kind, way, row, column] = max(slopes[kind, way, row, column], rise)
                step += 1 + step // 6
