"""Cliffs, made by doubling the steps of some hillsides."""

import numpy as np

from levelgen.arguments import number, whole
from levelgen.geometry import neighbours
from levelgen.level import Level
from levelgen.masks import clouds, highest
from levelgen.movement import MAX_CLIMB
from levelgen.seeds import Seed
from levelgen.terrain.noise_field import check_level


def cut_cliffs(
    level: Level,
    tile: str,
    *,
    coverage: float = 0.3,
    scale: float = 12,
    lowest: int = 1,
    seed: Seed | None = None,
) -> None:
    """In districts about `scale` across that hold `coverage` of the land from z = `lowest` up, lift every
    other terrace to the level of the next. That leaves drops too high to walk, with `tile` at their feet.
    """
    check_level(level)
    tile_id, coverage = level.tiles.id_of(tile, "tile"), number("coverage", coverage, 0, 1)
    scale, lowest = number("scale", scale, 1), whole("lowest", lowest, 0)
    (ids, heights), rng = level.surface(), level.stream(seed, "cliffs")
    land = (heights >= min(lowest, level.depth)) & ~level.tiles.column("water").take(ids)
    districts = land & highest(clouds(rng.fork(), land.shape, scale), land, coverage)
    lifted = districts & (heights & 1 != lowest & 1) & (heights < level.depth - 1)
    y, x = np.nonzero(lifted)
    level.ids[heights[y, x] + 1, y, x] = ids[y, x]
    level.ids[heights[y, x], y, x] = tile_id
    heights += lifted
    y, x = np.nonzero(land & (np.maximum.reduce(neighbours(heights)[:4]) > heights + MAX_CLIMB))
    level.ids[heights[y, x], y, x] = tile_id
