"""The land before anyone built on it: water, shores, marsh, forest, hills and snow."""

from collections.abc import Mapping
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from levelgen.arrays import Floats
from levelgen.countryside.biome_data import Biome, built_in_biomes
from levelgen.countryside.biome_map import BiomeMap, BiomeTable
from levelgen.countryside.climate import SLOPE_SPAN, conditions
from levelgen.countryside.legend import Ground, GroundMap
from levelgen.geometry import Mask, Rect
from levelgen.jit import kernel
from levelgen.masks import spread
from levelgen.rivers.grid import Dice, SquareGrid, Values
from levelgen.rivers.landscape import Landscape
from levelgen.rivers.refinement import Refinement
from levelgen.rivers.woodland import WoodlandScheme
from levelgen.seeds import derive

BROOK_FLOW = 1000
WIDE_FLOW = 16_000  # from here on, a river is wider than one tile and deep in the middle
HILLS, TREE_LINE, SNOW_LINE = 0.42, 0.68, 0.9
OCEAN_DEPTH = -0.02

_WIDEST = 4.2  # from a river's middle to its bank
_BANK = 3  # how far from water its nearness is known
_MARGIN = 8  # at least the sum of those two


class Survey(NamedTuple):
    """Arrays [y, x], all for the same cells."""

    altitude: NDArray[np.float64]
    flow: Floats
    brook: Mask  # every watercourse that shows at this lod, one cell wide
    channel: Floats  # how far inside a wide river's bank, in cells; negative outside it
    shore: Floats  # minus the distance to the shore of a sea or a lake
    woods: Floats  # forest where it is positive
    dice: Dice
    cover: BiomeMap | None = None  # of varied land

    def part(self, index: tuple[slice, slice]) -> "Survey":
        return Survey._make(
            [*(np.asarray(array)[index] for array in self[:-1]), self.cover and self.cover.part(index)]
        )

    @property
    def wet(self) -> Mask:
        return (self.altitude < 0) | self.brook | (self.channel > 0)

    @property
    def marsh(self) -> Mask:
        return (self.altitude < 0.012 + 0.03 * self.woods) & (self.woods > -0.12) & (self.woods < 0.22)

    @property
    def beach(self) -> Mask:
        width: Floats = 1.75 - 4 * self.woods.clip(-0.3, 0.4)
        return (self.shore > -width) & (self.altitude < 0.02)

    def paving(self) -> GroundMap:
        """What a road is made of in each cell."""
        paving = np.where(self.brook, np.uint8(Ground.FORD), np.uint8(Ground.ROAD))
        paving[(self.altitude < 0) | (self.channel > 0)] = Ground.BRIDGE
        return paving


class Terrain:
    def __init__(
        self, landscape: Landscape, forest: float, cache_bytes: int, biomes: Mapping[str, Biome] | None = None
    ) -> None:
        self.landscape, self._biomes = landscape, biomes
        self._woodland = Refinement(WoodlandScheme(landscape.seed), cache_bytes=cache_bytes)
        self._forest = np.float32(1.2 * (forest - 0.5))
        self._key = derive(landscape.seed, "terrain")

    @cached_property
    def table(self) -> BiomeTable:
        return BiomeTable(built_in_biomes() if self._biomes is None else self._biomes)

    def biome_map(self, bounds: Rect, lod: int) -> BiomeMap:
        altitude = self.landscape.refinement.squares(bounds.grown(SLOPE_SPAN), lod)["altitude"]
        return self._cover(bounds, lod, altitude, self._woodland.squares(bounds, lod))

    def _cover(self, bounds: Rect, lod: int, altitude: Values, woodland: Floats) -> BiomeMap:
        key = self._key if self.landscape.varied else None
        return self.table.choose(
            conditions(SquareGrid(2 * lod, bounds), key, altitude, woodland, float(self._forest))
        )

    def survey(self, bounds: Rect, lod: int, *, clothed: bool = True) -> Survey:
        """Unless it is `clothed`, it saves the time of choosing biomes."""
        outer = bounds.grown(_MARGIN)
        inner = bounds.within(outer)
        squares = self.landscape.refinement.squares(outer, lod)
        altitude, flow = squares["altitude"].copy(), squares["flow"].copy()
        sea, wide = altitude < 0, np.flatnonzero((flow >= WIDE_FLOW * 4**lod) & (altitude >= 0))
        channel = _nearness(sea.shape, wide, np.minimum(np.sqrt(flow.flat[wide]) / 120, _WIDEST) / 2**lod)
        coast = np.flatnonzero(sea & spread(~sea)) if lod < 2 else wide[:0]
        shore = _nearness(sea.shape, coast, np.zeros(len(coast), np.float32))
        woodland, cover = self._woodland.squares(bounds, lod), None
        if clothed and self.landscape.varied:
            cover = self._cover(bounds, lod, altitude[bounds.grown(SLOPE_SPAN).within(outer)], woodland)
        altitude, flow = altitude[inner], flow[inner]
        # Trees like the damp of the middle slopes, and thin out towards the tree line.
        height = altitude.astype(np.float32)
        climate = np.minimum(np.minimum(height * 1.6 - 0.12, 0.12), (TREE_LINE - 0.14 - height) * 2.5)
        woods = woodland + climate + self._forest
        brook = flow >= least_flow(lod)
        dice = SquareGrid(2 * lod, bounds).dice(self._key)
        return Survey(altitude, flow, brook, channel[inner], shore[inner], woods, dice, cover)


