"""The adventure's stretch of river, and the trail, delve mouths and black water that are laid over it."""

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from levelgen.geometry import DIRECTIONS, Cell, Mask, Rect
from levelgen.level import TileIds
from levelgen.tiles import TileRegistry
from riverdelve.rules.data.story import Scenery
from riverdelve.rules.world.stage import MEMORY, TILES, StageLayers

_SPUR = 3  # cells from the trail to a delve's mouth
_SIDE_SPUR = 14
FOULED_WITHIN = 5


class Riverside(Struct):
    village: str
    home: Cell
    harbour: Cell
    course: list[Cell]
    trail: list[Cell]
    #: For each delve, the cells from the trail to its mouth.
    spurs: list[list[Cell]]
    side_spurs: list[list[Cell]] = []
    #: How many cells of the course, from the sea up, run clean.
    clean: int = 0

    def mouth(self, delve: int) -> Cell:
        """Counted from 0, with the side delves last."""
        return [*self.spurs, *self.side_spurs][delve][-1]

    @property
    def black_course(self) -> list[Cell]:
        return self.course[self.clean :]

    def clear_below(self, delve: int) -> None:
        """Each cell of the course drains into the one before it, so all below the outfall is clean."""
        outfall = int(np.square(np.array(self.course) - self.mouth(delve)).sum(axis=1).argmin())
        self.clean = max(self.clean, outfall + 1)


def plan_spurs(trail: list[Cell], course: list[Cell], delves: int) -> list[list[Cell]]:
    """Spread the delves evenly up to the trail's end, each on the side away from the river."""
    taken = np.array([*course, *trail])
    return [_spur(trail, len(trail) * number // delves, _SPUR, taken) for number in range(1, delves + 1)]


def plan_side_spurs(riverside: Riverside, count: int) -> list[list[Cell]]:
    """Longer ones, spread along the trail's middle and clear of the other delves."""
    trail, spurs = riverside.trail, list[list[Cell]]()
    for number in range(1, count + 1):
        taken = np.array([*riverside.course, *trail, *(spur[-1] for spur in riverside.spurs + spurs)])
        spurs.append(_spur(trail, len(trail) * (2 * number + 1) // (2 * count + 2), _SIDE_SPUR, taken))
    return spurs


def _spur(trail: list[Cell], last: int, length: int, taken: NDArray[np.int_]) -> list[Cell]:
    options = [
        [(x + dx * step, y + dy * step) for step in range(length + 1)]
        for x, y in trail[max(last - 8, 0) : last]
        for dx, dy in DIRECTIONS[:4]
    ]
    return max(options, key=lambda spur: int(np.abs(taken - spur[-1]).sum(axis=1).min()))


def dress(
    riverside: Riverside, scenery: Scenery, tiles: TileRegistry, chunk: Rect, layers: StageLayers
) -> None:
    """Change a new chunk of countryside. The way up the river is known from the start."""
    ids, spurs = layers[TILES], riverside.spurs + riverside.side_spurs
    water = tiles.column("water").take(ids)
    ids[tiles.column("stairs_down").take(ids)] = tiles.id_of(scenery.caved_in)
    foul(ids, scenery, tiles, _near(chunk, riverside.black_course, FOULED_WITHIN))
    behind_mouths = [(2 * x - near_x, 2 * y - near_y) for *_, (near_x, near_y), (x, y) in spurs]
    ids[_near(chunk, behind_mouths, 2.3) & ~water] = tiles.id_of(scenery.crag)
    way = _near(chunk, [*riverside.trail, *(cell for spur in riverside.spurs for cell in spur)], 0)
    paved = way | _near(chunk, [cell for spur in riverside.side_spurs for cell in spur], 0)
    ids[paved] = np.where(water[paved], tiles.id_of(scenery.bridge), tiles.id_of(scenery.trail))
    ids[_near(chunk, [spur[-1] for spur in spurs], 0)] = tiles.id_of(scenery.mouth)
    jetty = _near(chunk, [riverside.harbour], 0)
    ids[jetty] = tiles.id_of(scenery.jetty)
    np.copyto(layers[MEMORY], ids, where=way | jetty)


def rinse(
    riverside: Riverside, scenery: Scenery, tiles: TileRegistry, chunk: Rect, layers: StageLayers
) -> None:
    """Make a chunk's water, and the memory of it, as it would be if the chunk were new."""
    clean = _near(chunk, riverside.course[: riverside.clean], FOULED_WITHIN)
    clean &= ~_near(chunk, riverside.black_course, FOULED_WITHIN)
    for ids in (layers[TILES], layers[MEMORY]):
        for clear, black in scenery.fouled.items():
            ids[(ids == tiles.id_of(black)) & clean] = tiles.id_of(clear)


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
