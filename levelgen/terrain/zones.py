"""Hills by shares of the map: bands that are fitted to the noise, so that every seed has them all."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import accumulate
from math import isqrt

import numpy as np

from levelgen.arguments import ProgressFunc, number, whole
from levelgen.level import Level
from levelgen.terrain.bands import Band
from levelgen.terrain.generators import generate_island, generate_overworld
from levelgen.terrain.noise_field import NoiseField, NoiseWindow
from levelgen.terrain.perlin import PerlinConfig
from levelgen.terrain.sweep import windows
from levelgen.terrain.zone_data import Zone

__all__ = ["Zone", "raise_hills", "raise_island"]

_SAMPLES = 2**16


def raise_hills(
    level: Level,
    config: PerlinConfig,
    zones: Sequence[Zone],
    *,
    scale: float = 100.0,
    progress: ProgressFunc | None = None,
) -> None:
    """Build an overworld in which each zone covers its share of the map. The level should be air."""
    bands = _fitted(NoiseField(level, config, scale, None, "none"), zones)
    generate_overworld(level, 0, config, bands, scale=scale, z_scale=None, progress=progress)


def raise_island(
    level: Level,
    config: PerlinConfig,
    zones: Sequence[Zone],
    *,
    scale: float = 100.0,
    progress: ProgressFunc | None = None,
) -> None:
    """As `raise_hills`, for an island. The first zone is the sea, which always goes all the way round."""
    bands = _fitted(NoiseField(level, config, scale, None, "ellipse"), zones)
    # The last row and column are one cell nearer to the centre than the first.
    radius = max(1 - 2.5 / min(level.width, level.height), 0)
    rim = Band("", beyond=radius * radius)
    sea = [*_column(zones[0], rim), rim]
    generate_island(
        level, 0, config, [], sea + bands, scale=scale, z_scale=None, stretch=True, progress=progress
    )


def _fitted(field: NoiseField, zones: Sequence[Zone]) -> list[Band]:
    _check(field.level, zones)
    stride = max(isqrt(field.level.width * field.level.height // _SAMPLES), 1)
    parts = [
        NoiseWindow(field, window).noise(0)[::stride, ::stride].flatten()
        for window in windows(field.level.bounds)
    ]
    samples = np.sort(np.concatenate(parts))
    totals = list(accumulate(float(zone.share) for zone in zones))
    ranks = [round(total / totals[-1] * len(samples)) for total in totals]
    above_all = float(np.abs(field.config.amplitudes).sum()) + 1
    ends = [float(samples[rank]) if rank < len(samples) else above_all for rank in ranks]
    return [
        band
        for zone, low, high in zip(zones, [None, *ends], ends, strict=False)
        for band in _column(zone, Band("", noise_from=low, noise_below=high))
    ]


def _column(zone: Zone, where: Band) -> list[Band]:
    """The zone's surface and what lies beneath it, wherever a band's conditions hold."""
    top = replace(where, tile=zone.tile, z_from=zone.z, z_to=zone.z)
    return [top, replace(where, tile=zone.under, z_to=zone.z - 1)] if zone.z else [top]


def _check(level: Level, zones: Sequence[Zone]) -> None:
    if not isinstance(zones, Collection):
        raise TypeError(f"zones must be a list of Zone, not {zones!r:.80}")
    for zone in zones:
        if not isinstance(zone, Zone):
            raise TypeError(f"zones must be a list of Zone, not of {zone!r:.80}")
        number("zones: share", zone.share, 0)
        if whole("zones: z", zone.z, 0) >= level.depth:
            raise ValueError(
                f"zones: {zone.tile!r} is at z = {zone.z}, but the level's depth is {level.depth}"
            )
        for name in (zone.tile, zone.under)[: 2 if zone.z else 1]:
            level.tiles.id_of(name, "zones")
    if not any(zone.share for zone in zones):
        raise ValueError("zones must hold at least one zone whose share is above 0")
