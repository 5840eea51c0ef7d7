"""What builders leave behind: torches on the walls, fine floors and pillars."""

from collections.abc import Iterable
from itertools import compress

import numpy as np

from levelgen.arguments import number
from levelgen.dressing.patches import thinned
from levelgen.geometry import Room, as_rect
from levelgen.level import Level
from levelgen.masks import between, inside, sides, spread
from levelgen.rooms.tile_masks import in_use, plain_tiles, walkable_id, walls
from levelgen.seeds import Seed
from levelgen.tiles.grids import holding


def line_walls(
    level: Level, z: int, tile: str, *, spacing: int = 6, coverage: float = 0.6, seed: Seed | None = None
) -> None:
    """Set torches or the like in straight walls, over `spacing` cells apart, in a share of the level."""
    layer, tile_id = level.layer(z), level.tiles.id_of(tile, "tile")
    wall, walkable = walls(level, z), level.walkable(z)
    spots = (
        wall & between(np.ones_like(wall), wall) & (sides(walkable) == 1) & ~spread(level.having("door", z))
    )
    if not level.tiles[tile_id].solid:
        spots &= inside(layer.shape)
    layer[thinned(spots, spacing, coverage, level.stream(seed, "wall fittings").key)] = tile_id


def furnish_rooms(
    level: Level,
    z: int,
    rooms: Iterable[Room],
    floor: str,
    *,
    pillar: str | None = None,
    chance: float = 0.3,
    seed: Seed | None = None,
) -> None:
    """Lay `floor` in a share of the bare, rectangular rooms, and line the larger of them with `pillar`."""
    layer, floor_id = level.layer(z), walkable_id(level, floor, "floor")
    pillar_id = level.tiles.id_of(pillar, "pillar") if pillar else None
    chance, rng = number("chance", chance, 0, 1), level.stream(seed, "furnishing")
    bare = holding(layer, plain_tiles(level.tiles)) & ~in_use(level, layer, z)
    rooms = list(rooms)
    chosen = [as_rect("rooms", room) for room in compress(rooms, (rng.floats(len(rooms)) < chance).tolist())]
    for room in chosen:
        cells = room.grown(-1).cells
        inner = layer[cells]
        # As bytes, a small room is tested in a fifth of the time that numpy takes.
        tiles = inner.tobytes()
        if tiles and tiles == tiles[: inner.itemsize] * inner.size and 0 not in bare[cells].tobytes():
            nave = inner if inner.shape[1] >= inner.shape[0] else inner.T
            breadth, length = nave.shape
            (nave[1:-1, 1:-1] if breadth > 3 else nave)[...] = floor_id
            if pillar_id is not None and breadth >= 5:
                aisles, end = nave[1 :: breadth - 3][:2], (length + 1) // 2 if length % 2 else length // 2 - 1
                aisles[:, 1:end:2] = aisles[:, ::-1][:, 1:end:2] = pillar_id
