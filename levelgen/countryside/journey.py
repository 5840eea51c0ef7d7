"""A river to follow, from a village at its mouth to its spring."""

from typing import NamedTuple

import numpy as np

from levelgen.countryside.atlas import Settlement
from levelgen.countryside.biomes import BROOK_FLOW, WIDE_FLOW
from levelgen.countryside.land import Land
from levelgen.countryside.legend import Ground
from levelgen.countryside.routing import BARRED, Ways
from levelgen.geometry import Cell, Mask, Rect
from levelgen.masks import most_central, spread
from levelgen.regions import find_regions
from levelgen.rivers.continents import EXITS, SINK
from levelgen.rivers.landscape import Landscape, Window

SHORTEST, LONGEST = 180, 300

_MOUTH_REACH = 20
_CURRENT = 60  # cells that a river is followed under water
_SEA_LOD, _SEA_REACH, _SEA_AREA = 5, 24, 500  # a sea is this many coarse cells, near the mouth


class Journey(NamedTuple):
    village: Settlement  # its cell is on the green
    course: list[Cell]  # the river, from its mouth upstream
    trail: list[Cell]  # 4-connected, from the village's cell along the bank to the end of the course
    harbour: Cell  # dry land next to the sea, which can be walked to from the village


def find_journey(land: Land, walkable: Mask) -> Journey:
    """`walkable` is by `Ground`."""
    landscape = land.terrain.landscape
    for village in land.atlas.villages_outwards():
        if (
            _sea_near(landscape, village.cell, 1)
            and (mouth := _mouth_near(landscape, village))
            and (sea := _outfall(landscape, mouth))
            and (course := _upstream(landscape, mouth))
            and (harbour := _harbour(land, village, sea, walkable))
        ):
            return Journey(village, course, _trail(land, village, course), harbour)
    raise ValueError("no village near the origin lies at a river's mouth; try a value of land nearer to 0")


def _mouth_near(landscape: Landscape, village: Settlement) -> Cell | None:
    """The last cell on land of the largest river that ends near the village."""
    bounds = Rect(*village.cell, 1, 1).grown(_MOUTH_REACH)
    altitude, flow, exits = landscape.window(*bounds)
    y, x = np.nonzero((altitude[1:-1, 1:-1] >= 0) & (flow[1:-1, 1:-1] >= WIDE_FLOW))
    y, x = y + 1, x + 1
    dx, dy = np.array(EXITS)[exits[y, x]].T
    flows = flow[y, x] * (altitude[y + dy, x + dx] < 0)
    if not flows.any():
        return None
    return bounds.x + int(x[flows.argmax()]), bounds.y + int(y[flows.argmax()])


def _sea_near(landscape: Landscape, cell: Cell, reach: int) -> bool:
    """Whether water too large to be a lake lies within `reach` coarse cells."""
    bounds = Rect(cell[0] >> _SEA_LOD, cell[1] >> _SEA_LOD, 1, 1).grown(_SEA_REACH)
    waters = find_regions(landscape.window(*bounds, _SEA_LOD).altitude < 0)
    near = waters.labels[Rect(_SEA_REACH, _SEA_REACH, 1, 1).grown(reach).cells]
    return bool(waters.sizes()[near].max() >= _SEA_AREA)


def _outfall(landscape: Landscape, mouth: Cell) -> Cell | None:
    """The cell that a river runs into, if the current carries on from there to the sea."""
    bounds = Rect(*mouth, 1, 1).grown(_CURRENT)
    exits, way = landscape.window(*bounds).exit, [mouth]
    for _ in range(_CURRENT):
        x, y = way[-1]
        dx, dy = EXITS[exits[y - bounds.y, x - bounds.x]]
        way.append((x + dx, y + dy))
    return way[1] if _sea_near(landscape, way[-1], 0) else None


def _upstream(landscape: Landscape, mouth: Cell) -> list[Cell] | None:
    """To a spring at the right distance: by the larger branch at each fork, unless that is too long."""
    course: list[Cell] = []
    bounds, waiting = Rect(0, 0, 0, 0), [(0, mouth)]
    while waiting:
        length, cell = waiting.pop()
        course[length:] = [cell]
        if not bounds.grown(-1).contains(*cell):
            bounds = Rect(*cell, 1, 1).grown(32)
            window = landscape.window(*bounds)
        sources = _sources(window, cell[0] - bounds.x, cell[1] - bounds.y)
        if not sources and len(course) >= SHORTEST:
            return course
        if len(course) < LONGEST:
            waiting += [(len(course), (bounds.x + x, bounds.y + y)) for x, y in sources]
    return None


def _sources(window: Window, x: int, y: int) -> list[Cell]:
    """The brooks and rivers that run into a cell, the largest last."""
    around = [(x - dx, y - dy) for dx, dy in EXITS[:SINK]]
    flows = [
        (window.flow.item(v, u), u, v) for side, (u, v) in enumerate(around) if window.exit[v, u] == side
    ]
    return [(u, v) for flow, u, v in sorted(flows) if flow >= BROOK_FLOW]


def _harbour(land: Land, village: Settlement, sea: Cell, walkable: Mask) -> Cell | None:
    bounds = Rect(*village.cell, 1, 1).grown(2 * _MOUTH_REACH)
    survey, middle = land.terrain.survey(bounds, 0), 2 * _MOUTH_REACH
    ground = land.ground(bounds, survey)
    walks, waters = find_regions(walkable[ground]).labels, find_regions(survey.altitude < 0).labels
    water = (waters == waters[sea[1] - bounds.y, sea[0] - bounds.x]) & (ground <= Ground.WATER)
    beside = np.zeros_like(water)
    beside[1:-1, 1:-1] = water[1:-1, 2:] | water[1:-1, :-2] | water[2:, 1:-1] | water[:-2, 1:-1]
    beside &= spread(water & (ground < Ground.WATER), 3) & ~survey.wet & ~land.private(bounds)
    beside &= walks == walks[middle, middle]
    if not beside.any():
        return None
    x, y = most_central(beside)
    return bounds.x + x, bounds.y + y


def _trail(land: Land, village: Settlement, course: list[Cell]) -> list[Cell]:
    cells = np.array([village.cell, *course])
    corner = cells.min(0) - 24
    bounds = Rect(*corner.tolist(), *(cells.max(0) + 25 - corner).tolist())
    survey, cells = land.terrain.survey(bounds, 0), cells - corner
    river = np.zeros((bounds.height, bounds.width), np.bool_)
    river[cells[1:, 1], cells[1:, 0]] = True
    costs = np.where(spread(river, 4), 6, np.where(spread(river, 7), 10, 40))
    rough = 2 + (survey.dice & 3) + 6 * spread(survey.wet) + 60 * survey.wet + 80 * (survey.altitude < 0)
    costs += rough * (land.ground(bounds, survey) < Ground.ROAD)
    costs[land.private(bounds)] = BARRED
    way = Ways(costs, tuple(cells[-1])).starting_at(tuple(cells[0])) + corner
    return [(x, y) for x, y in way.tolist()]
