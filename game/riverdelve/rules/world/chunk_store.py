"""Where evicted chunks wait, so that a long walk does not fill the memory."""

import sqlite3
import weakref
import zlib
from collections.abc import Iterator

import msgspec
import numpy as np

from levelgen.geometry import Rect
from riverdelve.rules.components import EntityRecord
from riverdelve.rules.world.stage import StagePart


class ChunkStore:
    def __init__(self) -> None:
        # With no name, SQLite holds a couple of megabytes in memory and spills the rest to a temporary file.
        self._store = sqlite3.connect("", check_same_thread=False)
        self._store.execute("CREATE TABLE parts (x, y, side, layers, entities, PRIMARY KEY (x, y))")
        weakref.finalize(self, self._store.close)

    def put(self, part: StagePart) -> None:
        layers, entities = zlib.compress(part.layers.tobytes(), 1), msgspec.msgpack.encode(part.entities)
        self._store.execute("REPLACE INTO parts VALUES (?, ?, ?, ?, ?)", (*part.area[:3], layers, entities))

    def take(self, area: Rect) -> StagePart | None:
        """Remove and return the part that was put for `area`, if there is one."""
        row = self._store.execute("SELECT * FROM parts WHERE x = ? AND y = ?", area[:2]).fetchone()
        if row is None:
            return None
        self._store.execute("DELETE FROM parts WHERE x = ? AND y = ?", area[:2])
        return _part(*row)

    def __iter__(self) -> Iterator[StagePart]:
        return (_part(*row) for row in self._store.execute("SELECT * FROM parts ORDER BY y, x"))


def _part(x: int, y: int, side: int, layers: bytes, entities: bytes) -> StagePart:
    cells = np.frombuffer(zlib.decompress(layers), np.uint16).reshape(-1, side, side)
    return StagePart(Rect(x, y, side, side), cells, msgspec.msgpack.decode(entities, type=list[EntityRecord]))
