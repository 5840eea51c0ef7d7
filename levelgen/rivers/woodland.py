"""A second scheme on the same geometry: how thickly trees grow."""

import math

import numpy as np

from levelgen.rivers.grid import Pairs, SquareGrid, Values
from levelgen.seeds import Seed, derive


class WoodlandScheme:
    """One number a square, mostly within ±1: forest where it is high, open country where it is low."""

    dtype = np.dtype(np.float32)
    root_lod = 7
    halo = 1

    def __init__(self, seed: Seed) -> None:
        self._key = derive(seed, "woodland")

    def root(self, grid: SquareGrid) -> Values:
        # A square coarser than the root holds many woods and many clearings, which even out.
        return self._chance(grid, 0.5 ** (grid.lod - self.root_lod))

    def split(self, grid: SquareGrid, squares: Values) -> Values:
        return np.repeat(squares, 4)

    def fuse(self, grid: SquareGrid, triangles: Values, pairs: Pairs) -> Values:
        halves = triangles.take(pairs)
        spread = 0.08 * math.sqrt(math.sqrt(grid.area))
        squares: Values = (halves[..., 0] + halves[..., 1]) / 2 + self._chance(grid, spread)
        return squares

    def _chance(self, grid: SquareGrid, spread: float) -> Values:
        return grid.dice(self._key).view(np.int32).astype(np.float32) * np.float32(spread / 2**31)
