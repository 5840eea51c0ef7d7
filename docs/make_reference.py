"""Writes reference.md from the types that read the data files: `python docs/make_reference.py`."""

from inspect import cleandoc
from pathlib import Path

import msgspec
import msgspec.inspect as types

from levelgen import (
    AutotileTable,
    CyclePattern,
    GraphRoom,
    LayoutTiles,
    Link,
    Machine,
    Palette,
    Recipe,
    Tile,
    Vault,
)
from levelgen.countryside.biome_data import Biome
from levelgen.data.schema import fields_of
from levelgen.data.shapes import shape_of
from levelgen.data.values import as_plain
from levelgen.recipes.recipe import toml_value
from levelgen.recipes.steps import STEP_KINDS
from riverdelve.content.blueprints import EntityTable
from riverdelve.content.shorthands import Dose
from riverdelve.content.themes import Theme
from riverdelve.rules.components.cloud import Cloud
from riverdelve.rules.components.mind import Roaming
from riverdelve.rules.data.ability import Ability
from riverdelve.rules.data.condition import NAMING_WORDS
from riverdelve.rules.data.condition import WORDS as CONDITIONS
from riverdelve.rules.data.effect import EFFECT_KINDS, Effect
from riverdelve.rules.data.house_rules import HouseRules
from riverdelve.rules.data.modifiers import Gear
from riverdelve.rules.data.perk import Perk, Start, Status, Talent, TileTriggers
from riverdelve.rules.data.story import AddedDelve, Card, Floor, SideDelve

PAGE = Path(__file__).with_name("reference.md")
INTRODUCTION = """# Data reference

Every field of every data file. [Modding](modding.md) shows how they fit together.
`python docs/make_reference.py` writes this page from the code's own types.
"""
SECTIONS = {
    "tiles.toml": Tile,
    "A tile's triggers": TileTriggers,
    "entities.toml and behaviours.toml": EntityTable,
    "statuses.toml": Status,
    "talents.toml": Talent,
    "starts.toml": Start,
    "Triggers, for entities, statuses and talents": Perk,
    "`modifiers`, and an item's `gear`": Gear,
    "An entry of `abilities`": Ability,
    "An entity's `cloud`": Cloud,
    "An entity's `roams`": Roaming,
    "An item's `use` or `thrown`, as one table": Dose,
    "rules.toml": HouseRules,
    "An entry of `more_delves` in adventure.toml": AddedDelve,
    "autotile.toml": AutotileTable,
    "palettes.toml": Palette,
    "biomes.toml": Biome,
    "themes.toml": Theme,
    "A floor in adventure.toml": Floor,
    "A card in adventure.toml": Card,
    "A side delve in adventure.toml": SideDelve,
    "vaults/": Vault,
    "machines/": Machine,
    "patterns/": CyclePattern,
    "A layout's room": GraphRoom,
    "A layout's link": Link,
    "A layout's `tiles`": LayoutTiles,
    "recipes/": Recipe,
}
WORDS = {
    types.BoolType: "true or false",
    types.StrType: "text",
    types.DictType: "table",
    types.StructType: "table",
}


def values(info: types.Type) -> str:
    match info:
        case types.Metadata():
            return values(info.type)
        case types.UnionType():
            return values(info.types[0])
        case types.IntType() | types.FloatType():
            kind = "whole number" if isinstance(info, types.IntType) else "number"
            low = info.gt if info.ge is None else info.ge
            return kind if low is None or info.le is None else f"{kind}, {low:,} to {info.le:,}"
        case types.ListType(item_type=types.LiteralType()):
            return f"list of {values(info.item_type)}"
        case types.LiteralType():
            return ", ".join(f"`{value}`" for value in info.values)
        case types.CustomType():
            return info.cls.__name__.lower()
    return WORDS.get(type(info), "list")


def row(field: msgspec.structs.FieldInfo) -> str:
    info = types.type_info(field.type)
    texts = (info.extra_json_schema or {}) if isinstance(info, types.Metadata) else {}
    named = shape_of(field.type).names
    meaning = texts.get("title") or ("" if named else texts.get("description", ""))
    default = field.default if field.default_factory is msgspec.NODEFAULT else field.default_factory()
    if field.required:
        shown = "required"
    else:
        text = toml_value(as_plain(default))
        shown = f"`{text}`" if default is not None and len(text) < 60 else ""
    return (
        f"| `{field.encode_name}` | {f'name of {named}' if named else values(info)} | {shown} | {meaning} |"
    )


def section(heading: str, kind: type) -> str:
    hidden = {"steps"} if issubclass(kind, Effect | Ability) else {"name", "steps"}
    hidden |= set(fields_of(Perk)) if kind in (EntityTable, Status, Talent) else set()
    hidden |= set(fields_of(Effect)) if kind in EFFECT_KINDS.values() else set()
    rows = [row(field) for key, field in fields_of(kind).items() if key not in hidden]
    about = f"{cleandoc(kind.__doc__)}\n\n" if kind.__doc__ else ""
    if not rows:
        return f"\n{heading}\n\n{about.strip()}\n"
    return (
        f"\n{heading}\n\n{about}| Field | Values | Default | Meaning |\n|---|---|---|---|\n"
        + "\n".join(rows)
        + "\n"
    )


def page() -> str:
    files = [section(f"## {name}", kind) for name, kind in SECTIONS.items()]
    steps = [section(f'### `do = "{name}"`', kind) for name, kind in STEP_KINDS.items()]
    effects = [section(f'### `do = "{name}"`', kind) for name, kind in EFFECT_KINDS.items()]
    words = [f"| `{word}` | {meaning} |\n" for word, meaning in CONDITIONS.items()]
    words += [
        f"| `{word} NAME` | {text.format(kind.upper())} |\n" for word, (kind, text) in NAMING_WORDS.items()
    ]
    conditions = ["\n## Conditions\n\n| Word | Holds if the subject is |\n|---|---|\n", *words]
    return "".join([INTRODUCTION, *files, *steps, section("## Effects", Effect), *effects, *conditions])


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
