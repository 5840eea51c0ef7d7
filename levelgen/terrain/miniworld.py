"""A small world as a picture, after Mini-World: grey elevation, bands of colour, boats and sheep."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from levelgen.arrays import Floats
from levelgen.geometry import Cell, Mask
from levelgen.level import check_size
from levelgen.masks import dice
from levelgen.seeds import Rng, Seed, derive, hash_grid, resolve_seed
from levelgen.terrain.palette import KINDS, Palette
from levelgen.terrain.perlin import PerlinConfig, perlin_grid

OCEAN, SHORE, LAND, MOUNTAIN, SNOW, BOAT, SHEEP = range(len(KINDS))
#: The elevation at which the ocean, the shore, the speckled shore, the land and the mountain end.
BAND_ENDS = -0.05, 0.0, 0.05, 0.25, 0.3
BOAT_ODDS, BOAT_LENGTH = 500, 10
SHEEP_ODDS, SHEEP_LENGTH = 800, 2

_OCTAVES = 6
_SEARCH_CELLS, _MOST_VIEWS = 2**19, 40


class MiniWorld(NamedTuple):
    seed: Seed
    elevation: Floats  # [y, x]
    ground: NDArray[np.uint8]  # [y, x]: OCEAN, SHORE, LAND, MOUNTAIN or SNOW
    pixels: NDArray[np.uint8]  # the same, with BOAT and SHEEP drawn in
    boats: list[Cell]  # the left end of each
    sheep: list[Cell]

    def paint(self, palette: Palette) -> NDArray[np.uint8]:
        """RGB [y, x, 3]."""
        if not isinstance(palette, Palette):
            raise TypeError(f"palette must be a Palette, such as a catalog holds, not {palette!r:.80}")
        colours = np.array(palette.colours(self.seed), np.uint8)
        if palette.style != "elevation":
            return colours[self.pixels]
        ramp: NDArray[np.uint8] = np.linspace(colours[OCEAN], colours[SNOW], 256).round().astype(np.uint8)
        return ramp[self.grey()]

    def grey(self) -> NDArray[np.uint8]:
        """Elevation from -0.5 to 0.5 as black to white."""
        return np.clip(self.elevation * 256 + 128, 0, 255).astype(np.uint8)


def mini_world(width: int, height: int, *, scale: float = 100.0, seed: Seed | None = None) -> MiniWorld:
    """A small world of islands, with its boats and sheep."""
    check_size(width, height)
    seed = resolve_seed(seed)
    elevation = _best_view(int(width), int(height), scale, seed)
    sea, shore, speckled, land, mountain = BAND_ENDS
    grassy = (elevation >= shore) & (dice(derive(seed, "speckles"), elevation.shape) * speckled <= elevation)
    ground = grassy.astype(np.uint8)
    for end in (sea, land, mountain):
        ground += elevation >= end
    pixels = ground.copy()
    boats = _draw_runs(pixels, ground == OCEAN, BOAT, BOAT_ODDS, BOAT_LENGTH, seed)
    sheep = _draw_runs(
        pixels, (ground == LAND) & (elevation >= speckled), SHEEP, SHEEP_ODDS, SHEEP_LENGTH, seed
    )
    return MiniWorld(seed, elevation, ground, pixels, boats, sheep)


def _best_view(width: int, height: int, scale: float, seed: Seed) -> Floats:
    """A small picture could be all sea or all grass, so the best balanced of several places is taken."""
    config, rng = PerlinConfig(2, 2, _OCTAVES, seed), Rng(seed, "view")
    count = min(max(_SEARCH_CELLS // (width * height), 1), _MOST_VIEWS)
    total = config.amplitudes.sum()
    views = (
        perlin_grid(config, width, height, x=rng.below(2**30), y=rng.below(2**30), scale=scale) / total
        for _ in range(count)
    )
    best: Floats = min(views, key=_imbalance)
    return best


def _imbalance(elevation: Floats) -> float:
    """How far a view is from being one third sea, with a little snow."""
    sea, snow = np.count_nonzero(elevation < BAND_ENDS[0]), np.count_nonzero(elevation >= BAND_ENDS[-1])
    return float(abs(sea / elevation.size - 1 / 3) + 20 * max(0.01 - snow / elevation.size, 0))


def _draw_runs(
    pixels: NDArray[np.uint8], home: Mask, kind: int, odds: int, length: int, seed: Seed
) -> list[Cell]:
    """Start a run on one in `odds` cells of `home`; it goes right for `length`, or until `home` ends."""
    height, width = home.shape
    rolls = hash_grid(derive(seed, KINDS[kind]), 0, 0, (width + 3) // 4, height).view(np.uint16)[:, :width]
    starts = np.flatnonzero(home & (rolls < round(2**16 / odds)))
    starts = starts[np.diff(starts, prepend=-length - 1) > length]  # so that no two run together
    y, x = np.divmod(starts, width)
    cells = list(zip(x.tolist(), y.tolist(), strict=True))
    for _ in range(length):
        pixels[y, x] = kind
        going = (x + 1 < width) & home[y, np.minimum(x + 1, width - 1)]
        y, x = y[going], x[going] + 1
    return cells
