"""A console as plain integers, which numpy reads and writes far more quickly than it does records."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from tcod.console import Console

OPAQUE_BLACK = 0xFF000000


@lru_cache(maxsize=4)  # a view of records is slow to make
def words_of(console: Console) -> NDArray[np.uint32]:
    """A writable view, [y, x, 3]: the code point, the foreground and the background, as 0xAABBGGRR."""
    cells = console.rgba
    return np.ndarray((*cells.shape, 3), np.uint32, cells)
