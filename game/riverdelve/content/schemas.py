"""JSON Schemas for editors, made from the same types that read the files."""

from functools import reduce
from operator import or_
from typing import Any

import msgspec

from levelgen.autotile import AutotileTable
from levelgen.countryside.biome_data import Biome
from levelgen.data.values import Colour, Glyph
from levelgen.recipes.recipe import Recipe
from levelgen.recipes.steps import STEP_KINDS
from levelgen.rooms.vault import Vault
from levelgen.terrain.palette import Palette
from levelgen.tiles import Tile
from riverdelve.content.keys import COMMANDS
from riverdelve.content.load import SpriteSheet
from riverdelve.content.themes import Theme
from riverdelve.rules.blueprints import Blueprint
from riverdelve.rules.story import Story

Schema = dict[str, Any]

_TABLES_OF = {
    "tiles": Tile,
    "entities": Blueprint,
    "vaults": Vault,
    "biomes": Biome,
    "palettes": Palette,
    "autotile": AutotileTable,
    "themes": Theme,
}


def schemas() -> dict[str, Schema]:
    """A schema for each kind of file."""
    found = {name: _schema(dict[str, kind], partial=kind) for name, kind in _TABLES_OF.items()}  # type: ignore[valid-type]
    found |= {"adventure": _schema(Story, partial=Story), "sprites": _schema(SpriteSheet), "keys": _keys()}
    recipe, step = _schema(Recipe), _schema(reduce(or_, STEP_KINDS.values()))
    recipe["$defs"] |= step.pop("$defs")
    recipe["$defs"]["Step"] = {"anyOf": step["anyOf"]}
    return found | {"recipes": recipe}


def _schema(kind: Any, partial: type | None = None) -> Schema:
    schema = msgspec.json.schema(kind, schema_hook=_value_schema)
    if partial:  # a mod gives only what it changes
        schema["$defs"][partial.__name__]["required"] = []
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **schema}


def _value_schema(kind: type) -> Schema:
    if kind is Colour:
        channel = {"type": "integer", "minimum": 0, "maximum": 255}
        return {
            "anyOf": [{"type": "string"}, {"type": "array", "items": channel, "minItems": 3, "maxItems": 3}]
        }
    return {"type": "string", "minLength": 1, "maxLength": 1} if kind is Glyph else {"type": "string"}


def _keys() -> Schema:
    keys = {"anyOf": [{"type": "string"}, {"type": "array", "items": {"type": "string"}}]}
    return {"type": "object", "properties": dict.fromkeys(COMMANDS, keys), "additionalProperties": False}
