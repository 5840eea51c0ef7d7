"""Reading the built-in data and the mods into one Content, or into one list of every fault."""

from collections.abc import Sequence
from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter
from pathlib import Path
from typing import Annotated, Any

from msgspec import Meta

from levelgen.arguments import unknown
from levelgen.assets import ASSETS
from levelgen.catalog import Catalog, read_layers
from levelgen.data.faults import Faults, Place
from levelgen.data.files import read_toml
from levelgen.data.layers import Layers
from levelgen.data.mods import find_files
from levelgen.data.references import check_references
from levelgen.data.schema import Entry, make_entry, read_entry, read_fields
from levelgen.data.values import Colour
from riverdelve.content.keys import Keymap
from riverdelve.content.themes import Theme
from riverdelve.rules.blueprints import Blueprint
from riverdelve.rules.rulebook import Rulebook
from riverdelve.rules.story import Story

FIRST_EDITION = ASSETS / "first_edition"

SpriteSide = Annotated[int, Meta(ge=4, le=128, description="of one sprite, in pixels")]


class SpriteSheet(Entry, frozen=True, kw_only=True):
    image: Annotated[str, Meta(description="a PNG file, named from the folder of sprites.toml")]
    width: SpriteSide = 16
    height: SpriteSide = 16


@dataclass(frozen=True)
class Content:
    book: Rulebook
    keys: Keymap
    themes: dict[str, Theme]
    sprites: SpriteSheet | None
    mods: tuple[Path, ...]

    @property
    def catalog(self) -> Catalog:
        return self.book.catalog

    @property
    def figures(self) -> dict[str, tuple[str, Colour]]:
        """How exports draw each entity."""
        return {name: (kind.glyph, kind.fg) for name, kind in self.book.blueprints.items()}

    def theme(self, name: str) -> Theme:
        if name not in self.themes:
            raise ValueError(unknown("theme", name, self.themes))
        return self.themes[name]


def load_content(
    mods: Sequence[Path] = (), *, check_font: bool = False, first_edition: bool = False
) -> Content:
    """Raises a DataError that lists every fault in every file."""
    faults = Faults()
    base = [ASSETS / "keys.toml", ASSETS / "themes.toml", FIRST_EDITION] if first_edition else [ASSETS]
    files = find_files([*base, *mods], faults)
    catalog = Catalog(files, faults)
    entities = read_layers(Layers(Blueprint, faults), files["entities"])
    themes = read_layers(Layers(Theme, faults), files["themes"])
    known = catalog.names() | {"entity": entities.fields}
    catalog.check_references(known)
    entities.check_references(known)
    _check_entities(entities, faults)
    if story := _read_story(files["adventure"], faults):
        check_references(story, Place(files["adventure"][-1]), known, faults)
    keys, sheets = Keymap(files["keys"], faults), [_read_sheet(path, faults) for path in files["sprites"]]
    if check_font:
        _check_font([catalog.layers["tile"], catalog.layers["autotile table"], entities], faults)
    faults.raise_any()
    assert story
    book = Rulebook(catalog, entities.entries, story)
    return Content(book, keys, themes.entries, sheets[-1] if sheets else None, tuple(mods))


def _check_entities(entities: Layers[Blueprint], faults: Faults) -> None:
    kinds = entities.entries
    try:
        TopologicalSorter({name: kind.one_of for name, kind in kinds.items()}).prepare()
    except CycleError as error:
        circle = error.args[1]
        faults.add(
            entities.place(circle[0], "one_of"), f"these pick one another for ever: {', '.join(circle)}"
        )
    for name, kind in kinds.items():
        for carried in kind.carries:
            if carried in kinds and not kinds[carried].is_item:
                faults.add(entities.place(name, "carries"), f"{carried!r} is not an item")


def _read_story(paths: list[Path], faults: Faults) -> Story | None:
    fields: dict[str, Any] = {}
    for path in paths:
        with faults.catching(Place(path)):
            fields |= read_fields(Story, read_toml(path), Place(path), faults)
    return make_entry(Story, fields, Place(paths[-1]), faults)


def _read_sheet(path: Path, faults: Faults) -> SpriteSheet | None:
    from PIL import Image

    with faults.catching(Place(path, field="image")):
        if sheet := read_entry(SpriteSheet, read_toml(path), Place(path), faults):
            image = path.parent / sheet.image.replace("\\", "/")
            try:
                with Image.open(image, formats=["PNG"]) as opened:
                    opened.verify()
            except (OSError, SyntaxError, Image.DecompressionBombError) as error:
                raise ValueError(f"{sheet.image!r} is not a readable PNG: {error}") from None
            return SpriteSheet(image=str(image), width=sheet.width, height=sheet.height)
    return None


def _check_font(all_layers: list[Layers[Any]], faults: Faults) -> None:
    from levelgen.export.font import has_glyph

    for layers in all_layers:
        for name, fields in layers.fields.items():
            for field in ("glyph", "variants", "glyphs"):
                for char in fields.get(field, ""):
                    if not has_glyph(char):
                        cause = f"{char!r} (U+{ord(char):04X}) is missing from the font; choose another glyph"
                        faults.add(layers.place(name, field), cause)
