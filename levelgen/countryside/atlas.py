"""Where villages, mines and roads lie. It is all planned on a coarse map, one region at a time."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import groupby
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from levelgen.countryside.biomes import BROOK_FLOW, HILLS, SNOW_LINE, WIDE_FLOW
from levelgen.countryside.names import place_name
from levelgen.countryside.routing import CellRows, Ways, centre_line, smoothed
from levelgen.geometry import Cell, Mask, Rect, cells_of, covering
from levelgen.masks import spread
from levelgen.rivers.grid import Dice, SquareGrid, Values
from levelgen.rivers.landscape import Landscape, Window
from levelgen.seeds import derive

REGION = 192  # tiles a side; each holds at most one village and one mine

_LOD, _FAR_LOD = 2, 4
_SCALE = 2**_LOD
_SIDE = REGION // _SCALE
_INSET = 7  # coarse cells; what is built at a place stays inside its region
_SEA_COST = 400
_SEARCHED_RINGS = {False: 24, True: 40}  # by whether the land is varied, whose coasts lie farther apart


class Settlement(NamedTuple):
    name: str
    kind: Literal["village", "mine"]
    x: int
    y: int

    @property
    def cell(self) -> Cell:
        return self.x, self.y

    @property
    def bounds(self) -> Rect:
        """All that is built there lies within this."""
        if self.kind == "mine":
            return Rect(self.x - 10, self.y - 19, 21, 23)
        return Rect(self.x - 26, self.y - 18, 53, 37)


class Road(NamedTuple):
    """A stretch of the road from a village to the next, or to its mine."""

    start: Settlement
    end: Settlement
    cells: list[Cell]  # each touches the one before, by a side or a corner


class Region(NamedTuple):
    village: Settlement | None
    mine: Settlement | None
    costs: NDArray[np.int16]  # of laying a road, by coarse cell

    @property
    def places(self) -> list[Settlement]:
        return [place for place in (self.village, self.mine) if place]


class RoadAtlas:
    def __init__(self, landscape: Landscape) -> None:
        self._landscape = landscape
        self._key = derive(landscape.seed, "atlas")
        self.region = lru_cache(512)(self._plan_region)
        self._road = lru_cache(512)(self._plan_road)

    def places(self, bounds: Rect) -> Iterator[Settlement]:
        """Those of every region that `bounds` touches."""
        for region in cells_of(covering(bounds, REGION)):
            yield from self.region(*region).places

    def villages_outwards(self) -> Iterator[Settlement]:
        """In rings round the origin, as far as any world with coasts needs."""
        # The first ring and its neighbours would otherwise make the coarser land in three or four pieces.
        self._landscape.refinement.prepare(
            covering(Rect(0, 0, 0, 0).grown(2 * REGION), 2**_FAR_LOD), _FAR_LOD
        )
        for ring in range(1, _SEARCHED_RINGS[self._landscape.varied] + 1):
            square = Rect(-ring, -ring, 2 * ring, 2 * ring)
            rim = [cell for cell in cells_of(square) if not square.grown(-1).contains(*cell)]
            yield from filter(None, (self.region(*cell).village for cell in rim if self._is_settled(*cell)))

    def road_cells(self, bounds: Rect) -> tuple[Values, Values]:
        """An index for the roads in a [y, x] array that covers `bounds`."""
        x, y = (np.vstack([self._road(*link) for link in _links(bounds)]) - bounds[:2]).T
        inside = (x >= 0) & (x < bounds.width) & (y >= 0) & (y < bounds.height)
        return y[inside], x[inside]

    def roads(self, bounds: Rect, progress: Callable[[float], object]) -> Iterator[Road]:
        """Cut off at the edge of `bounds`."""
        links = _links(bounds)
        for done, (first, second) in enumerate(links, 1):
            here, there, cells = self.region(*first), self.region(*second), self._road(first, second)
            start, end = here.village, here.mine if first == second else there.village
            line = [cell for cell, _ in groupby(map(tuple, centre_line(cells).tolist()))]
            for inside, run in groupby(line, lambda cell: bounds.contains(*cell)):
                if start and end and inside and len(stretch := list(run)) > 1:
                    yield Road(start, end, stretch)
            progress(done / len(links))

    def _is_settled(self, column: int, row: int) -> bool:
        """Whether a region has a village, if there is ground for one."""
        corner = SquareGrid(2 * _LOD, Rect(column * _SIDE, row * _SIDE, 1, 1))
        return bool(corner.dice(self._key).item() % 8)

    def _plan_region(self, column: int, row: int) -> Region:
        bounds = Rect(column * _SIDE, row * _SIDE, _SIDE, _SIDE)
        squares = self._landscape.refinement.squares(bounds, _LOD)
        dice = SquareGrid(2 * _LOD, bounds).dice(self._key)
        land = Window._make(squares[name].copy() for name in Window._fields)
        sea, costs = land.altitude < 0, _road_costs(land, dice)
        dry = ~spread(sea | (land.flow >= BROOK_FLOW))
        village = _best(_village_scores(land, sea, dry, dice)) if self._is_settled(column, row) else None
        mine = _best(_mine_scores(land, dry, village, dice)) if dice[0, 1] % 3 else None
        if mine:  # roads go round its crag, and reach it from the south
            costs[mine[1] - 5 : mine[1], mine[0] - 3 : mine[0] + 4] = _SEA_COST - 1
        name = place_name(self._key, column, row)
        return Region(
            village and Settlement(name, "village", *_tile_of(village, bounds)),
            mine and Settlement(f"{name} Mine", "mine", *_tile_of(mine, bounds)),
            costs,
        )

    def _plan_road(self, first: Cell, second: Cell) -> CellRows:
        """Between the villages of two regions side by side, or from one region's village to its mine."""
        nowhere = np.empty((0, 2), np.int64)
        # The dice go first, as they may spare the planning of a region.
        if first != second and derive(self._key, *first, *second) % 5 == 0:
            return nowhere
        if not (
            self._is_settled(*first) and self._is_settled(*second) and (here := self.region(*first)).village
        ):
            return nowhere
        there = self.region(*second)
        if not (end := here.mine if first == second else there.village):
            return nowhere
        axis = second[0] - first[0]
        costs = here.costs if first == second else np.concatenate([here.costs, there.costs], axis)
        left, top = first[0] * REGION, first[1] * REGION
        start, goal = (
            ((place.x - left) // _SCALE, (place.y - top) // _SCALE) for place in (here.village, end)
        )
        way = Ways(costs, goal, diagonal=True).starting_at(start)
        if np.count_nonzero(costs[way[:, 1], way[:, 0]] == _SEA_COST) > 2:
            return nowhere
        road: CellRows = smoothed(way, _SCALE) + np.array([left, top])
        return road


def _links(bounds: Rect) -> list[tuple[Cell, Cell]]:
    """The pairs of regions whose road may cross `bounds`."""
    links = set()
    for here in cells_of(covering(bounds, REGION)):
        x, y = here
        links |= {
            (here, here),
            (here, (x + 1, y)),
            (here, (x, y + 1)),
            ((x - 1, y), here),
            ((x, y - 1), here),
        }
    return sorted(links)


def _tile_of(cell: Cell, bounds: Rect) -> Cell:
    return (bounds.x + cell[0]) * _SCALE + _SCALE // 2, (bounds.y + cell[1]) * _SCALE + _SCALE // 2


def _best(scores: Values) -> Cell | None:
    inner = scores[_INSET:-_INSET, _INSET:-_INSET]
    y, x = divmod(int(inner.argmax()), inner.shape[1])
    return (x + _INSET, y + _INSET) if inner[y, x] > 0 else None


def _village_scores(land: Window, sea: Mask, dry: Mask, dice: Dice) -> Values:
    """Dry ground by the water: best at a river's mouth, then on a wide river, then on a shore or a brook."""
    coast = spread(sea)
    draw = (coast | (land.flow >= BROOK_FLOW)).astype(np.uint8)
    draw[land.flow >= WIDE_FLOW] = 2
    draw[coast & (land.flow >= WIDE_FLOW)] = 4
    draw[sea] = 0
    scores: Values = spread(draw, 3) * (dry & ~spread(coast) & (land.altitude < HILLS)) * (256 + (dice & 127))
    return scores


def _mine_scores(land: Window, dry: Mask, village: Cell | None, dice: Dice) -> Values:
    """High ground, with no water under the crag to its north, and well clear of the village."""
    clear = dry & ~np.roll(spread(~dry), 3, 0) & (land.altitude > 0.3) & (land.altitude < SNOW_LINE)
    if village:
        clear[Rect(*village, 1, 1).grown(13).cells] = False
    return clear * (1 + (dice >> 8 & 255))


def _road_costs(land: Window, dice: Dice) -> NDArray[np.int16]:
    """Roads keep to level ground, and cross water briefly."""
    height = np.maximum(land.altitude, 0)
    rough_going = 22 * spread(dice >> 16 < 2000, 2)  # patches to go round, or roads on a plain would be ruled
    climb = np.minimum(900 * (spread(height) - height), 60)
    costs: NDArray[np.int16] = (8 + rough_going + climb).astype(np.int16)
    rivers = (land.flow >= BROOK_FLOW) * np.int16(12) + (land.flow >= WIDE_FLOW) * np.int16(30)
    costs += rivers + spread(np.where(land.altitude < 0, np.int16(20), rivers))
    costs[land.altitude < 0] = _SEA_COST
    return costs
