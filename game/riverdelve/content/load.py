"""Reading the built-in data and the mods into one Content, or into one list of every fault."""

from collections.abc import Sequence
from dataclasses import dataclass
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
from levelgen.data.schema import Entry, read_entry
from levelgen.data.values import Colour
from riverdelve.content.keys import Keymap
from riverdelve.content.rulebook import read_rulebook
from riverdelve.content.themes import Theme
from riverdelve.rules.data.rulebook import CURRENT_EDITION, FIRST_EDITION, Rulebook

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
    book, layers = read_rulebook(files, CURRENT_EDITION, faults)
    themes = read_layers(Layers(Theme, faults), files["themes"])
    keys, sheets = Keymap(files["keys"], faults), [_read_sheet(path, faults) for path in files["sprites"]]
    if check_font:
        _check_font([layers[noun] for noun in ("tile", "autotile table", "entity")], faults)
    faults.raise_any()
    assert book
    return Content(book, keys, themes.entries, sheets[-1] if sheets else None, tuple(mods))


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
