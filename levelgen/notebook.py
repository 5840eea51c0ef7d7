"""The picture by which a level shows itself in a notebook. It works on arrays, and so lies below levels."""

from collections.abc import Mapping
from io import BytesIO
from math import isqrt

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from levelgen.arrays import RgbArray
from levelgen.assets import ASSETS, FONT_CELL
from levelgen.autotile import AutotileTable
from levelgen.cells import Marks, shaded
from levelgen.data.faults import Faults
from levelgen.data.layers import Layers, read_layers
from levelgen.export.font import draw_dots, draw_glyphs
from levelgen.grids import TileIds
from levelgen.looks import Looks
from levelgen.tiles import TileRegistry

_PIXELS = 2**20  # the largest picture that is drawn in glyphs
_MOST_CELLS = 2048  # to a side; beyond that, cells are skipped


def notebook_png(
    tiles: TileRegistry,
    surface: tuple[TileIds, NDArray[np.int16]],
    depth: int,
    marks: Marks | None = None,
    tables: Mapping[str, AutotileTable] | None = None,
    painting: RgbArray | None = None,
) -> bytes:
    """The `painting` if there is one; else glyphs, or squares of colour if the level is large."""
    stride = -(-max(surface[0].shape) // _MOST_CELLS)
    ids, heights = surface[0][::stride, ::stride], surface[1][::stride, ::stride]
    zoom = max(1, min(isqrt(_PIXELS // 2 // ids.size), _MOST_CELLS // max(ids.shape), FONT_CELL[0]))
    if painting is not None:
        return _png(painting[::stride, ::stride], zoom)
    if tables is None:
        tables = read_layers(Layers(AutotileTable, Faults()), [ASSETS / "autotile.toml"]).entries
    cells = shaded(Looks(tiles, tables).picture(ids), heights, depth)
    x, y, glyphs, colours = marks or Marks.of({})
    width, height = np.multiply(surface[0].shape[::-1], FONT_CELL)
    if width * height <= _PIXELS and max(width, height) <= _MOST_CELLS:
        cells.glyphs[y, x], cells.fg[y, x], cells.bg[y, x] = glyphs, colours, cells.bg[y, x] // 3
        return _png(draw_glyphs(cells), 1)
    dots = draw_dots(cells)
    dots[y // stride, x // stride] = colours
    return _png(dots, zoom)


def _png(pixels: RgbArray, zoom: int) -> bytes:
    Image.fromarray(pixels.repeat(zoom, 0).repeat(zoom, 1)).save(file := BytesIO(), "PNG")
    return file.getvalue()
