"""Caves: by cellular automaton, by diffusion-limited aggregation, and one great cavern."""

import numpy as np
from numpy.typing import NDArray

from levelgen.arguments import number, whole
from levelgen.geometry import Mask
from levelgen.jit import portable_kernel
from levelgen.level import Level
from levelgen.masks import clouds, crowd, dice, fill, inside
from levelgen.seeds import Seed, chance_at

_DEN_SPACING = 16  # in cells of the half-size grid that burrows grow on


def cellular_caves(
    level: Level, z: int, floor: str, *, openness: float = 0.52, rounds: int = 4, seed: Seed | None = None
) -> None:
    """Open a random share of the cells, then let each follow the majority round it, `rounds` times.

    The caves may lie apart: follow with `join_regions`.
    """
    layer, floor_id = level.layer(z), level.tiles.id_of(floor, "floor")
    openness, rounds = number("openness", openness, 0, 1), whole("rounds", rounds, 0, 100)
    fill(layer, _settled(dice(level.stream(seed, "caves").key, layer.shape) < openness, rounds), floor_id)


def _settled(cave: Mask, rounds: int) -> Mask:
    interior = inside(cave.shape)
    for _ in range(rounds):
        cave = crowd(cave & interior) >= 5
    return cave & interior


def carve_cavern(
    level: Level, z: int, tile: str, *, size: float = 0.8, roughness: float = 0.3, seed: Seed | None = None
) -> None:
    """Fill a rough oval in the middle, which spans `size` of the level's width and height."""
    layer, tile_id = level.layer(z), level.tiles.id_of(tile, "tile")
    size, roughness = number("size", size, 0.01, 2), number("roughness", roughness, 0, 1)
    down, across = (((np.arange(side) - side // 2) * 2 / (side * size)).astype("f4") for side in layer.shape)
    bumps = clouds(level.stream(seed, "cavern").key, layer.shape, max(min(layer.shape) * size / 5, 3))
    oval = (down * down)[:, None] + across * across < 1 + (bumps - 0.5) * (4 * roughness)
    layer[_settled(oval, 1)] = tile_id


def dig_burrows(
    level: Level, z: int, floor: str, *, coverage: float = 0.35, seed: Seed | None = None
) -> None:
    """Branching tunnels, made of wandering grains that stick where they first touch one.

    They grow from several dens, which may stay apart: follow with `join_regions`.
    """
    layer, floor_id = level.layer(z), level.tiles.id_of(floor, "floor")
    coverage, rng = number("coverage", coverage, 0, 0.6), level.stream(seed, "burrows")
    height, width = level.height // 2, level.width // 2
    if min(height, width) < 3:
        return
    grains = np.zeros((height, width), np.uint8)
    rows, columns = (max(round(side / _DEN_SPACING), 1) for side in grains.shape)
    places = np.indices((rows, columns)) + 0.25 + rng.floats(2, rows, columns) / 2
    grains[
        1 + (places[0] * (height - 2) / rows).astype(int), 1 + (places[1] * (width - 2) / columns).astype(int)
    ] = 1
    _aggregate(grains, int((height - 2) * (width - 2) * coverage), rng.fork())
    tunnels = np.zeros(layer.shape, np.bool_)
    tunnels[: 2 * height, : 2 * width] = grains.repeat(2, axis=0).repeat(2, axis=1)
    tunnels |= crowd(tunnels) >= 5  # filling the inner corners hides the coarse grid
    fill(layer, tunnels & inside(layer.shape), floor_id)


@portable_kernel
def _aggregate(grains: NDArray[np.uint8], count: int, key: int) -> None:
    height, width = grains.shape
    for grain in range(20 * count):
        x = 1 + int(chance_at(key, grain, -1) * (width - 2))
        y = 1 + int(chance_at(key, grain, -2) * (height - 2))
        for step in range(4 * _DEN_SPACING * _DEN_SPACING):
            if grains[y, x] or grains[y - 1, x] or grains[y + 1, x] or grains[y, x - 1] or grains[y, x + 1]:
                crowding = 0
                for cell in range(9):
                    crowding += grains[y - 1 + cell // 3, x - 1 + cell % 3]
                if step > 0 and crowding <= 2:  # any other grain would only thicken the tunnel
                    grains[y, x] = 1
                    count -= 1
                break
            way = int(chance_at(key, grain, step) * 4)
            x = min(max(x + (way == 0) - (way == 1), 1), width - 2)
            y = min(max(y + (way == 2) - (way == 3), 1), height - 2)
        if count == 0:
            return
