"""Rivers as lines."""

import math
from collections import defaultdict
from typing import NamedTuple

import numpy as np

from levelgen.arguments import ProgressFunc
from levelgen.countryside.biomes import least_flow
from levelgen.countryside.world import Countryside
from levelgen.geometry import Cell
from levelgen.meshes.land import checked_area
from levelgen.rivers.continents import EXITS
from levelgen.rivers.refinement import blocks

_BRANCHING = 4  # about how many times more land a river drains than one of the order below


class RiverReach(NamedTuple):
    """A river from a spring, a fork or the window's edge, down to a fork, open water or the edge."""

    cells: list[Cell]  # downstream; the last is the first of the next reach, or under water
    flow: float  # where it ends
    order: int  # Strahler's


def river_reaches(
    world: Countryside,
    x: int,
    y: int,
    width: int,
    height: int,
    lod: int = 0,
    *,
    progress: ProgressFunc | None = None,
) -> list[RiverReach]:
    """The rivers that the map shows at this lod, each after those that feed it.

    The order of a river that comes from outside the window is estimated from its flow.
    """
    bounds, lod = checked_area(world, x, y, width, height, lod)
    least, parts = least_flow(lod), list(blocks(bounds.grown(1)))
    below: dict[Cell, Cell] = {}
    facts: dict[Cell, tuple[float, float]] = {}  # altitude and flow
    feeders: defaultdict[Cell, list[Cell]] = defaultdict(list)
    for done, block in enumerate(parts, 1):
        land = world.landscape.refinement.squares(block, lod)
        rows, columns = np.nonzero((land["flow"] >= least) & (land["altitude"] >= 0))
        squares = land[["altitude", "flow", "exit"]][rows, columns].tolist()
        for row, column, (altitude, flow, side) in zip(rows.tolist(), columns.tolist(), squares, strict=True):
            cell, (dx, dy) = (block.x + column, block.y + row), EXITS[side]
            below[cell], facts[cell] = (cell[0] + dx, cell[1] + dy), (altitude, flow)
            feeders[below[cell]].append(cell)
        if progress:
            progress(done / len(parts))
    inside = {cell for cell in below if bounds.contains(*cell)}
    heads = {cell for cell in inside if len(feeders[cell]) != 1 or feeders[cell][0] not in inside}
    orders = {cell: 1 + int(math.log(facts[cell][1] / least, _BRANCHING)) for cell in below.keys() - inside}
    reaches = []
    for head in sorted(heads, key=lambda cell: (facts[cell], cell), reverse=True):  # the highest first
        feeding = [orders[cell] for cell in feeders[head]] or [1]
        order, cells = max(feeding) + (feeding.count(max(feeding)) > 1), [head, below[head]]
        while cells[-1] in inside and cells[-1] not in heads:
            cells.append(below[cells[-1]])
        orders[cells[-2]] = order
        reaches.append(RiverReach(cells, facts[cells[-2]][1], order))
    return reaches
