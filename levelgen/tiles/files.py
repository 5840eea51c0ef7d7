"""Tile files: our TOML, and ml-rogue-lib's JSON."""

import math
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any

from msgspec import Meta

from levelgen.data.faults import Faults, Place
from levelgen.data.files import read_json, read_toml
from levelgen.data.layers import Layers
from levelgen.data.schema import BAD, read_value
from levelgen.tiles.tile import Tile

#: Go matches JSON keys whatever their case, so these are in lower case.
_JSON_FIELDS = {
    **{field: field for field in ("description", "solid", "water", "door", "air")},
    **{"stairsup": "stairs_up", "stairsdown": "stairs_down", "movementcost": "move_cost"},
}
_JSON_AUTOTILES = ("", "facing", "bitmask")
_Position = Annotated[int, Meta(ge=0, le=2**15)]
_LAST_CELL = 255
_USUAL_SIDES = (32, 24, 16, 8)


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
            definitions = read_json(path, by_hand=True)
            if not isinstance(definitions, list):
                raise ValueError("expected a JSON array of tile definitions")
            tables = []
            for index, definition in enumerate(definitions):
                with self.faults.catching(Place(path, f"tile {index + 1}")):
                    tables.append(self._translated(path, _lowered(definition)))
            _count_in_cells([sprite for _, table in tables for sprite in table.get("sprites", [])], path)
            for name, table in tables:
                self.add(path, name, table)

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

    def _translated(self, path: Path, definition: dict[str, Any]) -> tuple[str, dict[str, Any]]:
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
        return name, table

    def _sprites(self, variants: Any, place: Place) -> list[list[int]]:
        if not isinstance(variants, list):
            raise ValueError(f"expected a list, got {variants!r:.60}")
        numbered = [
            [
                read_value(kind, _lowered(variant).get(key.lower(), 0), place.at(index).at(key), self.faults)
                for key, kind in (("variant", int), ("spriteX", _Position), ("spriteY", _Position))
            ]
            for index, variant in enumerate(variants)
        ]
        return [
            row[1:] for row in sorted((row for row in numbered if BAD not in row), key=lambda row: row[0])
        ]


def _count_in_cells(sprites: list[list[int]], path: Path) -> None:
    """Some games give a sprite's column and row, and others its corner in pixels. Nothing says which.

    They are pixels if one is too large for a cell, or if several are all a sprite's width apart.
    """
    numbers = {number for sprite in sprites for number in sprite if number}
    step = math.gcd(*numbers)
    if max(numbers, default=0) <= _LAST_CELL and (len(numbers) < 2 or step < min(_USUAL_SIDES)):
        return
    fitting = (side for side in _USUAL_SIDES if step % side == 0)
    side = step if min(_USUAL_SIDES) <= step <= 64 else next(fitting, 16)
    margin, across, down = _sheet_grid(path.with_name("sprites.toml")) or (0, side, side)
    for sprite in sprites:
        sprite[:] = max(sprite[0] - margin, 0) // across, max(sprite[1] - margin, 0) // down


def _sheet_grid(path: Path) -> tuple[int, int, int] | None:
    """The margin and the steps from sprite to sprite. Faults in the file are reported where it is read."""
    with suppress(ValueError, TypeError, OverflowError):
        sheet = {"width": 16, "height": 16, "margin": 0, "spacing": 0} | read_toml(path)
        across, down = (int(sheet[side]) + int(sheet["spacing"]) for side in ("width", "height"))
        if min(across, down) > 0:
            return int(sheet["margin"]), across, down
    return None


def _lowered(definition: Any) -> dict[str, Any]:
    if not isinstance(definition, dict):
        raise ValueError(f"expected a JSON object, got {definition!r:.60}")
    return {key.lower(): value for key, value in definition.items() if value is not None}
