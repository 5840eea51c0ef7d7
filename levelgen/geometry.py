"""Directions, rectangles and neighbours on the grid. y grows downward."""

from collections.abc import Iterator
from typing import NamedTuple, Self, TypeVar

import numpy as np
from numpy.typing import NDArray

from levelgen.arguments import whole
from levelgen.grids import as_grid, refuse, unpacked

Cell = tuple[int, int]
Mask = NDArray[np.bool_]
S = TypeVar("S", bound=np.generic)

#: (dx, dy) for each bit of a neighbour code or an exit code: top, bottom, left, right, then the corners.
DIRECTIONS: tuple[Cell, ...] = ((0, -1), (0, 1), (-1, 0), (1, 0), (-1, -1), (1, -1), (-1, 1), (1, 1))


class Rect(NamedTuple):
    """A rectangle of cells."""

    x: int
    y: int
    width: int
    height: int

    @property
    def centre(self) -> Cell:
        return self.x + self.width // 2, self.y + self.height // 2

    @property
    def cells(self) -> tuple[slice, slice]:
        """An index for a [y, x] array, clipped to it."""
        x, y, width, height = self
        if x >= 0 and y >= 0 and width >= 0 and height >= 0:
            return slice(y, y + height), slice(x, x + width)
        return slice(max(y, 0), max(y + height, 0)), slice(max(x, 0), max(x + width, 0))

    def contains(self, x: int, y: int) -> bool:
        return self.x <= x < self.x + self.width and self.y <= y < self.y + self.height

    def covers(self, other: "Rect") -> bool:
        """Whether all of `other` lies inside."""
        across, down = other.x - self.x, other.y - self.y
        return 0 <= across <= self.width - other.width and 0 <= down <= self.height - other.height

    def grown(self, margin: int) -> Self:
        """Larger by `margin` on each side; -1 gives the floor inside the walls."""
        return type(self)(self.x - margin, self.y - margin, self.width + 2 * margin, self.height + 2 * margin)

    def overlap(self, other: "Rect") -> Self:
        """The cells in both; it has no width or no height if there are none."""
        x, y = max(self.x, other.x), max(self.y, other.y)
        right = min(self.x + self.width, other.x + other.width)
        bottom = min(self.y + self.height, other.y + other.height)
        return type(self)(x, y, max(right - x, 0), max(bottom - y, 0))

    def including(self, other: "Rect") -> Self:
        """The smallest rectangle that covers both."""
        x, y = min(self.x, other.x), min(self.y, other.y)
        right = max(self.x + self.width, other.x + other.width)
        bottom = max(self.y + self.height, other.y + other.height)
        return type(self)(x, y, right - x, bottom - y)

    def within(self, outer: "Rect") -> tuple[slice, slice]:
        """An index for these cells in a [y, x] array that covers `outer`."""
        return Rect(self.x - outer.x, self.y - outer.y, self.width, self.height).cells


class Room(Rect):
    """A room of a level, walls included."""

    __slots__ = ()


def as_rect(name: str, rect: object) -> Rect:
    """Any (x, y, width, height), in plain ints: numpy's small ones would wrap round."""
    if isinstance(rect, Rect) and type(rect[0]) is type(rect[1]) is type(rect[2]) is type(rect[3]) is int:
        return rect  # a level can have many thousands of rooms
    x, y, width, height = unpacked(name, rect, *Rect._fields)
    return Rect(whole(name, x), whole(name, y), whole(name, width), whole(name, height))


def pieces(bounds: Rect, width: int, height: int) -> Iterator[Rect]:
    """`bounds` cut up row by row, from its top-left corner."""
    for y in range(bounds.y, bounds.y + bounds.height, height):
        for x in range(bounds.x, bounds.x + bounds.width, width):
            yield Rect(x, y, width, height).overlap(bounds)


def covering(bounds: Rect, side: int) -> Rect:
    """The cells of a coarser grid, `side` times as wide, that `bounds` touches."""
    x, y = bounds.x // side, bounds.y // side
    return Rect(x, y, -(-(bounds.x + bounds.width) // side) - x, -(-(bounds.y + bounds.height) // side) - y)


def cells_of(bounds: Rect) -> Iterator[Cell]:
    x, y, width, height = bounds
    return ((column, row) for row in range(y, y + height) for column in range(x, x + width))


def flat_steps(width: int) -> NDArray[np.int64]:
    """Right, down, left and up, in a flattened array of that width."""
    return np.array([1, width, -1, -width], np.int64)


def neighbours(grid: NDArray[S], outside: int = 0) -> list[NDArray[S]]:
    """Eight views shaped like `grid`: what lies one step away, in the order of DIRECTIONS."""
    height, width = grid.shape
    padded = np.full((height + 2, width + 2), outside, grid.dtype)
    padded[1:-1, 1:-1] = grid
    return [padded[1 + dy : 1 + dy + height, 1 + dx : 1 + dx + width] for dx, dy in DIRECTIONS]


def pack_bits(masks: list[Mask]) -> NDArray[np.uint8]:
    """One byte a cell, in which bit k is masks[k]."""
    codes = np.zeros(masks[0].shape, np.uint8)
    for mask in reversed(masks):
        codes += codes
        codes += mask.view(np.uint8)
    return codes


def as_mask(name: str, array: object, shape: tuple[int, ...] | None = None) -> Mask:
    """Any 2D array of truth values, as a plain bool array."""
    mask = as_grid(name, array, shape)
    if mask.dtype.kind == "f":
        refuse(name, mask, np.isnan(mask), "hold truth values")
    return np.ascontiguousarray(mask, dtype=np.bool_)
