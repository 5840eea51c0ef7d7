"""Reading sprites.toml."""

from pathlib import Path
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from levelgen.data.faults import Faults, Place
from levelgen.data.files import read_toml
from levelgen.data.schema import read_entry
from levelgen.sprite_sheets import SpriteSheet


class SheetFile(SpriteSheet, frozen=True, kw_only=True):
    """The main sheet, which has no name, and any others."""

    sheets: Annotated[
        dict[str, SpriteSheet], Meta(description="more sheets, which a tile or an entity names in `sheet`")
    ] = {}


def read_sheets(paths: list[Path], faults: Faults) -> dict[str, SpriteSheet]:
    """By name, with "" for the main one, which comes first. A later file replaces those that it gives."""
    sheets = {}
    for path in paths:
        with faults.catching(Place(path)):
            file = read_entry(SheetFile, read_toml(path), Place(path), faults) or SheetFile()
            given: dict[str, SpriteSheet] = {"": file} if file.image or not file.sheets else {}
            for name, sheet in (given | file.sheets).items():
                with faults.catching(Place(path, name and f"sheets.{name}", "image")):
                    sheets[name] = _located(sheet, path.parent)
    return dict(sorted(sheets.items(), key=lambda item: bool(item[0])))


def _located(sheet: SpriteSheet, folder: Path) -> SpriteSheet:
    if not sheet.image:
        raise ValueError("this field is missing")
    sheet = replace(sheet, image=str(folder / sheet.image.replace("\\", "/")))
    height, width = sheet.pixels().shape[:2]
    if 0 in sheet.grid(width, height):
        raise ValueError(sheet.misfit(width, height))
    return sheet
