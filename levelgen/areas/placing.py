"""Choosing cells by the part that they play in a level, and digging a second way to the goal."""

from typing import Literal, get_args

import numpy as np

from levelgen.areas.graph import AreaGraph
from levelgen.arguments import unknown, whole
from levelgen.geometry import Cell, Mask
from levelgen.level import Level
from levelgen.masks import inside, spread
from levelgen.movement import UNREACHED, distances, exits, path_from
from levelgen.rooms.tile_masks import in_use, plain_tiles, walkable_id, walls
from levelgen.seeds import Rng, Seed

AreaRole = Literal["dead_ends", "chokepoints", "main_path", "off_path", "loops"]

_DIGGING_COST = 5
_TRAIL_COST = 60
_BERTH = 3  # cells that a quiet way keeps from the main path


def free_ground(level: Level) -> Mask:
    """Plain ground on the surface, with nothing on it and no part in a lock."""
    ids, flag = level.surface().ids, level.tiles.column
    inert = plain_tiles(level.tiles) & (flag("trigger") == "") & (flag("elevation") == 0)
    free: Mask = inert.take(ids) & ~in_use(level, ids)
    return free


def cells_by_role(
    graph: AreaGraph, free: Mask, role: AreaRole, count: int, *, clearance: int = 8, seed: Seed = 0
) -> list[Cell]:
    """Up to `count` cells of `free`, one to an area or chokepoint, over `clearance` steps from the start.

    Dead ends come deepest first. Chokepoints on the main path come first, and of those the bottlenecks.
    """
    if role not in get_args(AreaRole):
        raise ValueError(unknown("role", role, get_args(AreaRole)))
    count, rng = whole("count", count, 0), Rng(seed, "roles")
    free = free & (graph.steps > whole("clearance", clearance, 0)) & (graph.steps < UNREACHED)
    if role == "chokepoints":
        main, only = set(graph.main_path), set(graph.bottlenecks)
        points = sorted(
            rng.shuffled(graph.chokepoints), key=lambda p: (not main >= {*p.areas}, p not in only)
        )
        wanted = [point.cell for point in points]
    else:
        pools = {
            "main_path": graph.main_path,
            "off_path": sorted(set(range(len(graph.areas))) - set(graph.main_path)),
            "loops": sorted({area for loop in graph.loops for area in loop}) if role == "loops" else [],
        }
        areas = graph.dead_ends if role == "dead_ends" else rng.shuffled(pools[role])
        wanted = [graph.areas[area].centre for area in areas]
    cells: list[Cell] = []
    for x, y in wanted:
        if len(cells) == count:
            break
        left, top = max(x - 2, 0), max(y - 2, 0)
        window = np.s_[top : y + 3, left : x + 3]
        near = np.argwhere(free[window] & (graph.labels[window] == graph.labels[y, x])) + np.array(
            [top, left]
        )
        if role == "chokepoints" and not len(near):
            near = np.argwhere(free[window]) + np.array([top, left])
        if len(near):
            row, column = near[((near - (y, x)) ** 2).sum(axis=1).argmin()].tolist()
            free[row, column] = False
            cells.append((column, row))
    return cells


def dig_quiet_way(level: Level, z: int, graph: AreaGraph, floor: str) -> list[Cell]:
    """Dig what it takes for a way to the goal that keeps off the main path, and return that way.

    It can get round a lock, so call it before placing any.
    """
    layer, floor_id = level.layer(z), walkable_id(level, floor, "floor")
    if not graph.trail:
        return []
    on_trail = np.zeros(layer.shape, np.bool_)
    on_trail[[y for _, y in graph.trail], [x for x, _ in graph.trail]] = True
    rock = walls(level, z) & inside(layer.shape) & ~spread(level.having("door", z)) & ~in_use(level, layer, z)
    costs = np.where(rock, _DIGGING_COST, 1) + _TRAIL_COST * spread(on_trail, _BERTH)
    ways = exits(rock | level.walkable(z)) & np.uint8(0b1111)
    way = path_from(ways, distances(ways, graph.trail[-1:], costs), *graph.trail[0], costs)
    for x, y in way:
        if rock[y, x]:
            layer[y, x] = floor_id
    return way
