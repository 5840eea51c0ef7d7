"""Tile files: our TOML, and ml-rogue-lib's JSON."""

from pathlib import Path
from typing import Any

from levelgen.data.faults import Faults, Place
from levelgen.data.files import read_json
from levelgen.data.layers import Layers
from levelgen.data.schema import BAD, read_value
from levelgen.tiles.tile import SheetIndex, Tile

#: Go matches JSON keys whatever their case, so these are in lower case.
_JSON_FIELDS = {
    **{field: field for field in ("description", "solid", "water", "door", "air")},
    **{"stairsup": "stairs_up", "stairsdown": "stairs_down", "movementcost": "move_cost"},
}
_JSON_AUTOTILES = ("", "facing", "bitmask")


class TileLayers(Layers[Tile]):
    def __init__(self, faults: Faults) -> None:
        super().__init__(Tile, faults)
        #: For a game to read: each tile's fields that start with "on_", as they were written, file by file.
        self.triggers: list[tuple[Path, str, dict[str, Any]]] = []

    def add(self, path: Path, name: str, table: Any) -> None:
        if isinstance(table, dict) and (
            triggers := {key: table[key] for key in table if key.startswith("on_")}
        ):
            self.triggers.append((path, name, triggers))
            table = {key: value for key, value in table.items() if key not in triggers}
        super().add(path, name, table)

    def read(self, path: Path) -> None:
        if path.suffix.lower() != ".json":
            super().read(path)
            return
        with self.faults.catching(Place(path)):
            definitions = read_json(path)
            if not isinstance(definitions, list):
                raise ValueError("expected a JSON array of tile definitions")
            for index, definition in enumerate(definitions):
                with self.faults.catching(Place(path, f"tile {index + 1}")):
                    self._add_definition(path, _lowered(definition))

    def merged(self, old: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
        """Drop the inherited fields that would defeat what the later file asks for."""
        outdated = set()
        if "glyph" in changes:
            outdated |= {"autotile", "variants"}
        if any(changes.get(flag) for flag in ("solid", "air", "chasm")):
            outdated.add("walkable")
        if changes.get("walkable"):
            outdated.add("solid")
        return {field: value for field, value in old.items() if field not in outdated} | changes

    def _add_definition(self, path: Path, definition: dict[str, Any]) -> None:
        name = definition.get("name")
        if not isinstance(name, str):
            raise ValueError('each tile needs a "name"')
        place = Place(path, name)
        table = {ours: definition[theirs] for theirs, ours in _JSON_FIELDS.items() if theirs in definition}
        if table.get("move_cost") == 0:  # Go's value for a cost that was not set
            del table["move_cost"]
        mode = read_value(int, definition.get("autotile", 0), place.at("autoTile"), self.faults)
        if mode in (1, 2):
            table["autotile"] = _JSON_AUTOTILES[mode]
        elif mode not in (0, BAD):
            self.faults.add(place.at("autoTile"), f"expected 0, 1 or 2, got {mode}")
        with self.faults.catching(place.at("variants")):
            if sprites := self._sprites(definition.get("variants", []), place.at("variants")):
                table["sprites"] = sprites
        self.add(path, name, table)

    def _sprites(self, variants: Any, place: Place) -> list[list[int]]:
        if not isinstance(variants, list):
            raise ValueError(f"expected a list, got {variants!r:.60}")
        numbered = [
            [
                read_value(kind, _lowered(variant).get(key.lower(), 0), place.at(index).at(key), self.faults)
                for key, kind in (("variant", int), ("spriteX", SheetIndex), ("spriteY", SheetIndex))
            ]
            for index, variant in enumerate(variants)
        ]
        return [
            row[1:] for row in sorted((row for row in numbered if BAD not in row), key=lambda row: row[0])
        ]


def _lowered(definition: Any) -> dict[str, Any]:
    if not isinstance(definition, dict):
        raise ValueError(f"expected a JSON object, got {definition!r:.60}")
    return {key.lower(): value for key, value in definition.items() if value is not None}
