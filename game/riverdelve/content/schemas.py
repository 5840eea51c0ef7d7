"""JSON Schemas for editors, made from the same types that read the files."""

from functools import reduce
from operator import or_
from typing import Any

import msgspec

from levelgen.autotile import AutotileTable
from levelgen.countryside.biome_data import Biome
from levelgen.data.values import Colour, Glyph
from levelgen.layout.cyclic import CyclePattern
from levelgen.machines.machine import Machine
from levelgen.recipes.recipe import Recipe
from levelgen.recipes.steps import STEP_KINDS
from levelgen.rooms.vault import Vault
from levelgen.terrain.palette import Palette
from levelgen.tiles import Tile
from riverdelve.content.keys import COMMANDS
from riverdelve.content.rulebook import TABLES
from riverdelve.content.sheets import SheetFile
from riverdelve.content.themes import Theme
from riverdelve.rules.data.effect import EFFECT_KINDS
from riverdelve.rules.data.house_rules import HouseRules
from riverdelve.rules.data.perk import TileTriggers
from riverdelve.rules.data.story import Story

Schema = dict[str, Any]

_TABLES_OF = {
    "tiles": Tile,
    **{file: kind for file, (_, kind) in TABLES.items()},
    "vaults": Vault,
    "machines": Machine,
    "patterns": CyclePattern,
    "biomes": Biome,
    "palettes": Palette,
    "autotile": AutotileTable,
    "themes": Theme,
}


def schemas() -> dict[str, Schema]:
    """A schema for each kind of file."""
    found = {name: _schema(dict[str, kind], partial=kind) for name, kind in _TABLES_OF.items()}  # type: ignore[valid-type]
    found |= {"adventure": _schema(Story, partial=Story), "sprites": _schema(SheetFile), "keys": _keys()}
    found |= {"rules": _schema(HouseRules), "recipes": _schema(Recipe)}
    tiles, triggers = found["tiles"]["$defs"], _schema(TileTriggers)["$defs"]
    tiles["Tile"]["properties"] |= triggers.pop("TileTriggers")["properties"]
    tiles |= triggers
    return found


def _schema(kind: Any, partial: type | None = None) -> Schema:
    schema = msgspec.json.schema(kind, schema_hook=_value_schema)
    definitions = schema["$defs"]
    if partial:  # a mod gives only what it changes
        definitions[partial.__name__]["required"] = []
    for family, members in (("Instruction", STEP_KINDS), ("Effect", EFFECT_KINDS)):
        if family in definitions:
            union = msgspec.json.schema(reduce(or_, members.values()), schema_hook=_value_schema)
            definitions |= union["$defs"] | {family: {"anyOf": union["anyOf"]}}
    _loosen_tuples(schema)
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **schema}


def _loosen_tuples(part: Any) -> None:
    """Taplo knows no `prefixItems`, and so takes the `"items": false` beside it to forbid every item."""
    for inner in part.values() if isinstance(part, dict) else part if isinstance(part, list) else ():
        _loosen_tuples(inner)
    if isinstance(part, dict) and (items := part.pop("prefixItems", None)):
        part["items"] = items[0] if all(item == items[0] for item in items) else {"anyOf": items}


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
