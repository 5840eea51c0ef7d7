"""Writes reference.md from the types that read the data files: `python docs/make_reference.py`."""

import re
from inspect import cleandoc
from pathlib import Path
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

import msgspec
from msgspec import Meta
from msgspec.inspect import Metadata, type_info

from levelgen import (
    AutotileTable,
    CyclePattern,
    Link,
    Machine,
    Palette,
    Recipe,
    Tile,
    Vault,
)
from levelgen.countryside.biome_data import Biome
from levelgen.data.schema import Entry, fields_of
from levelgen.data.shapes import shape_of
from levelgen.data.values import as_plain
from levelgen.recipes.recipe import Instruction, toml_value
from levelgen.recipes.steps import STEP_KINDS
from riverdelve.content.blueprints import EntityTable
from riverdelve.content.themes import Theme
from riverdelve.rules.data.condition import NAMING_WORDS, Condition
from riverdelve.rules.data.condition import WORDS as CONDITIONS
from riverdelve.rules.data.effect import EFFECT_KINDS, Effect
from riverdelve.rules.data.house_rules import HouseRules
from riverdelve.rules.data.modifiers import Modifiers
from riverdelve.rules.data.perk import Perk, Start, Status, Talent, TileTriggers
from riverdelve.rules.data.story import Delve, Story

PAGE = Path(__file__).with_name("reference.md")
INTRODUCTION = """# Data reference

Every field of every data file. [Modding](modding.md) shows how they fit together.
`python docs/make_reference.py` writes this page from the code's own types.

Each file comes first; then the [steps](#steps) of recipes, the [effects](#effects) and their
[conditions](#conditions), and the [tables within tables](#tables-within-tables).
[Keys](modding.md#keys) and [sprite sheets](display.md#a-mods-sprite-sheets) are on other pages.
A mod that changes a built-in entry, or the adventure, may leave out its required fields.
A default holds where no file gives the field: the game's own [rules.toml](../assets/rules.toml) sets most.
"""
#: The tables that a file holds directly.
FILES = {
    "tiles.toml": Tile,
    "A tile's triggers": TileTriggers,
    "entities.toml and behaviours.toml": EntityTable,
    "statuses.toml": Status,
    "talents.toml": Talent,
    "starts.toml": Start,
    "Triggers, for entities, statuses and talents": Perk,
    "rules.toml": HouseRules,
    "adventure.toml": Story,
    "autotile.toml": AutotileTable,
    "palettes.toml": Palette,
    "biomes.toml": Biome,
    "themes.toml": Theme,
    "vaults/": Vault,
    "machines/": Machine,
    "patterns/": CyclePattern,
    "recipes/": Recipe,
}
#: The fields that a kind of table leaves to another section, or that its place gives.
ELSEWHERE = {kind: set(fields_of(Perk)) for kind in (EntityTable, Status, Talent)}
ELSEWHERE |= {kind: set(fields_of(Effect)) for kind in EFFECT_KINDS.values()}
#: The tables whose fields others have too, and do not list again.
EXTENDED = Modifiers, Delve, Link
WORDS = {bool: "true or false", str: "text", int: "whole number", float: "number"}


def noun(kind: type) -> str:
    """What a table within a table is called: AddedDelve is an added delve."""
    return re.sub("(?<=.)(?=[A-Z])", " ", kind.__name__).lower()


def values(kind: Any, tables: list[type], marks: tuple[Meta, ...] = ()) -> str:
    """What may be written for a `kind`. The tables that it links to are added to `tables`."""
    origin, parts = get_origin(kind), get_args(kind)
    if origin is Annotated:
        return values(parts[0], tables, (*marks, *parts[1:]))
    if origin in (Union, UnionType):
        return ", or ".join(values(part, tables, marks) for part in parts if part is not NoneType)
    if origin is Literal:
        return ", ".join(f"`{value}`" for value in parts if value != "")
    if kind in (Instruction, dict[str, Any]):
        return "[step](#steps)"
    if kind is Effect:
        return "[effect](#effects)"
    if kind is Condition:
        return "[condition](#conditions)"
    if origin is dict:
        return f"table from {values(parts[0], tables)} to {values(parts[1], tables)}"
    if origin is list or ... in parts:
        return f"list of {values(parts[0], tables)}"
    if origin is tuple:
        words = [values(part, tables) for part in parts]
        return f"list of {len(words)}: {'; '.join(dict.fromkeys(words))}"
    if issubclass(kind, Entry):
        tables += [kind] * (kind not in tables)
        return f"[{noun(kind)}](#{noun(kind).replace(' ', '-')})"
    if named := next((mark.extra["names"] for mark in marks if mark.extra), None):
        return f"{named} name"
    return WORDS.get(kind, kind.__name__.lower()) + limits(marks)


def limits(marks: tuple[Meta, ...]) -> str:
    for mark in marks:
        if mark.le is not None and (low := mark.gt if mark.ge is None else mark.ge) is not None:
            return f" ({'over ' * (mark.ge is None)}{low:,.12g} to {mark.le:,.12g})"
    return ""


def row(field: msgspec.structs.FieldInfo, tables: list[type]) -> str:
    info = type_info(field.type)
    texts = (info.extra_json_schema or {}) if isinstance(info, Metadata) else {}
    meaning = texts.get("title") or ("" if shape_of(field.type).names else texts.get("description", ""))
    default = field.default if field.default_factory is msgspec.NODEFAULT else field.default_factory()
    if field.required:
        shown = "required"
    else:
        text = toml_value(as_plain(default))
        shown = f"`{text}`" if default is not None and len(text) < 60 else ""
    return f"| `{field.encode_name}` | {values(field.type, tables)} | {shown} | {meaning} |\n"


def section(heading: str, kind: type, tables: list[type]) -> str:
    hidden = ELSEWHERE.get(kind, set()) | ({"name"} if kind in FILES.values() else set())
    base, more = kind.__base__, ""
    if base in EXTENDED:
        hidden, more = set(fields_of(base)), f"\nIt has every field of {values(base, tables)}, and these:\n"
    rows = [row(field, tables) for key, field in fields_of(kind).items() if key not in hidden]
    about = f"\n{cleandoc(kind.__doc__)}\n" if kind.__doc__ else ""
    head = "\n| Field | Values | Default | Meaning |\n|---|---|---|---|\n" if rows else ""
    return "".join([f"\n{heading}\n", about, more, head, *rows])


def page() -> str:
    tables: list[type] = []
    parts = [INTRODUCTION, *(section(f"## {name}", kind, tables) for name, kind in FILES.items())]
    parts += [
        "\n## Steps\n",
        *(section(f'### `do = "{do}"`', kind, tables) for do, kind in STEP_KINDS.items()),
    ]
    parts += [section("## Effects", Effect, tables)]
    parts += [section(f'### `do = "{do}"`', kind, tables) for do, kind in EFFECT_KINDS.items()]
    parts += ["\n## Conditions\n\n| Word | Holds if the subject is |\n|---|---|\n"]
    parts += [f"| `{word}` | {meaning} |\n" for word, meaning in CONDITIONS.items()]
    for word, (kind, text) in NAMING_WORDS.items():
        meaning = text.format(named := f"the {kind} NAME", a=named)
        parts.append(f"| `{word} NAME` | {'under ' * (kind == 'status')}{meaning} |\n")
    parts += ["\n## Tables within tables\n"]
    parts += [section(f"### {noun(kind).capitalize()}", kind, tables) for kind in tables]  # the list grows
    return "".join(parts)


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
