"""A level from our JSON."""

import json
from typing import Any, TypeVar

import msgspec
import numpy as np

from levelgen.data.values import decode_value
from levelgen.entities import Spawn
from levelgen.level import Level, check_size
from levelgen.level_file import COMPLETE, FORMAT, LevelFile, Origin, Parts
from levelgen.reading.key import LevelKey

T = TypeVar("T")


class _Document(msgspec.Struct):
    width: int
    height: int
    legend: list[dict[str, Any]]
    tiles: list[list[list[int]]]
    depth: int = 1
    start: tuple[int, int, int] | None = None
    entities: list[dict[str, Any]] = []


class _Entity(msgspec.Struct):
    name: str
    x: int
    y: int
    z: int = 0
    group: str = ""


def read_document(content: bytes, key: LevelKey) -> LevelFile:
    table = parse_json(content)
    if isinstance(table, dict) and "tilesets" in table:
        raise ValueError("this is a map in Tiled's JSON format; save it as .tmx")
    if not isinstance(table, dict) or "format" not in table:
        raise ValueError('this is not an exported level: it has no "format"')
    if table["format"] != FORMAT:
        raise ValueError(f"its format is {table['format']!r:.40}, but this version reads only {FORMAT}")
    document = converted(table, _Document)
    legend = [
        key.tile(converted(entry.get("name"), str, "a legend's name"), entry, complete=COMPLETE in table)
        for entry in document.legend
    ]
    tiles = key.tiles.extended(legend)
    level = Level.from_array(_indexes(document), [tile.name for tile in legend], tiles=tiles)
    spawns = [_spawn(entity, key) for entity in document.entities]
    return LevelFile(level, document.start, spawns, converted(table, Origin), converted(table, Parts))


def parse_json(content: bytes | str) -> Any:
    """Unlike a data file's, its text is not tidied: a seed must come back exactly."""
    try:
        return json.loads(content)
    except ValueError as error:
        raise ValueError(f"not valid JSON: {error}") from None


def converted(value: Any, kind: type[T], what: str = "") -> T:
    """`value` as a `kind`, or a ValueError that names `what` and the field."""
    try:
        return msgspec.convert(value, kind, dec_hook=decode_value)
    except msgspec.ValidationError as error:
        raise ValueError(f"{what}: {error}" if what else str(error)) from None


def _indexes(document: _Document) -> np.ndarray[Any, Any]:
    check_size(document.width, document.height, document.depth)
    heights = {len(layer) for layer in document.tiles}
    widths = {len(row) for layer in document.tiles for row in layer}
    if (len(document.tiles), heights, widths) != (document.depth, {document.height}, {document.width}):
        raise ValueError(
            f"tiles must be {document.depth} layers of {document.height} rows of {document.width}"
        )
    return np.array(document.tiles)


def _spawn(entity: dict[str, Any], key: LevelKey) -> Spawn:
    spawn = Spawn(*msgspec.structs.astuple(converted(entity, _Entity, f"the entity {entity!r:.80}")))
    return spawn._replace(name=key.entities.get(spawn.name, spawn.name))
