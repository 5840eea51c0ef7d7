"""Where evicted chunks wait, so that a long walk does not fill the memory."""

import sqlite3
import weakref
import zlib
from collections.abc import Iterator

import msgspec
import numpy as np

from levelgen.geometry import Rect
from riverdelve.rules.components import Frozen
from riverdelve.rules.world.stage import Patch


class Shelf:
    def __init__(self) -> None:
        # With no name, SQLite holds a couple of megabytes in memory and spills the rest to a temporary file.
        self._store = sqlite3.connect("", check_same_thread=False)
        self._store.execute("CREATE TABLE patches (x, y, side, layers, entities, PRIMARY KEY (x, y))")
        weakref.finalize(self, self._store.close)

    def put(self, patch: Patch) -> None:
        layers, entities = zlib.compress(patch.layers.tobytes(), 1), msgspec.msgpack.encode(patch.entities)
        self._store.execute(
            "REPLACE INTO patches VALUES (?, ?, ?, ?, ?)", (*patch.area[:3], layers, entities)
        )

    def take(self, area: Rect) -> Patch | None:
        """Remove and return the patch that was put for `area`, if there is one."""
        row = self._store.execute("SELECT * FROM patches WHERE x = ? AND y = ?", area[:2]).fetchone()
        if row is None:
            return None
        self._store.execute("DELETE FROM patches WHERE x = ? AND y = ?", area[:2])
        return _patch(*row)

    def __iter__(self) -> Iterator[Patch]:
        return (_patch(*row) for row in self._store.execute("SELECT * FROM patches ORDER BY y, x"))


def _patch(x: int, y: int, side: int, layers: bytes, entities: bytes) -> Patch:
    cells = np.frombuffer(zlib.decompress(layers), np.uint16).reshape(-1, side, side)
    return Patch(Rect(x, y, side, side), cells, msgspec.msgpack.decode(entities, type=list[Frozen]))
