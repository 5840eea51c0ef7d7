"""Files of named entries laid over one another: a later file gives only what it changes."""

from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any, Generic

from levelgen.data.faults import Faults, Place
from levelgen.data.files import read_toml
from levelgen.data.references import check_references
from levelgen.data.schema import E, fields_of, make_entry, read_fields
from levelgen.data.shapes import shape_of


class Layers(Generic[E]):
    def __init__(self, kind: type[E], faults: Faults) -> None:
        self.kind = kind
        self.faults = faults
        self.fields: dict[str, dict[str, Any]] = {}
        #: For each entry, the files that gave or changed it, in order, with the fields that each gave.
        self.origins: dict[str, dict[Path, Collection[str]]] = {}
        self.entries: dict[str, E] = {}

    def read(self, path: Path) -> None:
        with self.faults.catching(Place(path)):
            for name, table in read_toml(path).items():
                self.add(path, name, table)

    def add(self, path: Path, name: str, table: Any) -> None:
        place = Place(path, name)
        if not name.strip() or not name.isprintable():
            self.faults.add(place, "a name needs printable characters, and no control characters")
        elif not isinstance(table, dict):
            self.faults.add(Place(path, field=name), "expected a table; put fields under a [name] heading")
        else:
            changes = read_fields(self.kind, table, place, self.faults)
            self.fields[name] = self.merged(self.fields.get(name, {}), changes)
            self.origins.setdefault(name, {})[path] = tuple(changes)

    def merged(self, old: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
        return old | changes

    def place(self, name: str, field: str = "") -> Place:
        """Where the entry's field was last given."""
        files = self.origins[name]
        return Place(
            next((path for path in reversed(files) if field in files[path]), list(files)[-1]), name, field
        )

    def finish(self) -> dict[str, E]:
        for name, fields in self.fields.items():
            own_name = {"name": name} if "name" in fields_of(self.kind) else {}
            if entry := make_entry(self.kind, fields | own_name, self.place(name), self.faults):
                self.entries[name] = entry
        return self.entries

    def check_references(self, known: Mapping[str, Collection[str]]) -> None:
        """Field by field, so that an entry with another fault is checked too."""
        types = fields_of(self.kind)
        for name, fields in self.fields.items():
            for key, value in fields.items():
                if shape_of(types[key].type).may_name:
                    check_references(value, self.place(name, key), known, self.faults, types[key].type)


def read_layers(layers: Layers[E], paths: list[Path]) -> Layers[E]:
    for path in paths:
        layers.read(path)
    layers.finish()
    return layers
