"""Bands applied to a level by a compiled kernel."""

from collections.abc import Sequence
from functools import cache
from math import inf
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from levelgen.arrays import Doubles, Floats
from levelgen.jit import kernel
from levelgen.level import TileIds
from levelgen.terrain.bands import Band, tile_id
from levelgen.terrain.noise_field import NoiseField, NoiseWindow
from levelgen.terrain.sweep import Job
from levelgen.tiles import TileRegistry
from levelgen.tiles.registry import NO_TILE

_ANY_SURFACE = -1
_HUGE = 1e38


class _Table(NamedTuple):
    """A layer's bands, last first, so that painting them in order lets the first win."""

    noise: Floats  # [band, (from, below)]
    distance: Doubles  # [band, (beyond, within)]
    ids: NDArray[np.int32]  # [band, (tile, on)]


def band_painter(
    field: NoiseField, bands: Sequence[Band], layers: dict[int, TileIds], starting_z: int, surface: TileIds
) -> Job:
    """A job that paints each z onto its [y, x] array."""
    tabulate = cache(lambda live: _tabulate(live, field.level.tiles))
    live = {z: _live(bands, z - starting_z) for z in layers}
    tables = {z: tabulate(own) for z, own in live.items() if any(band.tile for band in own)}
    noisy = {z for z in tables if any(band.reads_noise for band in live[z])}

    def paint(part: NoiseWindow) -> None:
        noise = None
        for z, table in tables.items():
            if noise is None or (z in noisy and not field.flat):
                noise = part.noise(z)
            _paint(layers[z], part.window.x, part.window.y, noise, part.distances, surface, *table)

    return paint


def _live(bands: Sequence[Band], height: int) -> tuple[Band, ...]:
    """Those that can win at a height: none after one that always holds."""
    live = [band for band in bands if band.reaches(height)]
    certain = (index for index, band in enumerate(live) if not (band.reads_noise or band.reads_column))
    return tuple(live[: next(certain, len(live)) + 1])


def _tabulate(live: Sequence[Band], tiles: TileRegistry) -> _Table:
    bands = live[::-1]
    exact = np.clip([_ends(band.noise_from, band.noise_below) for band in bands], -_HUGE, _HUGE)
    # Rounded up, a limit sorts float32 noise exactly as the float64 limit would.
    noise = exact.astype(np.float32)
    noise = np.where(noise < exact, np.nextafter(noise, np.float32(inf)), noise)
    ids = [
        (tile_id(tiles, band.tile, ""), _ANY_SURFACE if band.on is None else tile_id(tiles, band.on, ""))
        for band in bands
    ]
    return _Table(
        noise, np.array([_ends(band.beyond, band.within) for band in bands]), np.array(ids, np.int32)
    )


def _ends(low: float | None, high: float | None) -> tuple[float, float]:
    return -inf if low is None else float(low), inf if high is None else float(high)


@kernel
def _paint(
    layer: TileIds,
    left: int,
    top: int,
    noise: Floats,
    distances: Doubles,
    surface: TileIds,
    noise_ends: Floats,
    distance_ends: Doubles,
    ids: NDArray[np.int32],
) -> None:
    """One layer of the window at (left, top). The inner loops select and never jump, so they vectorise."""
    height, width = noise.shape
    chosen = np.empty(width, np.uint16)
    for y in range(height):
        row, tops = layer[top + y, left:], surface[top + y, left:]
        for x in range(width):
            chosen[x] = row[x]
        for band in range(len(ids)):
            low, high, near, far = (
                noise_ends[band, 0],
                noise_ends[band, 1],
                distance_ends[band, 0],
                distance_ends[band, 1],
            )
            tile, on = np.uint16(ids[band, 0]), ids[band, 1]
            reads_column = near >= 0 or far < 1 or on != _ANY_SURFACE
            for x in range(width):
                holds = (low <= noise[y, x]) & (noise[y, x] < high)
                if reads_column:
                    holds &= (near < distances[y, x]) & (distances[y, x] <= far)
                    holds &= (on == _ANY_SURFACE) | (tops[x] == np.uint16(on))
                before, so_far = row[x], chosen[x]
                chosen[x] = (before if tile == NO_TILE else tile) if holds else so_far
        for x in range(width):
            row[x] = chosen[x]
