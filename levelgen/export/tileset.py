"""The distinct pictures that a level's tiles take, numbered for a tile map."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from levelgen.export.font import draw_glyphs
from levelgen.export.scene import Cells, Rgb
from levelgen.geometry import Rect
from levelgen.level import TileIds
from levelgen.looks import Looks

COLUMNS = 16
_CODES = 257  # a neighbour code, or none


class Face(NamedTuple):
    """One way that a tile looks."""

    tile: int
    glyph: int
    fg: tuple[int, ...]
    bg: tuple[int, ...]


class Tileset:
    def __init__(self, looks: Looks) -> None:
        self._looks = looks
        #: Each face's number, from 1 in order of first use.
        self.faces: dict[Face, int] = {}

    def number(self, ids: TileIds) -> NDArray[np.uint32]:
        """The number of each cell's face, and 0 for air. New faces join the set."""
        kinds = ids.astype(np.int32) * _CODES + (self._looks.codes(ids) + 1)
        samples = np.full(len(self._looks.tiles) * _CODES, -1, np.int32)
        samples[kinds.ravel()] = np.arange(ids.size, dtype=np.int32)
        numbers = np.zeros(len(samples), np.uint32)
        for kind in np.flatnonzero(samples >= 0).tolist():
            if not self._looks.tiles[kind // _CODES].air:
                y, x = divmod(int(samples[kind]), ids.shape[1])
                numbers[kind] = self.faces.setdefault(self._face(ids, x, y), len(self.faces) + 1)
        return numbers.take(kinds)

    def _face(self, ids: TileIds, x: int, y: int) -> Face:
        tile_id = int(ids[y, x])
        tile = self._looks.tiles[tile_id]
        if not tile.autotile:
            return Face(tile_id, ord(tile.glyph), tile.fg, tile.bg)
        # The cell is drawn among its neighbours, and always at one place so that its colours do not vary.
        column, row = min(x, 1), min(y, 1)
        glyphs, fg, bg = self._looks.picture(ids[Rect(x, y, 1, 1).grown(1).cells], -column, -row)
        return Face(
            tile_id, int(glyphs[row, column]), *(tuple(map(int, rgb[row, column])) for rgb in (fg, bg))
        )

    def pixels(self) -> Rgb:
        """Every face, in rows of COLUMNS."""
        table = np.zeros((max(-(-len(self.faces) // COLUMNS), 1) * COLUMNS, 7), np.int32)
        table[:, 0] = ord(" ")
        for index, face in enumerate(self.faces):
            table[index] = face.glyph, *face.fg, *face.bg
        grid = table.reshape(-1, COLUMNS, 7)
        return draw_glyphs(
            Cells(grid[..., 0], grid[..., 1:4].astype(np.uint8), grid[..., 4:].astype(np.uint8))
        )
