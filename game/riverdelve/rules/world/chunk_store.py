"""Where evicted chunks wait, so that a long walk does not fill the memory."""

import tempfile
import zlib
from collections.abc import Iterator
from threading import Lock
from weakref import finalize

import msgspec
import numpy as np

from levelgen.geometry import Rect
from riverdelve.rules.components import EntityRecord
from riverdelve.rules.world.stage import StagePart

_IN_MEMORY = 2**21
_LARGEST_PART = 2**24


class ChunkStore:
    """Its file only grows, so another thread can read what it held at some moment while play goes on."""

    def __init__(self) -> None:
        self._file = tempfile.SpooledTemporaryFile(_IN_MEMORY)  # noqa: SIM115
        self._lock = Lock()
        self._places: dict[Rect, tuple[int, int]] = {}
        finalize(self, self._file.close)

    def put(self, part: StagePart) -> None:
        packed = pack_part(part)
        with self._lock:
            self._places[part.area] = self._file.seek(0, 2), self._file.write(packed)

    def take(self, area: Rect) -> StagePart | None:
        """Remove and return the part that was put for `area`, if there is one."""
        return unpack_part(self._read(*self._places.pop(area))) if area in self._places else None

    def packed(self) -> Iterator[bytes]:
        """The parts that it holds now, however much later they are read."""
        return (self._read(*place) for place in list(self._places.values()))

    def _read(self, start: int, size: int) -> bytes:
        with self._lock:
            self._file.seek(start)
            return self._file.read(size)


def pack_part(part: StagePart) -> bytes:
    """A line of JSON and then the layers, deflated. Saves hold parts in this form too."""
    line = msgspec.json.encode((part.area, part.entities))
    return zlib.compress(line + b"\n" + part.layers.astype("<u2").tobytes(), 1)


def unpack_part(packed: bytes) -> StagePart:
    """The reverse of `pack_part`."""
    line, _, cells = zlib.decompressobj().decompress(packed, _LARGEST_PART).partition(b"\n")
    area, entities = msgspec.json.decode(line, type=tuple[Rect, list[EntityRecord]])
    return StagePart(area, np.frombuffer(cells, "<u2").reshape(3, area.height, area.width), entities)
