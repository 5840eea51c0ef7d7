"""Writes reference.md from the types that read the data files: `python docs/make_reference.py`."""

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
from levelgen.data.schema import fields_of
from levelgen.data.shapes import shape_of
from levelgen.data.values import as_plain
from levelgen.recipes.recipe import toml_value
from levelgen.recipes.steps import STEP_KINDS
from riverdelve.content.themes import Theme
from riverdelve.rules.blueprints import Blueprint, Effect, Gear
from riverdelve.rules.story import Floor

PAGE = Path(__file__).with_name("reference.md")
INTRODUCTION = """# Data reference

Every field of every data file. [Modding](modding.md) shows how they fit together.
`python docs/make_reference.py` writes this page from the code's own types.
"""
SECTIONS = {
    "tiles.toml": Tile,
    "entities.toml": Blueprint,
    "An item's `gear`": Gear,
    "An item's `use` or `thrown`": Effect,
    "autotile.toml": AutotileTable,
    "palettes.toml": Palette,
    "themes.toml": Theme,
    "A floor in adventure.toml": Floor,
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
    rows = [row(field) for key, field in fields_of(kind).items() if key not in ("name", "steps")]
    about = f"{kind.__doc__}\n\n" if kind.__doc__ else ""
    return (
        f"\n{heading}\n\n{about}| Field | Values | Default | Meaning |\n|---|---|---|---|\n"
        + "\n".join(rows)
        + "\n"
    )


def page() -> str:
    files = [section(f"## {name}", kind) for name, kind in SECTIONS.items()]
    steps = [section(f'### `do = "{name}"`', kind) for name, kind in STEP_KINDS.items()]
    return "".join([INTRODUCTION, *files, *steps])


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
