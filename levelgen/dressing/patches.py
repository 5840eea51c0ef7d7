"""Things that lie on a level's surface: patches of growth, lone objects and trails."""

from collections.abc import Sequence

import numpy as np

from levelgen.arguments import number, whole
from levelgen.geometry import Cell, Mask, neighbours
from levelgen.grids import as_cell
from levelgen.level import Level, Surface
from levelgen.masks import clouds, dice, fill, highest, spaced, spread, surrounded
from levelgen.movement import distances, exits, path_from
from levelgen.rooms.tile_masks import ground_mask, in_use, named_mask, walkable_id
from levelgen.seeds import Seed
from levelgen.tiles.grids import holding

_STRAIGHT_STEPS = 0b1111


def add_patches(
    level: Level,
    tile: str,
    *,
    coverage: float = 0.1,
    scale: float = 7,
    fray: float = 0.2,
    on: Sequence[str] = (),
    near: Sequence[str] = (),
    reach: int = 2,
    seed: Seed | None = None,
) -> None:
    """Cover a share of the dry ground, or of the tiles `on`, with patches about `scale` cells across.

    `fray` runs from clean edges at 0 to lone specks at 1. With `near`, only cells within `reach` of those
    tiles count. A tile that is not walkable goes only where there is a way round it.
    """
    tile_id, surface, rng = level.tiles.id_of(tile, "tile"), level.surface(), level.stream(seed, "patches")
    coverage, scale = number("coverage", coverage, 0, 1), number("scale", scale, 1)
    fray, reach = number("fray", fray, 0, 1), whole("reach", reach, 0, 100)
    ground = ground_mask(level, surface.ids, on) & ~in_use(level, surface.ids)
    if near:
        ground &= spread(named_mask(level, surface.ids, near, "near"), reach)
    field = dice(rng.fork(), ground.shape) * np.float32(fray)
    if fray < 1:
        field += clouds(rng.fork(), ground.shape, scale) * np.float32(1 - fray)
    patches = ground & highest(field, ground, coverage)
    if not level.tiles[tile_id].walkable:
        walkable = holding(surface.ids, level.tiles.column("walkable"))
        patches = patches & ~walkable | spaced(patches & _in_the_open(level, surface), 1, rng.fork())
    _lay(level, surface, patches, tile_id)


def add_objects(
    level: Level,
    tile: str,
    *,
    spacing: int = 6,
    coverage: float = 1,
    on: Sequence[str] = (),
    seed: Seed | None = None,
) -> None:
    """Stand braziers or the like in the open, over `spacing` cells apart, in a share of the level."""
    tile_id, surface = level.tiles.id_of(tile, "tile"), level.surface()
    spots = ground_mask(level, surface.ids, on) & _in_the_open(level, surface) & ~in_use(level, surface.ids)
    _lay(level, surface, thinned(spots, spacing, coverage, level.stream(seed, "objects").key), tile_id)


def thinned(spots: Mask, spacing: int, coverage: float, key: int) -> Mask:
    """Spots that are well apart, in districts that hold `coverage` of them; other districts get none."""
    chosen = spaced(spots, whole("spacing", spacing, 1, 100), key)
    if number("coverage", coverage, 0, 1) < 1:
        chosen &= highest(clouds(key, spots.shape, 18), chosen, coverage)
    return chosen


def lay_trail(level: Level, tile: str, start: Cell, end: Cell) -> None:
    """Lay `tile` on the dry ground of a short way from `start` to `end` that keeps clear of walls."""
    tile_id, surface = walkable_id(level, tile, "tile"), level.surface()
    walkable = holding(surface.ids, level.tiles.column("walkable"))
    ways = exits(walkable, surface.heights) & np.uint8(_STRAIGHT_STEPS)
    costs = np.uint8(3) - surrounded(walkable)
    (x, y), end = as_cell("start", start, walkable.shape), as_cell("end", end, walkable.shape)
    trail = np.zeros(walkable.shape, np.bool_)
    for cell in path_from(ways, distances(ways, [end], costs), x, y, costs):
        trail[cell[::-1]] = True
    _lay(level, surface, trail & ground_mask(level, surface.ids, ()), tile_id)


def _in_the_open(level: Level, surface: Surface) -> Mask:
    """Cells with level, walkable ground all round, and no door beside them."""
    flag = level.tiles.column
    clear = surrounded(holding(surface.ids, flag("walkable") & ~flag("door")))
    if level.depth > 1:
        for beside in neighbours(surface.heights):
            clear &= beside == surface.heights
    return clear


def _lay(level: Level, surface: Surface, cells: Mask, tile: int) -> None:
    if level.depth == 1:
        fill(level.layer(0), cells, tile)
    else:
        y, x = np.divmod(np.flatnonzero(cells), level.width)
        level.ids[surface.heights[y, x], y, x] = tile
