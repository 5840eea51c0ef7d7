"""From Tiled's tile ids to tiles."""

from pathlib import Path, PurePosixPath
from typing import NamedTuple
from xml.etree.ElementTree import Element

from levelgen.level_file import COMPLETE, OWN_GLYPH
from levelgen.reading.document import parse_json
from levelgen.reading.key import LevelKey
from levelgen.reading.tiled_xml import class_of, integer, properties, read_linked
from levelgen.tiles import Tile


class _Sheet(NamedTuple):
    first_gid: int
    name: str
    complete: bool
    tiles: dict[int, Element]


class Tilesets:
    """The tilesets of a map or a template."""

    def __init__(self, root: Element, folder: Path, key: LevelKey) -> None:
        self._key, self._sheets = key, list[_Sheet]()
        for link in root.iterfind("tileset"):
            sheet = read_linked(folder, source, "tileset") if (source := link.get("source")) else link
            tiles = {integer(tile, "id"): tile for tile in sheet.iterfind("tile")}
            complete = COMPLETE in properties(sheet)
            self._sheets.append(_Sheet(integer(link, "firstgid"), sheet.get("name", ""), complete, tiles))
        self._sheets.sort(key=lambda sheet: -sheet.first_gid)

    def _find(self, gid: int) -> tuple[_Sheet, Element]:
        for sheet in self._sheets:
            if sheet.first_gid <= gid:
                return sheet, sheet.tiles.get(gid - sheet.first_gid, Element("tile"))
        raise ValueError(f"tile {gid} is in no tileset")

    def label(self, gid: int) -> str:
        """What a legend calls it: the tileset's name, and the id that Tiled shows."""
        sheet, _ = self._find(gid)
        return f"{sheet.name}:{gid - sheet.first_gid}"

    def name(self, gid: int) -> str:
        """Its property `name`, its class, or the name of its own image; empty if it has none."""
        _, element = self._find(gid)
        images = (PurePosixPath(image.get("source", "")).stem for image in element.iterfind("image"))
        return properties(element).get("name") or class_of(element) or next(images, "")

    def tile(self, gid: int) -> Tile:
        (sheet, element), label = self._find(gid), self.label(gid)
        name, given = label if label in self._key.legend else self.name(gid), properties(element)
        if not name and not given:
            raise ValueError(
                f"the tile {label!r:.80} has no class; give it one, such as wall, or put it in legend"
            )
        if OWN_GLYPH in given:
            given["glyph"] = given[OWN_GLYPH]
        elif not sheet.complete and name in self._key.tiles and self._key.tiles[name].autotile:
            given.pop("glyph", None)  # the first release wrote only the joined glyph
        for field, value in given.items():
            if field in Tile.__struct_fields__ and value.startswith(("[[", "[{")) and field != "description":
                given[field] = parse_json(value)
        return self._key.tile(name or label, given, complete=sheet.complete)

    def air(self) -> Tile:
        """What an empty cell is."""
        gids = (
            sheet.first_gid + number
            for sheet in self._sheets
            for number, element in sheet.tiles.items()
            if sheet.complete and properties(element).get("air") == "true"
        )
        return next(map(self.tile, gids), self._key.air())
