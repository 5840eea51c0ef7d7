"""The geometry of refinement. It says which triangles fuse, and knows nothing of what they hold.

Two diagonal cuts make four triangles of a square. The two triangles on each edge fuse into a square of
half the area, tilted by 45°. A second such half-step gives upright squares with half the side.
"""

from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from levelgen.geometry import Rect
from levelgen.jit import bare_kernel
from levelgen.seeds import hash_at

Values = NDArray[Any]
Pairs = NDArray[np.uint32]
Dice = NDArray[np.uint32]
CellIndexes = NDArray[np.int64]

EAST, SOUTH, WEST, NORTH = range(4)  # the sides of an upright square
SOUTH_EAST, SOUTH_WEST, NORTH_WEST, NORTH_EAST = range(4)  # the sides of a tilted one


class SquareGrid(NamedTuple):
    """Squares with an area of 2**level tiles. They are tilted if the level is odd.

    `bounds` counts upright squares, 2**lod tiles a side. Tilted squares sit on their edges: each row of
    the array holds those on the north edges, then those on the west edges and the last east edge.
    """

    level: int
    bounds: Rect

    @property
    def tilted(self) -> bool:
        return self.level % 2 == 1

    @property
    def lod(self) -> int:
        return (self.level + 1) // 2

    @property
    def area(self) -> float:
        return float(1 << self.level)

    @property
    def shape(self) -> tuple[int, int]:
        return self.bounds.height, 2 * self.bounds.width + 1 if self.tilted else self.bounds.width

    @property
    def strides(self) -> CellIndexes:
        """What to add to a flat index to cross each of a square's four sides."""
        width = self.bounds.width
        first = width + 1 if self.tilted else 1
        return np.array([first, width, -first, -width])

    def towards(self, side: int, other: int) -> int:
        """After a half-step, the side by which the square on `side` touches that on an adjacent side."""
        return (side + self.tilted + (1 if other == (side + 1) % 4 else 2)) % 4

    def parts(self, values: Values) -> list[Values]:
        """Views indexed [y, x]: all the upright squares, or those on north edges and those on west edges."""
        width = self.bounds.width
        return [values[:, :width], values[:, width:]] if self.tilted else [values]

    def centres(self) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        """The x and the y of each square, in the units of `bounds`."""
        x, y = np.empty(self.shape), np.empty(self.shape)
        shifts = [(0.5, 0.0), (0.0, 0.5)] if self.tilted else [(0.5, 0.5)]
        for xs, ys, (dx, dy) in zip(self.parts(x), self.parts(y), shifts, strict=True):
            xs[:] = np.arange(xs.shape[1]) + self.bounds.x + dx
            ys[:] = np.arange(ys.shape[0])[:, None] + self.bounds.y + dy
        return x, y

    def dice(self, key: int) -> Dice:
        """32 random bits for each square, which depend only on the key, the level and its place."""
        bits = np.empty(self.shape, np.uint32)
        _roll(key ^ self.level << 8, self.bounds.x, self.bounds.y, self.bounds.width, bits)
        return bits


@bare_kernel
def _roll(key: int, left: int, top: int, width: int, bits: Dice) -> None:
    for y in range(bits.shape[0]):
        for x in range(width):
            bits[y, x] = hash_at(key, left + x, top + y)
        for x in range(bits.shape[1] - width):
            bits[y, np.uint64(width + x)] = hash_at(key ^ 1, left + x, top + y)


class Squares(NamedTuple):
    """Some squares, and a value for each."""

    grid: SquareGrid
    values: Values

    def cropped(self, bounds: Rect) -> "Squares":
        grid = SquareGrid(self.grid.level, bounds)
        values = np.empty(grid.shape, self.values.dtype)
        left, top = bounds.x - self.grid.bounds.x, bounds.y - self.grid.bounds.y
        for part, source in zip(grid.parts(raw(values)), self.grid.parts(raw(self.values)), strict=True):
            part[:] = source[top : top + part.shape[0], left : left + part.shape[1]]
        return Squares(grid, values)


def raw(values: Values) -> Values:
    """A view as plain bytes, which numpy copies many times faster than records."""
    return values.view(f"V{values.itemsize}")


def pair_up(grid: SquareGrid) -> tuple[SquareGrid, Pairs]:
    """The next grid, and the numbers of the two triangles [y, x, 2] that make each of its squares.

    A triangle's number is 4 × its square's flat index + its side. The outermost edges have only one
    triangle, so the new grid is a little smaller.
    """
    x, y, width, height = grid.bounds
    if grid.tilted:
        finer = SquareGrid(grid.level - 1, Rect(2 * x, 2 * y, 2 * width, 2 * height - 2))
    else:
        finer = SquareGrid(grid.level - 1, Rect(x + 1, y + 1, width - 2, height - 1))
    return finer, (_remembered_pairs if width * height < 2**15 else _pairs)(grid.tilted, width, height)


def _pairs(tilted: bool, width: int, height: int) -> Pairs:
    pairs = _pair_quarters(width, height) if tilted else _pair_edges(width, height)
    pairs.flags.writeable = False
    return pairs


_remembered_pairs = lru_cache(maxsize=32)(_pairs)


def _pair_edges(width: int, height: int) -> Pairs:
    first = np.arange(0, 4 * width * height, 4, dtype=np.uint32).reshape(height, width)
    pairs = np.empty((height - 1, 2 * width - 3, 2), np.uint32)
    north, west = pairs[:, : width - 2], pairs[:, width - 2 :]
    north[..., 0], north[..., 1] = first[:-1, 1:-1] + SOUTH, first[1:, 1:-1] + NORTH
    west[..., 0], west[..., 1] = first[1:, :-1] + EAST, first[1:, 1:] + WEST
    return pairs


def _pair_quarters(width: int, height: int) -> Pairs:
    """Each quarter of an old upright square lies between the tilted squares on two of its edges."""
    first = np.arange(0, 4 * (2 * width + 1) * height, 4, dtype=np.uint32).reshape(height, -1)
    north = first[:-1, :width]
    south = first[1:, :width]
    west = first[:-1, width:-1]
    east = first[:-1, -width:]
    pairs = np.empty((2 * height - 2, 2 * width, 2), np.uint32)
    for quarter, upper, lower, side in (
        (pairs[0::2, 0::2], north, west, SOUTH_WEST),
        (pairs[0::2, 1::2], north, east, SOUTH_EAST),
        (pairs[1::2, 0::2], west, south, SOUTH_EAST),
        (pairs[1::2, 1::2], east, south, SOUTH_WEST),
    ):
        quarter[..., 0], quarter[..., 1] = upper + side, lower + (side + 2)
    return pairs
