"""The adventure's stretch of river, and the trail, delve mouths and black water that are laid over it."""

import numpy as np
from msgspec import Struct

from levelgen.geometry import DIRECTIONS, Cell, Mask, Rect
from levelgen.level import TileIds
from levelgen.tiles import TileRegistry
from riverdelve.rules.data.story import Scenery
from riverdelve.rules.world.stage import MEMORY, TILES, StageLayers

_SPUR = 3  # cells from the trail to a delve's mouth
_FOULED_WITHIN = 5


class Riverside(Struct):
    village: str
    home: Cell
    harbour: Cell
    course: list[Cell]
    trail: list[Cell]
    #: For each delve, the cells from the trail to its mouth.
    spurs: list[list[Cell]]

    def mouth(self, delve: int) -> Cell:
        return self.spurs[delve][-1]


def plan_spurs(trail: list[Cell], course: list[Cell], delves: int) -> list[list[Cell]]:
    """Spread the delves evenly up to the trail's end, each on the side away from the river."""
    taken = np.array([*course, *trail])

    def room_around(spur: list[Cell]) -> int:
        return int(np.abs(taken - spur[-1]).sum(axis=1).min())

    spurs = []
    for number in range(1, delves + 1):
        last = len(trail) * number // delves
        options = [
            [(x + dx * step, y + dy * step) for step in range(_SPUR + 1)]
            for x, y in trail[max(last - 8, 0) : last]
            for dx, dy in DIRECTIONS[:4]
        ]
        spurs.append(max(options, key=room_around))
    return spurs


def dress(
    riverside: Riverside, scenery: Scenery, tiles: TileRegistry, chunk: Rect, layers: StageLayers
) -> None:
    """Change a new chunk of countryside. The way up the river is known from the start."""
    ids = layers[TILES]
    water = tiles.column("water").take(ids)
    ids[tiles.column("stairs_down").take(ids)] = tiles.id_of(scenery.caved_in)
    foul(ids, scenery, tiles, _near(chunk, riverside.course, _FOULED_WITHIN))
    behind_mouths = [(2 * x - near_x, 2 * y - near_y) for *_, (near_x, near_y), (x, y) in riverside.spurs]
    ids[_near(chunk, behind_mouths, 2.3) & ~water] = tiles.id_of(scenery.crag)
    way = _near(chunk, [*riverside.trail, *(cell for spur in riverside.spurs for cell in spur)], 0)
    ids[way] = np.where(water[way], tiles.id_of(scenery.bridge), tiles.id_of(scenery.trail))
    ids[_near(chunk, [spur[-1] for spur in riverside.spurs], 0)] = tiles.id_of(scenery.mouth)
    jetty = _near(chunk, [riverside.harbour], 0)
    ids[jetty] = tiles.id_of(scenery.jetty)
    np.copyto(layers[MEMORY], ids, where=way | jetty)


def foul(ids: TileIds, scenery: Scenery, tiles: TileRegistry, where: Mask | bool = True) -> None:
    for clean, black in scenery.fouled.items():
        ids[(ids == tiles.id_of(clean)) & where] = tiles.id_of(black)


def _near(chunk: Rect, cells: list[Cell], radius: float) -> Mask:
    """The chunk's cells within `radius` of any of `cells`."""
    reach = int(radius)
    offsets = np.arange(-reach, reach + 1)
    disc = offsets[:, None] ** 2 + offsets**2 <= radius**2
    canvas = chunk.grown(2 * reach)
    mask = np.zeros((canvas.height, canvas.width), np.bool_)
    within_reach = chunk.grown(reach)
    for cell in cells:
        if within_reach.contains(*cell):
            mask[Rect(*cell, 1, 1).grown(reach).within(canvas)] |= disc
    return mask[chunk.within(canvas)]
