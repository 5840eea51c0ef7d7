"""A level as JSON."""

import json
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from levelgen.data.rereading import as_data
from levelgen.data.values import Colour, as_plain
from levelgen.export.scene import Scene
from levelgen.level import TileIds
from levelgen.level_file import COMPLETE, FORMAT, Parts, check_inside, named_places, seed_fields, wired_places
from levelgen.recipes.draft import Draft
from levelgen.tiles import Tile, TileRegistry

_FLAGS = "walkable", "door", "stairs_down", "stairs_up", "solid", "opaque", "water", "air", "chasm"
_RULES = "name", *_FLAGS, "move_cost", "harm", "description"
_ALWAYS = {*_RULES, "glyph", "fg", "bg"}


def describe_tile(scene: Scene, tile_id: int) -> dict[str, Any]:
    """How a tile behaves in the level, and how it looks in the scene's theme."""
    tile, themed = scene.level.tiles[tile_id], scene.looks.tiles[tile_id]
    rules = {field: getattr(tile, field) for field in _RULES}
    looks = {"glyph": themed.glyph, "fg": Colour(themed.fg).hex, "bg": Colour(themed.bg).hex}
    return rules | looks | _further_fields(tile)


def _further_fields(tile: Tile) -> dict[str, Any]:
    """Whichever other fields differ from a plain tile's, so that a new field of Tile is carried too."""
    plain = Tile(tile.name)
    return {
        field: value.hex if isinstance(value, Colour) else as_plain(value)
        for field in Tile.__struct_fields__
        if field not in _ALWAYS and (value := getattr(tile, field)) != getattr(plain, field)
    }


def describe_draft(draft: Draft) -> dict[str, Any]:
    """Where the level came from, and its parts other than tiles, entities and the start."""
    check_inside(draft.level, named_places(draft.start, draft.spawns))  # or it could not be read back
    recipe = draft.recipe
    origin = {"recipe": recipe.name, **seed_fields(draft.seed), "outdoors": recipe.outdoors}
    parts = Parts(**{field: getattr(draft, field) for field in Parts.__struct_fields__})
    check_inside(draft.level, wired_places(parts))
    window = {"lod": draft.lod} if draft.at else {}
    return {**origin, "ambient": Colour(recipe.ambient).hex, **as_data(parts), **window}


def json_file(scene: Scene) -> bytes:
    draft, level = scene.draft, scene.level
    used = np.zeros(len(level.tiles), np.bool_)
    for layer in level.ids:
        used[layer] = True
    used[_later_forms(level.tiles, np.flatnonzero(used).tolist())] = True
    numerals = _numerals(np.cumsum(used) - used)
    heading: dict[str, object] = {"format": FORMAT, **describe_draft(draft), COMPLETE: True}
    heading |= {"width": level.width, "height": level.height, "depth": level.depth, "start": draft.start}
    fields = {key: _encode(value) for key, value in heading.items()}
    fields["legend"] = _listed(_encode(describe_tile(scene, tile)) for tile in np.flatnonzero(used).tolist())
    fields["entities"] = _listed(_encode(spawn._asdict()) for spawn in draft.spawns)
    fields["tiles"] = _listed(_layer(layer, numerals) for layer in level.ids)
    return b"{\n%b\n}\n" % b",\n".join(b'"%b": %b' % (key.encode(), value) for key, value in fields.items())


def _later_forms(tiles: TileRegistry, ids: list[int]) -> list[int]:
    """`ids`, and every tile that locks and signals can turn those into, so that the file stands alone."""
    for tile_id in ids:
        tile = tiles[tile_id]
        last = {"burn": tile.burns_to, "shut": tile.closes_to}.get(tile.trigger, "")
        later = {tiles.id_of(name) for name in (tile.opens_to, tile.signal_to, last) if name in tiles}
        ids += later.difference(ids)
    return ids


def _encode(value: object) -> bytes:
    return json.dumps(value, default=np.generic.item).encode()


def _listed(items: Iterable[bytes]) -> bytes:
    return b"[\n%b\n]" % b",\n".join(items)


def _numerals(numbers: NDArray[np.int64]) -> NDArray[np.bytes_]:
    """Each number and a comma, padded to one width, so that a whole layer is written by one look-up."""
    digits = len(str(numbers.max()))
    return np.array([b"%*d," % (digits, number) for number in numbers.tolist()])


def _layer(ids: TileIds, numerals: NDArray[np.bytes_]) -> bytes:
    return _listed(b"[%b]" % row.tobytes()[:-1] for row in numerals.take(ids))
