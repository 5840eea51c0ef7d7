"""The countryside, as a game sees it."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple

import numpy as np

from levelgen.arguments import ProgressFunc, number, whole
from levelgen.arrays import RgbArray
from levelgen.countryside.atlas import Road, Settlement
from levelgen.countryside.biome_data import Biome
from levelgen.countryside.biome_map import BiomeMap
from levelgen.countryside.biomes import Survey, Terrain, natural_ground
from levelgen.countryside.journey import Journey, find_journey
from levelgen.countryside.land import Land
from levelgen.countryside.legend import Ground, GroundMap, LandLegend
from levelgen.countryside.painting import RIM, ROAD, mark_places, paint_buildings, paint_land
from levelgen.entities import Spawn
from levelgen.geometry import Cell, Mask, Rect
from levelgen.level import TileIds
from levelgen.rivers.drainage import LAND
from levelgen.rivers.landscape import Landscape
from levelgen.rivers.refinement import MAX_COORDINATE, blocks, checked_window
from levelgen.seeds import Seed
from levelgen.tiles import TileRegistry

MAX_LOD = 10
_SETTLED_LOD = 2  # the coarsest map that shows roads and places
MAX_PLACES_SIDE = 2**14


class Chunk(NamedTuple):
    ids: TileIds  # [y, x]
    spawns: list[Spawn]  # in world coordinates


class Countryside:
    """An endless flat world of tiles. Any part is the same whenever, and in whatever order, it is made.

    `tile_names` and `entity_names` replace default names, as in {"tree": "palm"}; an entity named ""
    is left out. `forest` runs from 0 to 1; see `Landscape` for `land`, `roughness` and `varied`.
    Varied land is clothed by `biomes`, such as a catalog's; by default, the built-in ones.
    """

    chunk_size = 64

    def __init__(
        self,
        seed: Seed | None,
        tiles: TileRegistry,
        *,
        land: float = LAND,
        roughness: float = 1.0,
        forest: float = 0.45,
        varied: bool = False,
        biomes: Mapping[str, Biome] | None = None,
        tile_names: Mapping[str, str] | None = None,
        entity_names: Mapping[str, str] | None = None,
        cache_bytes: int = 20 * 2**20,
    ) -> None:
        fifth = whole("cache_bytes", cache_bytes, 0) // 5
        self.landscape = Landscape(seed, land=land, roughness=roughness, varied=varied, cache_bytes=4 * fifth)
        self.seed, self.tiles = self.landscape.seed, tiles
        terrain = Terrain(self.landscape, number("forest", forest, 0, 1), fifth, biomes)
        self._legend = LandLegend(tiles, tile_names, entity_names, terrain.table.tiles if varied else ())
        self._land = Land(terrain)
        options = {"land": land, "roughness": roughness, "forest": forest, "cache_bytes": cache_bytes}
        names = {"tile_names": dict(tile_names or {}), "entity_names": dict(entity_names or {})}
        self._again = partial(type(self), self.seed, tiles, varied=varied, biomes=biomes, **options, **names)  # type: ignore[arg-type]

    def __repr__(self) -> str:
        return f"<Countryside on {self.landscape!r}>"

    def __reduce__(self) -> tuple[Callable[[], "Countryside"], tuple[()]]:
        return self._again, ()  # all else is a cache

    def chunk(self, column: int, row: int) -> Chunk:
        side, limit = self.chunk_size, MAX_COORDINATE // self.chunk_size
        column, row = whole("column", column, -limit, limit), whole("row", row, -limit, limit)
        return self.window(column * side, row * side, side, side)

    def window(
        self, x: int, y: int, width: int, height: int, lod: int = 0, *, progress: ProgressFunc | None = None
    ) -> Chunk:
        """Any rectangle. Above lod 0 it has only natural ground, and no spawns."""
        bounds, lod = checked_window(x, y, width, height), whole("lod", lod, 0, MAX_LOD)
        chunk = Chunk(np.empty((bounds.height, bounds.width), np.uint16), [])
        parts = list(blocks(bounds, 240))
        for done, block in enumerate(parts, 1):
            survey = self._land.terrain.survey(block, lod)
            ground = natural_ground(survey, lod) if lod else self._land.ground(block, survey)
            chunk.ids[block.within(bounds)] = self._tiles(survey, ground, lod)
            for spawn in () if lod else self._land.spawns(block, survey, ground):
                if cast := self._legend.cast(spawn, ground[spawn.y - block.y, spawn.x - block.x]):
                    chunk.spawns.append(cast)
            if progress:
                progress(done / len(parts))
        return chunk

    def ground(self, x: int, y: int, width: int, height: int, lod: int = 0) -> GroundMap:
        """Each cell's `Ground`, whatever its tile. Lods 1 and 2 have roads, but no buildings."""
        bounds, lod = checked_window(x, y, width, height), whole("lod", lod, 0, MAX_LOD)
        ground = np.empty((bounds.height, bounds.width), np.uint8)
        for block in blocks(bounds, 240):
            survey = self._land.terrain.survey(block, lod)
            part = natural_ground(survey, lod) if lod else self._land.ground(block, survey)
            if 0 < lod <= _SETTLED_LOD:
                rows, columns = self._land.atlas.road_cells(Rect(*(side << lod for side in block)))
                part[rows >> lod, columns >> lod] = Ground.ROAD
            ground[block.within(bounds)] = part
        return ground

    def _tiles(self, survey: Survey, ground: GroundMap, lod: int) -> TileIds:
        ids = self._legend.ids.take(ground)
        if cover := survey.cover:  # a biome's own tiles stand wherever nothing has replaced them
            growth = cover.growth(survey.dice, lod)
            np.copyto(
                ids, self._legend.biome_ids.take(growth), where=ground == cover.table.kinds.take(growth)
            )
        return ids

    def biome_map(self, x: int, y: int, width: int, height: int, lod: int = 0) -> BiomeMap:
        """The biome of each cell, with its colour and trees. Only varied land takes its tiles from it."""
        bounds, lod = checked_window(x, y, width, height), whole("lod", lod, 0, MAX_LOD)
        terrain = self._land.terrain
        result = terrain.table.blank(bounds.height, bounds.width)
        for block in blocks(bounds, 240):
            part, cells = terrain.biome_map(block, lod), block.within(bounds)
            result.ids[cells], result.colour[cells], result.trees[cells] = part.ids, part.colour, part.trees
        return result

    def overview(
        self, x: int, y: int, width: int, height: int, lod: int = 0, *, plain: bool = False
    ) -> RgbArray:
        """A hill-shaded map as RGB [y, x, 3]; x and y count cells of 2**lod tiles a side.

        A `plain` one has no shading and no symbols, for draping over a mesh.
        """
        bounds, lod = checked_window(x, y, width, height), whole("lod", lod, 0, MAX_LOD)
        picture = np.empty((bounds.height, bounds.width, 3), np.uint8)
        for block in blocks(bounds, 240):
            picture[block.within(bounds)] = self._paint(block, lod, plain)
        return picture

    def _paint(self, bounds: Rect, lod: int, plain: bool) -> RgbArray:
        outer, atlas = bounds.grown(RIM), self._land.atlas
        survey = self._land.terrain.survey(outer, lod)
        picture = paint_land(survey, lod, shaded=not plain)
        if lod == 0:
            paint_buildings(picture, self._land.ground(bounds, survey.part(bounds.within(outer))))
        elif lod <= _SETTLED_LOD:
            tiles = Rect(*(part << lod for part in bounds))
            y, x = atlas.road_cells(tiles)
            picture[y >> lod, x >> lod] = ROAD
            mark_places(picture, bounds, lod, () if plain else atlas.places(tiles))
        return picture

    def water(self, x: int, y: int, width: int, height: int, lod: int = 0) -> Mask:
        """Where the map shows a sea, a lake or a river, bridged or not."""
        bounds, lod = checked_window(x, y, width, height), whole("lod", lod, 0, MAX_LOD)
        water = np.empty((bounds.height, bounds.width), np.bool_)
        for block in blocks(bounds, 240):
            water[block.within(bounds)] = self._land.terrain.survey(block, lod, clothed=False).wet
        return water

    def roads(
        self, x: int, y: int, width: int, height: int, *, progress: ProgressFunc | None = None
    ) -> list[Road]:
        """The roads between places, within a rectangle of tiles. The time taken grows with its area."""
        return list(
            self._land.atlas.roads(_settled_area(x, y, width, height), progress or (lambda share: None))
        )

    def places(self, x: int, y: int, width: int, height: int) -> list[Settlement]:
        """The villages and mines in a rectangle of tiles. The time taken grows with its area."""
        bounds = _settled_area(x, y, width, height)
        return [place for place in self._land.atlas.places(bounds) if bounds.contains(*place.cell)]

    def home(self) -> Cell:
        """The green of a village near the origin, whose hall has stairs down."""
        for village in self._land.atlas.villages_outwards():
            if (self._land.built(village).ground == Ground.STAIRS_DOWN).any():
                return village.cell
        raise ValueError("there is no village near the origin; try a value of land nearer to 0")

    def journey(self) -> Journey:
        """A village by the sea near the origin, and the river that ends there."""
        return find_journey(self._land, self._legend.walkable)


def _settled_area(x: int, y: int, width: int, height: int) -> Rect:
    corner = checked_window(x, y, 1, 1)
    sides = whole("width", width, 1, MAX_PLACES_SIDE), whole("height", height, 1, MAX_PLACES_SIDE)
    return Rect(corner.x, corner.y, *sides)
