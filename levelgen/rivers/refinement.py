"""Any part of an endless refinement, for any scheme of attributes."""

from collections.abc import Iterator
from typing import Any, Protocol

import numpy as np

from levelgen.arguments import whole
from levelgen.geometry import Cell, Rect, cells_of, covering, pieces
from levelgen.rivers.cache import ChunkCache
from levelgen.rivers.grid import Pairs, SquareGrid, Squares, Values, pair_up, raw

MAX_LOD = 20
MAX_COORDINATE = 4 * 10**12  # times 2**MAX_LOD, it still fits an int64
MAX_WINDOW_SIDE = 2**17
MAX_WINDOW_CELLS = 2**25
CACHE_BYTES = 32 * 2**20

_CHUNK = 32
_SHIFT = _CHUNK // 2  # the origin is in the middle of a chunk, or it would need four at every lod
_BLOCK = 256  # large windows are made in blocks that fit the processor's cache
_REGION = 5 * _BLOCK
_LARGEST_KEPT = 136**2  # keeping more would cost a large window time, and flush everything else


class Scheme(Protocol):
    """What squares hold, and how that passes to smaller ones. Values are numbers or numpy records."""

    @property
    def dtype(self) -> np.dtype[Any]: ...

    @property
    def root_lod(self) -> int:
        """This lod, and any coarser, comes from `root`."""

    @property
    def halo(self) -> int:
        """The squares of surround that two half-steps need: 1 if neither looks at neighbours."""

    def root(self, grid: SquareGrid) -> Values:
        """Squares [y, x], from their places alone."""

    def split(self, grid: SquareGrid, squares: Values) -> Any:
        """The triangles, in any form that `fuse` can look up by number: 4 × flat index + side."""

    def fuse(self, grid: SquareGrid, triangles: Any, pairs: Pairs) -> Values:
        """The squares [y, x] of the new grid, given the numbers [y, x, 2] of the triangles of each."""


def half_step(scheme: Scheme, patch: Squares) -> Squares:
    """Squares of half the area. Those near the rim lacked neighbours, so crop the result."""
    grid, pairs = pair_up(patch.grid)
    return Squares(grid, scheme.fuse(grid, scheme.split(*patch), pairs).astype(scheme.dtype, copy=False))


def checked_window(x: int, y: int, width: int, height: int) -> Rect:
    x, y = whole("x", x, -MAX_COORDINATE, MAX_COORDINATE), whole("y", y, -MAX_COORDINATE, MAX_COORDINATE)
    width, height = whole("width", width, 1, MAX_WINDOW_SIDE), whole("height", height, 1, MAX_WINDOW_SIDE)
    if width * height > MAX_WINDOW_CELLS:
        raise ValueError(f"width × height is {width * height:,}; the limit is {MAX_WINDOW_CELLS:,} cells")
    return Rect(x, y, width, height)


def blocks(bounds: Rect, side: int = _BLOCK) -> Iterator[Rect]:
    return pieces(bounds, side, side)


def _span_of(bounds: Rect) -> Rect:
    """The chunks that some squares lie in."""
    return covering(Rect(bounds.x + _SHIFT, bounds.y + _SHIFT, bounds.width, bounds.height), _CHUNK)


def _squares_of(span: Rect) -> Rect:
    return Rect(span.x * _CHUNK - _SHIFT, span.y * _CHUNK - _SHIFT, span.width * _CHUNK, span.height * _CHUNK)


