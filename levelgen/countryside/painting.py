"""The hill-shaded map."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from levelgen.arrays import RgbArray
from levelgen.countryside.atlas import Settlement
from levelgen.countryside.biome_map import BiomeMap
from levelgen.countryside.biomes import HILLS, SNOW_LINE, TREE_LINE, Survey, least_flow
from levelgen.countryside.legend import Ground, GroundMap
from levelgen.geometry import Rect
from levelgen.rivers.grid import Values

RIM = 4  # cells round a picture that its shading needs
_SPANS = ((1, 0, 0.6), (0, 1, 0.6), (2, 1, 0.35), (1, 2, 0.35), (4, 2, 0.25), (2, 4, 0.25))

ROAD, RIVER = (232, 208, 156), (84, 164, 226)
_FOREST = (56, 108, 58)
_PINES = (50, 96, 72)
_MARSH = (92, 134, 104)
_SAND = (228, 214, 164)
_SURF = (150, 206, 212)
_MARKS = {"village": (214, 72, 52), "mine": (250, 214, 90)}
_OUTLINE = (48, 32, 28)
_BUILT = {
    Ground.BRIDGE: (150, 104, 60),
    Ground.FORD: (170, 184, 176),
    Ground.BOARDS: (200, 88, 62),
    Ground.DOOR: (140, 54, 42),
    Ground.HOUSE_WALL: (140, 54, 42),
    Ground.STAIRS_DOWN: (200, 88, 62),
    Ground.GATE: (124, 100, 62),
    Ground.FENCE: (124, 100, 62),
    Ground.DIRT: (150, 120, 86),
    Ground.RAILS: (52, 46, 44),
    Ground.CROPS: (226, 196, 92),
    Ground.WELL: RIVER,
    Ground.ROCK: (104, 94, 88),
}
_TINTS = (
    (-0.3, (14, 38, 82)),
    (-0.12, (22, 62, 116)),
    (-0.04, (36, 96, 152)),
    (-0.012, (56, 134, 190)),
    (-0.001, (84, 164, 214)),
    (0.0, (150, 182, 104)),
    (0.06, (128, 170, 88)),
    (0.25, (126, 158, 82)),
    (HILLS, (156, 160, 96)),
    (TREE_LINE - 0.1, (164, 146, 104)),
    (TREE_LINE + 0.04, (146, 130, 114)),
    (SNOW_LINE - 0.04, (150, 146, 146)),
    (SNOW_LINE + 0.03, (218, 224, 236)),
)
_STEPS = 1000  # tints to a unit of altitude, from -1 to 1
_TINT_TABLE = np.array(
    [np.interp(np.arange(-_STEPS, _STEPS) / _STEPS, [at for at, _ in _TINTS], channel)
     for channel in zip(*(colour for _, colour in _TINTS), strict=True)],
    np.float32,
)  # fmt: skip
_BUILT_TABLE = np.array([_BUILT.get(kind, ROAD) for kind in Ground], np.uint8)
_SUNLIGHT, _SHADOW = np.array([[0.34, 0.31, 0.24], [0.62, 0.56, 0.38]], np.float32)[..., None, None]


def tint(altitude: Values) -> NDArray[np.float32]:
    """Planes of red, green and blue."""
    steps = (altitude * _STEPS + _STEPS).astype(np.intp)
    planes: NDArray[np.float32] = _TINT_TABLE.take(steps, axis=1, mode="clip")
    return planes


def paint_land(surround: Survey, lod: int, *, shaded: bool = True) -> RgbArray:
    """All of the survey but its RIM."""
    land = surround.part((slice(RIM, -RIM), slice(RIM, -RIM)))
    height, dry = land.altitude.astype(np.float32), land.altitude >= 0
    planes = tint(land.altitude)
    grain = (land.dice & 255).astype(np.float32) / 255
    if land.cover:
        np.copyto(planes, _from_above(land.cover, grain, lod), where=dry)
    else:
        cover = np.clip(land.woods * (9 / (1 + lod)) + 0.4, 0, 1) * dry * (0.74 + grain * 0.26 / (1 + lod))
        _blend(planes, _FOREST, cover)
        _blend(planes, _PINES, cover * np.clip((height - HILLS + 0.15) * 5, 0, 1))
        _blend(planes, _MARSH, (land.marsh & dry) * (0.45 + 0.4 * grain))
    _blend(planes, _SAND, (land.beach & dry) * np.float32(0.9))
    if shaded:
        light = _light(surround.altitude, lod)
        planes *= 1 + np.maximum(light, 0) * _SUNLIGHT + np.minimum(light, 0) * _SHADOW
    _blend(planes, _SURF, (land.shore + 3) * ~dry * np.float32(0.16))
    brooks = land.brook * np.minimum(0.42 + 0.25 * np.sqrt(land.flow / np.float32(least_flow(lod))), 1)
    _blend(planes, RIVER, np.maximum(brooks, np.clip(land.channel + 0.4, 0, 1)) * dry)
    return np.moveaxis(planes.clip(0, 255), 0, -1).astype(np.uint8, order="C")


def _from_above(cover: BiomeMap, grain: Values, lod: int) -> NDArray[np.float32]:
    """Planes of the ground's colour under its trees, which show singly at lod 0."""
    planes = np.moveaxis(cover.colour, -1, 0).astype(np.float32, order="C")
    shade = np.minimum(cover.trees * 4, 1) * (0.6 + grain * 0.3 / (1 + lod))
    if lod == 0:
        shade[grain < cover.trees] = 1
    planes += (cover.table.leaves.take(cover.ids, axis=1) - planes) * shade
    return planes


def _light(altitude: Values, lod: int) -> NDArray[np.float32]:
    """From -1 on slopes that face away from a sun in the north-west, to 1 on those that face it.

    Slopes are taken over short and long spans, so that whole hillsides show through their crags.
    """
    height = np.maximum(altitude, 0).astype(np.float32)
    rows, columns = height.shape

    def shifted(dx: int, dy: int) -> NDArray[np.float32]:
        return height[RIM + dy : rows - RIM + dy, RIM + dx : columns - RIM + dx]

    rise: Values = np.sum([weight * (shifted(dx, dy) - shifted(-dx, -dy)) for dx, dy, weight in _SPANS], 0)
    rise *= max(14 * 0.62**lod, 0.5)
    light: NDArray[np.float32] = rise / np.sqrt(1 + rise * rise)
    return light


def _blend(planes: NDArray[np.float32], colour: tuple[int, int, int], share: Values) -> None:
    planes += (np.array(colour, np.float32)[:, None, None] - planes) * share


def paint_buildings(picture: RgbArray, ground: GroundMap) -> None:
    built = ground >= Ground.ROAD
    picture[built] = _BUILT_TABLE[ground[built]]


def mark_places(picture: RgbArray, bounds: Rect, lod: int, places: Iterable[Settlement]) -> None:
    for place in places:
        dot = Rect((place.x >> lod) - bounds.x, (place.y >> lod) - bounds.y, 1, 1)
        dot = dot.grown(int(place.kind == "village"))
        picture[dot.grown(1).cells] = _OUTLINE
        picture[dot.cells] = _MARKS[place.kind]
