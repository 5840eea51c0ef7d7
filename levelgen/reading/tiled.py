"""A level from a map of the Tiled editor."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element

import numpy as np
from numpy.typing import NDArray

from levelgen.entities import Spawn
from levelgen.geometry import Rect
from levelgen.level import MAX_CELLS, Level, check_size
from levelgen.level_file import DETAILS, LevelFile, Origin, Parts
from levelgen.reading.document import converted, parse_json
from levelgen.reading.key import LevelKey
from levelgen.reading.raw import MOST_FAULTS
from levelgen.reading.tiled_objects import MapObject, read_object, read_template
from levelgen.reading.tiled_tilesets import Tilesets
from levelgen.reading.tiled_xml import integer, number, properties, read_gids, read_xml
from levelgen.tiles import Tile

_OUR_LAYER = re.compile(r"z(\d{1,4})|entities")


class _Layer(NamedTuple):
    element: Element
    dx: float  # in pixels
    dy: float


class _LayerPiece(NamedTuple):
    """A layer, or a chunk of one, that is not yet decoded."""

    layer: str
    area: Rect
    z: int
    data: Element
    holder: Element


class _Block(NamedTuple):
    area: Rect
    z: int
    gids: NDArray[np.uint32]


def read_tmx(path: Path, key: LevelKey) -> LevelFile:
    root = read_xml(path, "map")
    if (orientation := root.get("orientation", "orthogonal")) not in ("orthogonal", "isometric"):
        raise ValueError(f"the map is {orientation!r:.40}; only orthogonal and isometric grids can be read")
    cell = number(root, "tilewidth"), number(root, "tileheight")
    if min(cell) < 1:
        raise ValueError("tilewidth and tileheight must be at least 1")
    if orientation == "isometric":
        cell = cell[1], cell[1]  # such a map counts both ways in tile heights
    tilesets, layers = Tilesets(root, path.parent, key), list(_layers(root, 0, 0))
    gids, corner = _stack(root, list(_blocks(list(_pieces(layers, cell)))))
    drawn = LevelFile(_level(gids, tilesets, key))
    templates = cache(partial(read_template, path.parent, key))
    objects = [
        found._replace(x=(found.x + dx) // cell[0] - corner.x, y=(found.y + dy) // cell[1] - corner.y)
        for layer, dx, dy in layers
        for element in layer.iterfind("object")
        if (found := read_object(element, templates, tilesets, key))
    ]
    _add_objects(drawn, objects)
    drawn.origin, drawn.parts = _details(properties(root))
    return drawn


def _layers(group: Element, dx: float, dy: float, shown: bool = True) -> Iterator[_Layer]:
    """From the bottom up. People hide our own layers to reach those below, so these count even then."""
    for element in group:
        layer = _Layer(element, dx + number(element, "offsetx", 0), dy + number(element, "offsety", 0))
        visible = shown and element.get("visible") != "0"
        if element.tag == "group":
            yield from _layers(*layer, visible)
        elif element.tag in ("layer", "objectgroup") and (
            visible or _OUR_LAYER.fullmatch(element.get("name", ""))
        ):
            yield layer


def _pieces(layers: list[_Layer], cell: tuple[float, float]) -> Iterator[_LayerPiece]:
    z = 0
    for layer, dx, dy in layers:
        if (data := layer.find("data")) is None:
            continue
        name = layer.get("name", "")
        if (found := _OUR_LAYER.fullmatch(name)) and found[1]:
            z = int(found[1])
        chunks = data.findall("chunk")
        if not chunks and not len(data) and not (data.text or "").strip():
            continue  # an infinite map's empty layer
        with _in_layer(name):
            for holder, box in [(chunk, chunk) for chunk in chunks] or [(data, layer)]:
                x, y = integer(box, "x", 0) + int(dx / cell[0]), integer(box, "y", 0) + int(dy / cell[1])
                area = Rect(x, y, integer(box, "width"), integer(box, "height"))
                check_size(area.width, area.height)
                yield _LayerPiece(name, area, z, data, holder)


def _blocks(pieces: list[_LayerPiece]) -> Iterator[_Block]:
    """They are measured before any is unpacked, since a small file can hold many huge layers."""
    if (total := sum(piece.area.width * piece.area.height for piece in pieces)) > MAX_CELLS:
        raise ValueError(f"its layers have {total:,} tiles in all; the limit is {MAX_CELLS:,}")
    for name, area, z, data, holder in pieces:
        with _in_layer(name):
            yield _Block(area, z, read_gids(data, holder, area.width, area.height))


@contextmanager
def _in_layer(name: str) -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise ValueError(f"layer {name!r:.80}: {error}") from None


def _stack(root: Element, blocks: list[_Block]) -> tuple[NDArray[np.uint32], Rect]:
    """The ids as [z, y, x], later layers over earlier ones, and the part of the map that they cover."""
    if not blocks:
        raise ValueError("the map has no visible layer of tiles")
    if root.get("infinite") == "1":
        bounds = _painted(blocks)
    else:
        bounds = Rect(0, 0, integer(root, "width"), integer(root, "height"))
    depth = max(block.z for block in blocks) + 1
    check_size(bounds.width, bounds.height, depth)
    stack = np.zeros((depth, bounds.height, bounds.width), np.uint32)
    for area, z, gids in blocks:
        shared = area.overlap(bounds)
        inside = gids[shared.within(area)]
        np.copyto(stack[z][shared.within(bounds)], inside, where=inside > 0)
    return stack, bounds


def _painted(blocks: list[_Block]) -> Rect:
    xs, ys = list[int](), list[int]()
    for area, _, gids in blocks:
        rows, columns = np.nonzero(gids)
        if len(rows):
            xs += area.x + int(columns.min()), area.x + int(columns.max())
            ys += area.y + int(rows.min()), area.y + int(rows.max())
    if not xs:
        raise ValueError("the map is infinite, and has no tiles")
    return Rect(min(xs), min(ys), max(xs) - min(xs) + 1, max(ys) - min(ys) + 1)


def _level(gids: NDArray[np.uint32], tilesets: Tilesets, key: LevelKey) -> Level:
    tiles, faults = dict[int, Tile](), list[str]()
    for gid in np.unique(gids).tolist():
        try:
            tiles[gid] = tilesets.tile(gid) if gid else tilesets.air()
        except ValueError as error:
            _, y, x = np.argwhere(gids == gid)[0]
            faults.append(f"at {x},{y}: {error}")
            if len(faults) == MOST_FAULTS:
                break
    if faults:
        raise ValueError("\n".join(faults))
    names = {gid: tile.name for gid, tile in tiles.items()}
    return Level.from_array(gids, names, tiles=key.tiles.extended(tiles.values()))


def _add_objects(drawn: LevelFile, objects: list[MapObject]) -> None:
    heights = drawn.level.surface().heights
    for found in objects:
        x, y = int(found.x), int(found.y)
        z = int(heights[y, x]) if found.z is None and drawn.level.contains(x, y, 0) else found.z or 0
        if not found.is_start:
            drawn.spawns.append(Spawn(found.name, x, y, z, found.group))
        elif drawn.start:
            raise ValueError(f"there are two starts, at {drawn.start[0]},{drawn.start[1]} and {x},{y}")
        else:
            drawn.start = x, y, z


def _details(given: dict[str, str]) -> tuple[Origin, Parts]:
    if DETAILS in given:
        table, what = parse_json(given[DETAILS]), f"the map's property {DETAILS}"
        return converted(table, Origin, what), converted(table, Parts, what)
    seed = given.get("seed", "")
    is_number = bool(re.fullmatch("0|-?[1-9][0-9]{0,599}", seed))
    return Origin(recipe=given.get("recipe", ""), seed=seed, seed_is_number=is_number), Parts()
