"""A 3D grid of tiles."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from levelgen.arguments import whole
from levelgen.geometry import Mask, Rect
from levelgen.seeds import Rng, Seed, resolve_seed
from levelgen.tiles import Tile, TileRegistry

MAX_SIDE = 8192
MAX_CELLS = 2**28

TileIds = NDArray[np.uint16]


class Surface(NamedTuple):
    """A level seen from above: the highest tile of each column that is not air, and its z."""

    ids: TileIds
    heights: NDArray[np.int16]


def check_size(width: int, height: int, depth: int = 1) -> None:
    sides = {"width": width, "height": height, "depth": depth}
    width, height, depth = (whole(name, side, 1, MAX_SIDE) for name, side in sides.items())
    if width * height * depth > MAX_CELLS:
        raise ValueError(
            f"width × height × depth is {width * height * depth:,}; the limit is {MAX_CELLS:,} tiles"
        )


class Level:
    """Tile ids indexed [z, y, x], with z growing upward."""

    def __init__(self, width: int, height: int, depth: int = 1, *, tiles: TileRegistry, fill: str) -> None:
        check_size(width, height, depth)
        if not isinstance(tiles, TileRegistry):
            raise TypeError(f"tiles must be a TileRegistry, not {type(tiles).__name__}")
        self.width, self.height, self.depth = int(width), int(height), int(depth)
        self.tiles = tiles
        self.ids: TileIds = np.full((depth, height, width), tiles.id_of(fill, "fill"), np.uint16)
        #: The (x, y, z) that hold an entity. Spawners keep clear of them, and add to them.
        self.occupied: set[tuple[int, int, int]] = set()
        #: The seed of the last random call on this level: how to read back a fresh one.
        self.last_seed: Seed | None = None

    @property
    def bounds(self) -> Rect:
        return Rect(0, 0, self.width, self.height)

    def contains(self, x: int, y: int, z: int) -> bool:
        return 0 <= x < self.width and 0 <= y < self.height and 0 <= z < self.depth

    def layer(self, z: int) -> TileIds:
        """A writable [y, x] view of one layer."""
        layer: TileIds = self.ids[whole("z", z, 0, self.depth - 1)]
        return layer

    def tile_at(self, x: int, y: int, z: int) -> Tile:
        return self.tiles[self.layer(z)[self._index(x, y)]]

    def set_tile(self, x: int, y: int, z: int, name: str) -> None:
        self.layer(z)[self._index(x, y)] = self.tiles.id_of(name, "name")

    def _index(self, x: int, y: int) -> tuple[int, int]:
        return whole("y", y, 0, self.height - 1), whole("x", x, 0, self.width - 1)

    def having(self, flag: str, z: int) -> Mask:
        """Where the tiles of a layer have a property, such as "solid" or "door"."""
        mask: Mask = self.tiles.column(flag).take(self.layer(z))
        return mask

    def transparent(self, z: int) -> Mask:
        return ~self.having("opaque", z)

    def walkable(self, z: int) -> Mask:
        return self.having("walkable", z)

    def surface(self) -> Surface:
        ids, heights = self.ids[0].copy(), np.zeros((self.height, self.width), np.int16)
        for z in range(1, self.depth):
            ground = ~self.having("air", z)
            np.copyto(ids, self.ids[z], where=ground)
            np.copyto(heights, z, where=ground)
        return Surface(ids, heights)

    def stream(self, seed: Seed | None, purpose: str) -> Rng:
        """The random numbers for one call on this level."""
        self.last_seed = resolve_seed(seed)
        return Rng(self.last_seed, purpose)
