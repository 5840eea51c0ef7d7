"""Square patches of the countryside, made ready for drawing at any hour."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from levelgen.arrays import Floats
from levelgen.countryside.atlas import Settlement
from levelgen.countryside.biome_map import BiomeMap
from levelgen.countryside.biomes import BROOK_FLOW
from levelgen.countryside.climate import RELIEF
from levelgen.countryside.legend import Ground, GroundMap
from levelgen.countryside.world import Countryside
from levelgen.geometry import Mask, Rect
from levelgen.seeds import derive, hash_grid
from levelgen.view.buildings import HOUSE_LEVEL, Records, boats, houses, indoors
from levelgen.view.faces import FACE
from levelgen.view.relief import BANK, COARSER, blurred, find_skylines, trace_rivers
from levelgen.view.sprites import SHAPES, VARIANTS
from levelgen.view.texels import (
    BLUE,
    EAST,
    HEIGHT_UNIT,
    PERIOD,
    SKYLINE,
    SOUTH,
    WATER,
    WAY,
    Bytes,
    Texels,
    corners,
)
from levelgen.view.trees import TREE

SIDE = 64  # cells

_MARGIN = 12
_INNER = slice(_MARGIN, -_MARGIN), slice(_MARGIN, -_MARGIN)
_SHADOW_REACH = 256, 192, 128, 96, 64, 48  # cells, by level
#: By level: a tree's radius in tiles, and the share of a forest's cells that has one. Beyond, there are none.
_TREES = (1.35, 0.0), (1.65, 0.55), (2.4, 0.62)
_SLIMNESS = {"conifer": (0.85, 3.9), "palm": (1.1, 3.2)}  # its radius, and its height as a multiple of that
_FOREST = 0.2  # the share of tiles with a tree in a closed wood
_ROAD_WIDTHS = 1.1, 0.85, 0.68
_SAND, _ROCK = (222, 204, 156), (126, 118, 110)
_PAINTS = {
    Ground.BRIDGE: (140, 100, 62),
    Ground.DIRT: (150, 122, 88),
    Ground.RAILS: (84, 70, 60),
    Ground.CROPS: (226, 190, 84),
    Ground.ROCK: _ROCK,
}
_PAINT_TABLE = np.array([(*_PAINTS.get(kind, (0, 0, 0)), kind in _PAINTS) for kind in Ground], np.float32)


class Parcel(NamedTuple):
    """One patch. Arrays are [y, x]."""

    heights: Texels
    texels: Texels  # with the skyline to the east
    western: Bytes  # the skyline to the west
    trees: Records
    faces: Records  # those that show from furthest away come first


class Surveyor:
    """Makes parcels. Each depends only on the world and its place."""

    def __init__(self, world: Countryside) -> None:
        self._world, self._key = world, derive(world.seed, "view")
        self._tiles_of = lru_cache(128)(lambda place: world.ground(*place.bounds))

    def parcel(self, level: int, column: int, row: int) -> Parcel:
        bounds = Rect(column * SIDE, row * SIDE, SIDE, SIDE)
        outer, cell = bounds.grown(_MARGIN), 1 << level
        places = self._places(outer, level) if 0 < level <= HOUSE_LEVEL else []
        ground, cleared = self._ground(outer, level, places)
        cover = self._world.biome_map(*outer, level)
        heights, water, depth = self._relief(outer, level, ground)
        bits = hash_grid(self._key + level, *outer).view(np.uint8).reshape(*ground.shape, 8)
        dice = (bits / np.float32(255)).astype(np.float32, copy=False)

        wooded = (ground == Ground.TREE) | (ground == Ground.PINE)
        standing, open_ground = wooded, (water < -0.4) & (ground < Ground.ROAD) & ~cleared
        if level == 0:
            woods = (blurred(blurred(wooded)) / _FOREST).clip(0, 1)
        else:
            share = cover.trees if self._world.landscape.varied else blurred(wooded) * _FOREST
            woods = (share / _FOREST).clip(0, 1) * open_ground
            standing = dice[..., 0] < woods * (_TREES[level][1] if level < len(_TREES) else 0)
        standing = standing & (water < -0.2)
        tops = heights + blurred(standing) * (9, 5, 3, 0, 0, 0)[level] + indoors(ground) * np.float32(3.2)
        skylines = self._skylines(bounds, level, heights, tops)

        south, east = np.gradient(heights, cell)
        colour = _ground_colours(cover, ground, level, heights, water, woods, dice)
        texels = np.zeros((*ground.shape, 8), np.float32)
        texels[..., : BLUE + 1] = colour
        length = np.sqrt(1 + (east * east + south * south) * (1 + 0.3 * level) ** 2) / (1 + 0.3 * level)
        texels[..., EAST], texels[..., SOUTH] = 128 - 127 * east / length, 128 - 127 * south / length
        road = blurred((ground >= Ground.ROAD) & (ground <= Ground.FORD)) * (_ROAD_WIDTHS[min(level, 2)])
        water = np.where(ground == Ground.BRIDGE, np.minimum(water, -1.5), water)
        texels[..., WATER] = 128.5 + water * (127 / BANK)
        texels[..., WAY] = 128 + 127 * np.where(water > 0, -depth, road - depth * (road == 0))
        texels[(*_INNER, SKYLINE)] = skylines[1, 0]
        packed = texels[_INNER].clip(0, 255).astype(np.uint8).view(np.int64)[..., 0]

        faces = [np.empty(0, FACE)]
        if level == HOUSE_LEVEL:
            own = [place for place in places if bounds.contains(place.x >> level, place.y >> level)]
            faces += [houses(self._tiles_of(place), place.bounds) for place in own]
            afloat = ((water >= BANK) & (depth < 0.6) & (dice[..., 1] == 0) & (dice[..., 2] < 0.3))[_INNER]
            faces.append(
                boats(np.kron(afloat, np.arange(cell**2).reshape(cell, cell) == 0), _in_tiles(bounds, level))
            )
        trees = _trees(bounds, level, standing, cover, ground, heights, dice, skylines[0])
        quads = corners(
            np.minimum(heights[_MARGIN : 1 - _MARGIN, _MARGIN : 1 - _MARGIN] / HEIGHT_UNIT, 65535)
        )
        joined = np.concatenate(faces)
        return Parcel(
            quads, packed, skylines[1, 1], trees, joined[np.argsort(-joined["level"], kind="stable")]
        )

    def _places(self, bounds: Rect, level: int) -> list[Settlement]:
        return self._world.places(*_in_tiles(bounds, level))

    def _ground(self, bounds: Rect, level: int, places: list[Settlement]) -> tuple[GroundMap, Mask]:
        """With what is built, which a coarse map lacks; and where that leaves no room for trees."""
        ground, cell = self._world.ground(*bounds, level), 1 << level
        cleared = np.zeros(ground.shape, np.bool_)
        for place in places:
            x, y = place.bounds[:2]
            tiles = self._tiles_of(place)[-y % cell :: cell, -x % cell :: cell]
            area = Rect(-(-x // cell), -(-y // cell), *tiles.shape[::-1])
            common = area.overlap(bounds)
            tiles, cells = tiles[common.within(area)], common.within(bounds)
            np.copyto(ground[cells], tiles, where=tiles > Ground.FORD)
            cleared[cells] |= (tiles == Ground.GRASS) | (tiles >= Ground.ROAD)
        return ground, cleared

    def _relief(self, bounds: Rect, level: int, ground: GroundMap) -> tuple[Floats, Floats, Floats]:
        """Heights in tiles; how many cells inside the waterline each cell is; and its depth, from 0 to 1."""
        altitude, flow, exits = self._world.landscape.window(*bounds, level)
        smooth, cell = blurred(altitude * RELIEF), 1 << level
        heights = np.maximum(smooth if level == 0 else (smooth + altitude * RELIEF) / 2, 0).astype(np.float32)
        # Distant rivers are drawn wider than they are, or they would fall between the pixels.
        radii = np.minimum(0.3 + np.sqrt(flow) / 105, 4.6) / cell
        flowing = (flow >= BROOK_FLOW * cell**1.5) & (altitude >= 0)
        radii = np.where(flowing, np.maximum(radii, 0.2 + radii / 2), 0)
        river, surface = np.full_like(heights, -BANK), heights.copy()
        trace_rivers(radii.astype(np.float32), exits, heights, river, surface)
        heights += (blurred(surface) - heights) * (1 + river / 2).clip(0, 1) * (heights > 0)
        heights += blurred(ground == Ground.ROCK) * 4
        sea = -smooth / (np.hypot(*np.gradient(smooth)) + 0.01)
        depth = np.maximum(np.sqrt(np.maximum(-smooth, 0) / 22), (0.2 + 0.05 * river * cell) * (river > -1.5))
        return heights, np.maximum(river, sea).clip(-BANK, BANK), depth.clip(0, 1)

    def _skylines(self, bounds: Rect, level: int, heights: Floats, tops: Floats) -> Bytes:
        """Angles [to the land or to what stands on it, east or west, y, x], where 255 is straight up."""
        x, y, side, reach = (part >> COARSER for part in (*bounds[:3], _SHADOW_REACH[level]))
        strip = self._world.landscape.window(x - reach, y - 1, side + 2 * reach, side + 2, level + COARSER)
        slopes = np.zeros((2, 2, SIDE, SIDE), np.float32)
        distant = (np.maximum(strip.altitude, 0) * RELIEF).astype(np.float32)
        find_skylines(heights, tops.astype(np.float32), distant, _MARGIN, slopes)
        angles: Bytes = (np.arctan(slopes / (1 << level)) * (510 / np.pi)).astype(np.uint8)
        return angles


def _in_tiles(bounds: Rect, level: int) -> Rect:
    return Rect(*(part << level for part in bounds))


def _ground_colours(
    cover: BiomeMap,
    ground: GroundMap,
    level: int,
    heights: Floats,
    water: Floats,
    woods: Floats,
    dice: Floats,
) -> Floats:
    colour, cell = cover.colour.astype(np.float32), 1 << level

    def blend(other: object, share: Floats) -> None:
        colour[:] += (np.asarray(other, np.float32) - colour) * share[..., None]

    # Hollows are lush and shaded, and spurs are dry and pale.
    spur = ((heights - blurred(blurred(blurred(heights)))) * (2.2 / cell**0.7)).clip(-1, 1)
    colour *= 0.9 + spur[..., None] * np.array([0.14, 0.1, 0.08], np.float32)
    leaves = np.array([biome.tree_colour for biome in cover.biomes], np.float32)[cover.ids]
    blend(leaves * (0.75 + 0.3 * dice[..., 3:4]), woods * np.float32(0.6 if level < len(_TREES) else 0.95))
    shore = blurred(ground == Ground.BEACH) + (0.9 + water * cell / 2).clip(0, 1) * (heights < 0.6)
    blend(_SAND, shore.clip(0, 1) * np.float32(0.9))
    paints = _PAINT_TABLE[ground]
    blend(paints[..., :3], paints[..., 3])
    return colour


def _trees(
    bounds: Rect,
    level: int,
    standing: Mask,
    cover: BiomeMap,
    ground: GroundMap,
    heights: Floats,
    dice: Floats,
    skylines: Bytes,
) -> Records:
    rows, columns = np.nonzero(standing[_INNER])
    trees, at = np.zeros(len(rows), TREE), (rows + _MARGIN, columns + _MARGIN)
    if not len(trees):
        return trees
    _, across, down, size, shade, warmth, variant, _ = dice[at].T
    biomes, cell = cover.ids[at], 1 << level
    shapes = np.array([SHAPES.index(biome.tree_shape) for biome in cover.biomes])[biomes]
    shapes[ground[at] == Ground.PINE] = SHAPES.index("conifer")
    slim, tall = np.array([_SLIMNESS.get(shape, (1, 2.7)) for shape in SHAPES])[shapes].T
    trees["x"] = bounds.x * cell % PERIOD + (columns + 0.1 + 0.8 * across) * cell
    trees["y"] = bounds.y * cell % PERIOD + (rows + 0.1 + 0.8 * down) * cell
    trees["radius"] = _TREES[level][0] * slim * (0.72 + 0.6 * size)
    trees["height"] = trees["radius"] * tall * (1, 0.92, 0.72)[level]
    trees["z"], trees["level"] = heights[at] - 0.2, level
    leaves = np.array([biome.tree_colour for biome in cover.biomes])[biomes] * (0.95 + 0.35 * shade[:, None])
    autumn = (warmth**3 * (4.2 - tall))[:, None] * (38, 12, -2)
    trees["colour"] = (leaves * (1.08, 0.94, 1) + autumn).clip(0, 255)
    trees["delay"] = dice[at][:, 7] * 255
    trees["skylines"] = skylines[:, rows, columns].T * 0.9
    trees["sprite"] = shapes * (VARIANTS + 1) + (variant * (VARIANTS - 0.01)).astype(np.int64)
    return trees
