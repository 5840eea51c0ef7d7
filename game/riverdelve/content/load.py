"""Reading the built-in data and the mods into one Content, or into one list of every fault."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from levelgen.arguments import unknown
from levelgen.assets import ASSETS
from levelgen.catalog import Catalog
from levelgen.data.faults import Faults
from levelgen.data.layers import Layers, read_layers
from levelgen.data.mods import ModFiles, find_files
from levelgen.data.values import Colour
from levelgen.sprite_sheets import SpriteSheet
from riverdelve.content.drawings import built_in_drawings
from riverdelve.content.keys import Keymap
from riverdelve.content.rulebook import TABLES, read_rulebook
from riverdelve.content.sheets import read_sheets
from riverdelve.content.sprites import DrawnSprites, SheetSprites, Sprites
from riverdelve.content.themes import Theme
from riverdelve.rules.data.rulebook import CURRENT_EDITION, FIRST_EDITION, Rulebook

#: What the entries of each kind of file are called in faults.
_NOUNS = {kind: noun for kind, (noun, _) in TABLES.items()} | {"tiles": "tile", "autotile": "autotile table"}
_NOUNS |= {kind: kind[:-1] for kind in ("palettes", "biomes", "recipes", "vaults", "machines", "patterns")}


@dataclass(frozen=True)
class Content:
    book: Rulebook
    keys: Keymap
    themes: dict[str, Theme]
    #: The mods' sprite sheets by name; the main one is "".
    sheets: dict[str, SpriteSheet]
    mods: tuple[Path, ...]

    @property
    def catalog(self) -> Catalog:
        return self.book.catalog

    @property
    def figures(self) -> dict[str, tuple[str, Colour]]:
        """How exports draw each entity."""
        return {name: (kind.glyph, kind.fg) for name, kind in self.book.blueprints.items()}

    def figures_in(self, theme: Theme) -> dict[str, tuple[str, Colour]]:
        """The same, in a theme's glyphs."""
        return {name: (theme.glyph_for(glyph), colour) for name, (glyph, colour) in self.figures.items()}

    @cached_property
    def sprites(self) -> Sprites:
        """The built-in look, unless mods bring a sheet: two styles would not mix."""
        return SheetSprites(self.sheets) if self.sheets else DrawnSprites(built_in_drawings())

    def book_for(self, edition: int, mod_names: Sequence[str]) -> Rulebook:
        """The data for a stored run. The first edition gets only the mods that the run was played with."""
        if edition != FIRST_EDITION:
            return self.book
        faults, mods = Faults(), [path for path in self.mods if path.resolve().name in mod_names]
        book, _ = read_rulebook(find_files([ASSETS / "first_edition", *mods], faults), edition, faults)
        faults.raise_any()
        assert book
        return book

    def theme(self, name: str) -> Theme:
        if name not in self.themes:
            raise ValueError(unknown("theme", name, self.themes))
        return self.themes[name]


def load_content(mods: Sequence[Path] = (), *, check_font: bool = False) -> Content:
    """Raises a DataError that lists every fault in every file."""
    faults = Faults()
    files = find_files([ASSETS, *mods], faults)
    book, layers = read_rulebook(files, CURRENT_EDITION, faults, lazily=not check_font)
    themes = read_layers(Layers(Theme, faults), files["themes"])
    keys, sheets = Keymap(files["keys"], faults), read_sheets(files["sprites"], faults)
    if check_font:
        _check_font([layers[noun] for noun in ("tile", "autotile table", "entity")], faults)
    _without_echoes(faults, files).raise_any()
    assert book
    return Content(book, keys, themes.entries, sheets, tuple(mods))


def _without_echoes(faults: Faults, files: ModFiles) -> Faults:
    """The names in a file that cannot be read are unknown, which is no fault of those that use them."""
    unread = {fault.place.file for fault in faults if not (fault.place.entry or fault.place.field)}
    echoes = tuple(f"unknown {noun} " for kind, noun in _NOUNS.items() if unread.intersection(files[kind]))
    return Faults(
        fault for fault in faults if fault.place.file in unread or not fault.cause.startswith(echoes)
    )


def _check_font(all_layers: list[Layers[Any]], faults: Faults) -> None:
    from levelgen.export.font import has_glyph

    for layers in all_layers:
        for name, fields in layers.fields.items():
            for field in ("glyph", "variants", "glyphs"):
                for char in fields.get(field, ""):
                    if not has_glyph(char):
                        cause = f"{char!r} (U+{ord(char):04X}) is missing from the font; choose another glyph"
                        faults.add(layers.place(name, field), cause)