def least_flow(lod: int) -> float:
    """The flow of the smallest watercourse that shows at a lod."""
    return max(BROOK_FLOW * 2.0**lod, 30 * 4.0**lod)


def _nearness(shape: tuple[int, ...], centres: NDArray[np.int64], radii: Floats) -> Floats:
    """How far each cell is inside the nearest of some discs."""
    field = np.full(shape, -_BANK, np.float32)
    _draw_discs(centres, radii, field)
    return field


@kernel
def _draw_discs(centres: NDArray[np.int64], radii: Floats, field: Floats) -> None:
    height, width = field.shape
    for index in range(len(centres)):
        row, column, reach = centres[index] // width, centres[index] % width, int(radii[index]) + _BANK
        for y in range(max(row - reach, 0), min(row + reach + 1, height)):
            for x in range(max(column - reach, 0), min(column + reach + 1, width)):
                distance = np.sqrt(np.float32((x - column) * (x - column) + (y - row) * (y - row)))
                field[y, x] = max(field[y, x], radii[index] - distance)


def natural_ground(land: Survey, lod: int) -> GroundMap:
    """Shores and water, laid over what grows there."""
    ground = (
        land.cover.table.kinds.take(land.cover.growth(land.dice, lod)) if land.cover else _bands(land, lod)
    )
    ground[land.beach] = Ground.BEACH
    ground[land.wet] = Ground.WATER
    ground[(land.channel > 1) | (land.altitude < 0) & (land.shore < -1.5)] = Ground.DEEP_WATER
    ground[(land.altitude < OCEAN_DEPTH) & (land.shore < -2.5)] = Ground.OCEAN
    return ground


def _bands(land: Survey, lod: int) -> GroundMap:
    """Land that is not varied. Later layers cover earlier ones. Trees and crags never bar the way."""
    luck, more_luck = (land.dice & 255).astype(np.uint8), (land.dice >> 8 & 255).astype(np.uint8)
    height = land.altitude + (more_luck / 255 - 0.5) * 0.03  # so that bands blend into each other
    forest = land.woods > 0
    trees = forest & (luck < np.minimum(20 + 260 * land.woods, 62) if lod == 0 else True)
    trees |= (luck < 2) & (height < TREE_LINE) & (lod == 0)
    ground = np.full(forest.shape, Ground.GRASS, np.uint8)
    for kind, where in (
        (Ground.FLOWERS, (land.woods < -0.25) & (luck > 243)),
        (Ground.HILL, height > HILLS),
        (Ground.TALL_GRASS, (land.woods > -0.04) & (luck > 215) & (height < HILLS)),
        (Ground.SCREE, height > TREE_LINE),
        (Ground.SNOW, height > SNOW_LINE),
        (Ground.MOUNTAIN, (height > TREE_LINE) & (land.flow <= 4**lod) & (luck < 110)),
        (Ground.FOREST_FLOOR, forest),
        (Ground.TREE, trees),
        (Ground.PINE, trees & (height + (more_luck / 255 - 0.5) * 0.2 > HILLS - 0.06)),
        (Ground.MARSH, land.marsh),
    ):
        ground[where] = kind
    return ground
