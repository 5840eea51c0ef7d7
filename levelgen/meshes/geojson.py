"""Rivers, roads and places as GeoJSON."""

from collections.abc import Iterator, Sequence
from os import PathLike
from typing import Any

import msgspec

from levelgen.arguments import ProgressFunc
from levelgen.countryside.world import MAX_PLACES_SIDE, Countryside
from levelgen.data.writing import write_all
from levelgen.geometry import Cell, Rect
from levelgen.meshes.land import checked_area, checked_path
from levelgen.meshes.reaches import river_reaches

Feature = dict[str, Any]


def write_geojson(
    world: Countryside,
    path: str | PathLike[str],
    x: int,
    y: int,
    width: int,
    height: int,
    lod: int = 0,
    *,
    rivers_only: bool = False,
    overwrite: bool = False,
    progress: ProgressFunc | None = None,
) -> None:
    """Rivers and roads as lines, and villages and mines as points, in tiles: y grows southward."""
    (bounds, lod), target = checked_area(world, x, y, width, height, lod), checked_path(path, overwrite)
    tiles, report = Rect(*(part << lod for part in bounds)), progress or (lambda share: None)
    if not rivers_only and (side := max(tiles[2:])) > MAX_PLACES_SIDE:
        raise ValueError(
            f"the window is {side:,} tiles across; the limit is {MAX_PLACES_SIDE:,} without rivers_only"
        )
    first = 0 if rivers_only else 0.8
    features = [] if rivers_only else list(_built(world, tiles, lambda share: report(first * share)))
    reaches = river_reaches(
        world, *bounds, lod, progress=lambda share: report(first + (0.95 - first) * share)
    )
    rivers = [_line(reach.cells, lod, kind="river", flow=reach.flow, order=reach.order) for reach in reaches]
    facts = {"seed": str(world.seed), "units": "tiles; x grows eastward and y southward"}
    collection = {"type": "FeatureCollection", **facts, "features": rivers + features}
    write_all({target: msgspec.json.encode(collection) + b"\n"}, overwrite)
    report(1)


def _built(world: Countryside, tiles: Rect, progress: ProgressFunc) -> Iterator[Feature]:
    for road in world.roads(*tiles, progress=progress):
        yield _line(road.cells, 0, kind="road", **{"from": road.start.name, "to": road.end.name})
    for place in world.places(*tiles):
        yield _feature("Point", (place.x + 0.5, place.y + 0.5), kind=place.kind, name=place.name)


def _line(cells: Sequence[Cell], lod: int, **properties: object) -> Feature:
    side = 1 << lod
    return _feature("LineString", [((x + 0.5) * side, (y + 0.5) * side) for x, y in cells], **properties)


def _feature(shape: str, coordinates: object, **properties: object) -> Feature:
    return {
        "type": "Feature",
        "geometry": {"type": shape, "coordinates": coordinates},
        "properties": properties,
    }
