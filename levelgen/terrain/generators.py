"""Overworlds and islands: 3D terrain from noise and a rule, after ml-rogue-lib."""

import os
from collections.abc import Iterable
from functools import partial

import numpy as np

from levelgen.arguments import ProgressFunc, whole
from levelgen.level import Level, TileIds
from levelgen.terrain.bands import Band, checked_bands
from levelgen.terrain.callbacks import (
    IslandFillFunc,
    IslandSurfaceFunc,
    OverworldTileFunc,
    ask_fill,
    ask_surface,
    ask_tiles,
)
from levelgen.terrain.noise_field import NoiseField, NoiseWindow
from levelgen.terrain.painter import band_painter
from levelgen.terrain.perlin import PerlinConfig
from levelgen.terrain.sweep import Job, sweep
from levelgen.tiles.registry import NO_TILE

_ASKED_ROWS = 32  # few enough that their Python floats stay in the processor's cache


def generate_overworld(
    level: Level,
    starting_z: int,
    config: PerlinConfig,
    tile_at: OverworldTileFunc | Iterable[Band],
    *,
    scale: float = 100.0,
    z_scale: float | None = 10.0,
    threads: int | None = None,
    progress: ProgressFunc | None = None,
) -> None:
    """Set every tile to `tile_at(x, y, z, noise, starting_z)`, or by a list of bands. "" leaves a tile.

    Bands run on `threads` threads, by default one for each core; a function runs on the caller's.
    With `z_scale=None`, every layer has the same 2D noise.
    """
    field = NoiseField(level, config, scale, z_scale, "none")
    starting_z, threads = whole("starting_z", starting_z, 0, level.depth - 1), _thread_count(threads)
    report = _reporter(progress)
    if callable(tile_at):
        _ask(field, [partial(ask_tiles, level, tile_at, starting_z)], report)
    else:
        bands = checked_bands(tile_at, level.tiles, "tile_at")
        paint = band_painter(field, bands, dict(enumerate(level.ids)), starting_z, level.ids[0])
        sweep(field, [paint], report, threads)
    level.last_seed = config.seed


def generate_island(
    level: Level,
    starting_z: int,
    config: PerlinConfig,
    surface_at: IslandSurfaceFunc | Iterable[Band],
    fill_at: IslandFillFunc | Iterable[Band],
    *,
    scale: float = 100.0,
    z_scale: float | None = 10.0,
    stretch: bool = False,
    threads: int | None = None,
    progress: ProgressFunc | None = None,
) -> None:
    """Write `surface_at(x, y, noise, d)` to layer `starting_z`, then `fill_at(x, y, z, starting_z, surface,
    noise, d)` to every tile. Either may be a list of bands, as in `generate_overworld`.

    d is the squared distance from the centre over the squared shorter half-side, capped at 1; `stretch`
    makes that circle an ellipse that fills the level. The noise given is Perlin × (1 − d) − 0.5 × d.
    """
    field = NoiseField(level, config, scale, z_scale, "ellipse" if stretch else "circle")
    starting_z, threads = whole("starting_z", starting_z, 0, level.depth - 1), _thread_count(threads)
    report = _reporter(progress)
    surface = np.empty((level.height, level.width), np.uint16)
    if callable(surface_at):
        choose: Job = partial(ask_surface, level, surface_at, starting_z, surface)
    else:
        bands = checked_bands(surface_at, level.tiles, "surface_at")
        choose = band_painter(field, bands, {starting_z: surface}, starting_z, surface)
    if callable(fill_at):
        fill: Job = partial(ask_fill, level, fill_at, starting_z, surface)
    else:
        bands = checked_bands(fill_at, level.tiles, "fill_at")
        fill = band_painter(field, bands, dict(enumerate(level.ids)), starting_z, surface)
    cover = partial(_cover, level.ids[starting_z], surface, choose)
    if callable(surface_at) or callable(fill_at):
        _ask(field, [cover, fill], report)
    else:
        sweep(field, [cover, fill], report, threads)
    level.last_seed = config.seed


def _cover(layer: TileIds, surface: TileIds, choose: Job, part: NoiseWindow) -> None:
    """The surface pass: `choose` writes to `surface`, which is kept for the fill and copied to the layer."""
    chosen = surface[part.window.cells]
    chosen.fill(NO_TILE)
    choose(part)
    np.copyto(layer[part.window.cells], chosen, where=chosen != NO_TILE)


def _ask(field: NoiseField, passes: list[Job], progress: ProgressFunc) -> None:
    """Finish each pass before the next, on this thread. If a function fails, the level is put back."""
    before = field.level.ids.copy()
    try:
        for index, job in enumerate(passes):
            sweep(field, [job], partial(_report, progress, index, len(passes)), 1, _ASKED_ROWS)
    except BaseException:
        np.copyto(field.level.ids, before)
        raise


def _report(progress: ProgressFunc, finished: int, passes: int, share: float) -> None:
    progress((finished + share) / passes)


def _reporter(progress: ProgressFunc | None) -> ProgressFunc:
    if progress is not None and not callable(progress):
        raise TypeError(f"progress must be a function, not {progress!r:.60}")
    return (lambda share: None) if progress is None else progress


def _thread_count(threads: int | None) -> int:
    return (os.cpu_count() or 1) if threads is None else whole("threads", threads, 1)
