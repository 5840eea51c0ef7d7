"""A store for things that can be made again."""

from collections import OrderedDict
from collections.abc import Hashable
from threading import Lock

from levelgen.rivers.grid import Values

_BOOKKEEPING = 400  # bytes for an entry's key, array header and links


class ChunkCache:
    """Arrays up to a number of bytes; the one unused for longest goes first. Threads may share it."""

    def __init__(self, limit: int) -> None:
        self.limit = limit
        self.size = 0
        self._chunks: OrderedDict[Hashable, Values] = OrderedDict()
        self._lock = Lock()

    def __reduce__(self) -> tuple[type["ChunkCache"], tuple[int]]:
        return type(self), (self.limit,)  # a copy starts empty

    def get(self, key: Hashable) -> Values | None:
        with self._lock:
            chunk = self._chunks.get(key)
            if chunk is not None:
                self._chunks.move_to_end(key)
            return chunk

    def put(self, key: Hashable, chunk: Values) -> None:
        with self._lock:
            if key not in self._chunks:
                self._chunks[key] = chunk
                self.size += chunk.nbytes + _BOOKKEEPING
            while self.size > self.limit:
                self.size -= self._chunks.popitem(last=False)[1].nbytes + _BOOKKEEPING
