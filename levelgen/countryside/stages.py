"""Pictures of one square of the world after each half-step, to show how refinement works."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from levelgen.arguments import whole
from levelgen.arrays import RgbArray
from levelgen.countryside.biomes import BROOK_FLOW
from levelgen.countryside.painting import RIVER, tint
from levelgen.geometry import Rect, covering, neighbours
from levelgen.rivers.continents import EXITS
from levelgen.rivers.grid import CellIndexes, Squares, Values
from levelgen.rivers.landscape import Landscape
from levelgen.rivers.refinement import checked_window

_OUTLINED = 7  # pixels; smaller squares get no outline


class HalfStep(NamedTuple):
    level: int  # each square has an area of 2**level tiles
    tilted: bool
    picture: RgbArray


def paint_stages(landscape: Landscape, x: int, y: int, size: int, side: int = 1024) -> Iterator[HalfStep]:
    """The square of `side` tiles from x, y, `size` pixels wide: from the root grid to level 0."""
    side, size = whole("side", side, 1, 2048), whole("size", size, 1, 2048)
    bounds, root = checked_window(x, y, side, side), 2 * landscape.refinement.scheme.root_lod
    return (_stage(landscape, bounds, size, level) for level in range(root, -1, -1))


def _stage(landscape: Landscape, bounds: Rect, size: int, level: int) -> HalfStep:
    unit = 1 << (level + 1) // 2
    cover = covering(bounds, unit).grown(1)
    patch = landscape.patch(*cover, level)
    steps = (np.arange(size) + 0.5) * bounds.width / size
    x, y = (steps + (bounds.x - cover.x * unit)) / unit, (steps[:, None] + (bounds.y - cover.y * unit)) / unit
    index, dx, dy = _squares_under(patch, x, y)
    squares, pixels = patch.values.ravel()[index], size / bounds.width * patch.grid.area**0.5
    planes = tint(squares["altitude"])
    if pixels >= 2:  # a slight patchwork, so that neighbours of one altitude can be told apart
        planes *= 0.93 + (patch.grid.dice(0).ravel()[index] & 15) / 110
    if pixels >= _OUTLINED:
        around = neighbours(index, -1)
        planes[:, (around[1] != index) | (around[3] != index)] *= 0.72
    least = max(BROOK_FLOW * bounds.width / size, min(4 * patch.grid.area, 2**15))
    if pixels >= 1:
        river = _on_stream(patch, index, dx, dy, least, max(0.75 / pixels, 0.06))
    else:  # most squares fall between pixels, and a river must not
        river = _under_rivers(patch, least, bounds, size)
    planes[:, river & (squares["altitude"] >= 0)] = np.array(RIVER)[:, None]
    return HalfStep(
        level, patch.grid.tilted, np.moveaxis(planes.clip(0, 255), 0, -1).astype(np.uint8, order="C")
    )


def _under_rivers(patch: Squares, least: float, bounds: Rect, size: int) -> Values:
    """The pixels that hold the centre of any square with so much flow."""
    large = patch.values["flow"] >= least
    x, y = (axis[large] * 2**patch.grid.lod for axis in patch.grid.centres())
    return np.histogram2d(y - bounds.y, x - bounds.x, size, [(0, bounds.width)] * 2)[0] > 0


def _squares_under(patch: Squares, x: Values, y: Values) -> tuple[CellIndexes, Values, Values]:
    """The flat index of the square under each point, and the point's offset along that square's own axes."""
    width, column, row = patch.grid.bounds.width, x.astype(np.int64), y.astype(np.int64)
    dx, dy = np.broadcast_arrays(x - column - 0.5, y - row - 0.5)
    if not patch.grid.tilted:
        return row * width + column, dx, dy
    sideways = np.abs(dx) > np.abs(dy)
    index = row * (2 * width + 1) + column + np.where(sideways, width + (dx > 0), (2 * width + 1) * (dy > 0))
    dx, dy = dx - sideways * np.copysign(0.5, dx), dy - ~sideways * np.copysign(0.5, dy)
    return index, dx + dy, dy - dx


def _on_stream(
    patch: Squares, index: CellIndexes, dx: Values, dy: Values, least: float, half_width: float
) -> Values:
    """Whether each point is on a line from its square's middle to a side that a river crosses."""
    squares = patch.values.ravel()
    exits, large = squares["exit"], squares["flow"] >= least
    stream = np.zeros(index.shape, np.bool_)
    for side, stride in enumerate(patch.grid.strides):
        beside, (ex, ey) = (index + stride) % len(squares), EXITS[side]
        crossed = (large[index] & (exits[index] == side)) | (large[beside] & (exits[beside] == side ^ 2))
        stream |= crossed & (dx * ex + dy * ey > -half_width) & (np.abs(dx * ey - dy * ex) < half_width)
    return stream
