"""Lakes, streams and channels, of water, lava or empty air. Bridges mend whatever they would part."""

from typing import NamedTuple

import numpy as np

from levelgen.arguments import number, whole
from levelgen.geometry import Mask
from levelgen.level import Level
from levelgen.masks import clouds, crowd, fill, highest, inside, spread
from levelgen.regions import find_regions
from levelgen.rooms.joining import join_regions
from levelgen.rooms.tidying import small_parts
from levelgen.rooms.tile_masks import in_use, walkable_id
from levelgen.seeds import Seed
from levelgen.tiles.grids import holding

_SMALLEST_LAKE, _SMALLEST_ISLAND = 10, 8
_STREAM_SPACING = 60


class Liquid(NamedTuple):
    """The tiles of a lake. A `shore` runs all round it, through walls too. `floor` is for new tunnels."""

    tile: str
    floor: str
    bridge: str | None = None
    shore: str | None = None


def add_lakes(
    level: Level,
    z: int,
    liquid: Liquid,
    *,
    coverage: float = 0.12,
    scale: float = 12,
    seed: Seed | None = None,
) -> None:
    """Flood about `coverage` of the layer, walls too, with lakes about `scale` cells across.

    Lakes that would be sealed in the rock, or run into a different liquid, are left out.
    """
    _check(liquid)
    coverage, scale = number("coverage", coverage, 0, 1), number("scale", scale, 2)
    walkable = level.walkable(z)
    basin = inside(walkable.shape, 2)
    depth = clouds(level.stream(seed, "lakes").key, walkable.shape, scale)
    for margin in range(3, 8):  # so that lakes round off before they reach the border
        depth[margin:-margin, margin:-margin] += np.float32(0.13 / (margin - 1))
    lakes = find_regions(crowd(highest(depth, basin, coverage) & basin) >= 5)
    others = (
        ~walkable & ~level.having("solid", z) & (level.layer(z) != level.tiles.id_of(liquid.tile, "tile"))
    )
    kept = lakes.meeting(walkable) & ~lakes.meeting(spread(others, 2)) & (lakes.sizes() >= _SMALLEST_LAKE)
    _flood(level, z, holding(lakes.labels, kept), liquid)


def add_streams(level: Level, z: int, liquid: Liquid, *, width: float = 3, seed: Seed | None = None) -> None:
    """Run a winding stream along the level's longer side; a large level gets several."""
    width, rng = number("width", width, 1, 100), level.stream(seed, "streams")
    water = np.zeros(level.layer(z).shape, np.bool_)
    lengthwise = water if level.width >= level.height else water.T
    for strip in np.array_split(lengthwise, max(round(len(lengthwise) / _STREAM_SPACING), 1)):
        breadth, length = strip.shape
        bends, swell = (clouds(rng.fork(), (1, length), scale)[0] for scale in (max(breadth * 0.55, 12), 9))
        middle = breadth * (0.1 + 0.8 * bends)
        # A slanting stream needs taller columns to be as wide.
        slope = np.diff(middle, append=middle[-1])
        reach = np.maximum(width * (0.2 + 0.6 * swell), 0.6) * np.sqrt(1 + slope * slope)
        strip[...] = np.abs(np.arange(breadth, dtype=np.float32)[:, None] - middle) < reach
    _flood(level, z, water, liquid)


def add_channels(level: Level, z: int, liquid: Liquid, *, ledge: int = 1) -> None:
    """Flood the middle of every passage and room, leaving a ledge along the walls."""
    _flood(level, z, ~spread(~level.walkable(z), whole("ledge", ledge, 1, 100)), liquid)


def _check(liquid: Liquid) -> None:
    if not isinstance(liquid, Liquid):
        raise TypeError(f"liquid must be a Liquid(tile, floor), not {liquid!r:.80}")


def _flood(level: Level, z: int, water: Mask, liquid: Liquid) -> None:
    _check(liquid)
    layer, tile_id = level.layer(z), level.tiles.id_of(liquid.tile, "tile")
    shore_id = level.tiles.id_of(liquid.shore, "shore") if liquid.shore else None
    walkable_id(level, liquid.floor, "floor")
    walkable_id(level, liquid.bridge or liquid.floor, "bridge")
    free = inside(layer.shape) & ~in_use(level, layer, z)
    if shore_id is not None:
        fill(layer, spread(water) & free, shore_id)
    fill(layer, water & free, tile_id)
    if not level.tiles[tile_id].walkable:
        layer[small_parts(level.walkable(z), _SMALLEST_ISLAND) & free] = tile_id
    join_regions(level, z, liquid.floor, bridge=liquid.bridge)