class Refinement:
    """A scheme's endless world. Every array that it returns is the caller's own."""

    def __init__(self, scheme: Scheme, *, cache_bytes: int = CACHE_BYTES) -> None:
        self.scheme = scheme
        self.cache = ChunkCache(whole("cache_bytes", cache_bytes, 0))

    def window(self, x: int, y: int, width: int, height: int, lod: int = 0) -> Values:
        """Squares [y, x] that are 2**lod tiles a side; x and y count such squares."""
        bounds, lod = checked_window(x, y, width, height), whole("lod", lod, 0, MAX_LOD)
        return self._whole(bounds, lod)

    def parts(self, bounds: Rect, lod: int) -> Iterator[tuple[Rect, Values]]:
        """`squares` for each block of a window. Blocks of a large one share the making of what is coarser."""
        for region in blocks(bounds, _REGION):
            # Blocks are made equal, as a sliver would be mostly halo.
            width, height = (-(-side // max(round(side / _BLOCK), 1)) for side in region[2:])
            if lod >= self.scheme.root_lod or (width, height) == region[2:]:
                yield from ((block, self.squares(block, lod)) for block in pieces(region, width, height))
                continue
            outer = covering(region, 2).grown(self.scheme.halo)
            coarse = Squares(SquareGrid(2 * lod + 2, outer), self._whole(outer, lod + 1))
            for block in pieces(region, width, height):
                around = coarse.cropped(covering(block, 2).grown(self.scheme.halo))
                yield block, self._refined(around, block).view(self.scheme.dtype)

    def patch(self, x: int, y: int, width: int, height: int, level: int) -> Squares:
        """The squares of 2**level tiles, after any half-step. See `SquareGrid` for the units."""
        bounds = checked_window(x, y, width, height)
        grid = SquareGrid(whole("level", level, 0, 2 * self.scheme.root_lod), bounds)
        if not grid.tilted:
            return Squares(grid, self.window(*bounds, grid.lod))
        return half_step(self.scheme, self._surround(bounds, grid.lod)).cropped(bounds)

    def squares(self, bounds: Rect, lod: int) -> Values:
        """`window` for one block whose arguments are known to be good. It may be a view."""
        return self._squares(bounds, lod).view(self.scheme.dtype)

    def prepare(self, bounds: Rect, lod: int) -> None:
        """Keep one block for later. Of the coarser land, only what it needs is made, and that is not kept."""
        self._chunks(_span_of(bounds), lod, Refinement(self.scheme, cache_bytes=0))

    def _whole(self, bounds: Rect, lod: int) -> Values:
        values = np.empty((bounds.height, bounds.width), self.scheme.dtype)
        for block, squares in self.parts(bounds, lod):
            raw(values)[block.within(bounds)] = raw(squares)
        return values

    def _squares(self, bounds: Rect, lod: int) -> Values:
        """As raw bytes, in an array that the cache does not hold."""
        if bounds.width * bounds.height > _LARGEST_KEPT or not self.cache.limit:
            return self._make(bounds, lod)
        span = _span_of(bounds)
        values = np.empty((span.height, _CHUNK, span.width, _CHUNK), f"V{self.scheme.dtype.itemsize}")
        for (column, row), chunk in self._chunks(span, lod, self).items():
            values[row - span.y, :, column - span.x] = chunk
        outer = _squares_of(span)
        return values.reshape(outer.height, outer.width)[bounds.within(outer)]

    def _chunks(self, span: Rect, lod: int, maker: "Refinement") -> dict[Cell, Values]:
        """Those that the cache lacks come from `maker` in one piece, so that they share a halo."""
        cells = list(cells_of(span))
        chunks = {cell: chunk for cell in cells if (chunk := self.cache.get((lod, cell))) is not None}
        if missing := [cell for cell in cells if cell not in chunks]:
            columns, rows = zip(*missing, strict=True)
            span = Rect(min(columns), min(rows), max(columns) - min(columns) + 1, max(rows) - min(rows) + 1)
            made = maker._make(_squares_of(span), lod).reshape(span.height, _CHUNK, span.width, _CHUNK)
            for column, row in missing:
                chunks[column, row] = made[row - span.y, :, column - span.x].copy()
                self.cache.put((lod, (column, row)), chunks[column, row])
        return chunks

    def _make(self, bounds: Rect, lod: int) -> Values:
        if lod >= self.scheme.root_lod:
            return raw(self.scheme.root(SquareGrid(2 * lod, bounds)).astype(self.scheme.dtype, copy=False))
        return self._refined(self._surround(covering(bounds, 2), lod + 1), bounds)

    def _refined(self, coarse: Squares, bounds: Rect) -> Values:
        grid, values = half_step(self.scheme, half_step(self.scheme, coarse))
        return raw(values)[bounds.within(grid.bounds)]

    def _surround(self, bounds: Rect, lod: int) -> Squares:
        outer = bounds.grown(self.scheme.halo)
        values = np.ascontiguousarray(self._squares(outer, lod))
        return Squares(SquareGrid(2 * lod, outer), values.view(self.scheme.dtype))
