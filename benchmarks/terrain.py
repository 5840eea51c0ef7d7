"""Perlin noise beside tcod's, and overworlds and islands beside a bare loop over their callbacks."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import replace
from functools import partial

import numpy as np
import tcod.noise

from benchmarks.harness import Row, best_times, faster, summary
from levelgen.level import Level
from levelgen.terrain.generators import generate_island, generate_overworld
from levelgen.terrain.perlin import PerlinConfig, perlin_grid
from levelgen.tiles import TileRegistry
from tests.levelgen.terrain import examples

#: Width, height and scale. Each is run with 1 to 6 octaves, which double the frequency as tcod's do.
LARGE_GRIDS = [
    (256, 256, 50),
    (300, 410, 100),
    (512, 512, 57),
    (777, 600, 64),
    (1024, 1024, 83),
    (1500, 900, 71),
]
SMALL_GRIDS = [(64, 64, 10), (90, 70, 10), (128, 128, 10), (200, 150, 10), (256, 256, 10)]
SIDE, DEPTH, STARTING_Z = 1024, 10, 4
LOOP = "a bare loop over the callback"


def run() -> Iterator[Row]:
    yield from noise_rows("Perlin grid, 256² and up, scale 50 to 100", LARGE_GRIDS, None, 70)
    yield from noise_rows("Perlin grid, 64² to 256², scale 10", SMALL_GRIDS, None, 30)
    yield from noise_rows("Perlin grid, 3D, 256² to 512²", LARGE_GRIDS[:3], 3, 70)
    yield from terrain_rows("overworld", generate_overworld, overworld_loop, examples.OVERWORLD)
    yield from terrain_rows("island", generate_island, island_loop, examples.ISLAND)
    yield two_cores_row()


def two_cores_row() -> Row:
    """What the machine gives two threads at this moment, with no Python between them."""
    work = partial(perlin_grid, PerlinConfig(2, 2, 12, seed=1), 512, 512)
    with ThreadPoolExecutor(2) as pool:
        one, two = best_times(
            lambda: (work(), work()), lambda: wait([pool.submit(work), pool.submit(work)]), rounds=15
        )
    return faster("two bare kernel calls on two threads", two, "one thread", one)


def noise_rows(work: str, grids: list[tuple[int, int, int]], z: int | None, mean: float) -> Iterator[Row]:
    """The mean, and both ends of the range."""
    rows = [noise_row(*grid, octaves, z) for grid in grids for octaves in range(1, 7)]
    yield from summary(work, rows, mean)
    best = max(rows, key=lambda row: row.ratio or 0)
    yield replace(best, work=f"{work}: best ({best.work})")


def noise_row(width: int, height: int, scale: float, octaves: int, z: int | None) -> Row:
    x, y = 3 * width, -height
    axes = [
        np.arange(start, start + side, dtype=np.float32) / scale for start, side in ((y, height), (x, width))
    ]
    axes += [] if z is None else [np.array([z / 10], np.float32)]
    kind = tcod.noise.Implementation.FBM if octaves > 1 else tcod.noise.Implementation.SIMPLE
    peer = tcod.noise.Noise(len(axes), tcod.noise.Algorithm.PERLIN, kind, octaves=octaves, seed=width)
    config = PerlinConfig(2, 2, octaves, seed=width)
    ours, theirs = best_times(
        lambda: perlin_grid(config, width, height, x=x, y=y, z=z, scale=scale),
        lambda: peer.sample_ogrid(axes),
        rounds=5,
    )
    return faster(f"{width}×{height}, {octaves} octaves, scale {scale}", ours, "tcod.noise", theirs)


def terrain_rows(
    name: str, make: Callable[..., None], loop: Callable[[], None], rules: examples.Rules
) -> Iterator[Row]:
    level = Level(SIDE, SIDE, DEPTH, tiles=TileRegistry.load(), fill="air")
    make = partial(make, level, STARTING_Z, PerlinConfig(seed=5))
    bare, called = best_times(loop, lambda: make(*rules.callbacks), rounds=3)
    one, two = best_times(*(partial(make, *rules.bands, threads=count) for count in (1, 2)), rounds=41)
    work = f"{name}, {SIDE}²×{DEPTH}"
    yield faster(f"{work}, bands", one, LOOP, bare, 20)
    yield faster(f"{work}, bands on two threads", two, "one thread", one)
    yield faster(f"{work}, callbacks", called, LOOP, bare)


def overworld_loop(tile_at: Callable[..., str] = examples.tile_at, starting_z: int = STARTING_Z) -> None:
    for z in range(DEPTH):
        for y in range(SIDE):
            for x in range(SIDE):
                tile_at(x, y, z, 0.1, starting_z)


def island_loop(fill_at: Callable[..., str] = examples.fill_at, starting_z: int = STARTING_Z) -> None:
    surface_at = examples.surface_at
    for y in range(SIDE):
        for x in range(SIDE):
            surface_at(x, y, 0.1, 0.5)
    for z in range(DEPTH):
        for y in range(SIDE):
            for x in range(SIDE):
                fill_at(x, y, z, starting_z, "grass", 0.1, 0.5)
