"""Every picture that the tiles can take, numbered by the tiles alone, so that all levels agree."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from levelgen.cells import Cells
from levelgen.export.font import draw_glyphs
from levelgen.geometry import DIRECTIONS
from levelgen.level import TileIds
from levelgen.looks import Looks

COLUMNS = 16
_CODES = 257  # a neighbour code, or none
_NEIGHBOURHOODS = 256


class Face(NamedTuple):
    """One way that a tile looks."""

    tile: int
    glyph: int
    fg: tuple[int, ...]
    bg: tuple[int, ...]


class Tileset:
    def __init__(self, looks: Looks) -> None:
        self._looks, sheet = looks, next(iter(looks.sheets.values()), None)
        #: The size of a face: that of a sprite if there are any, so that both can be in one map.
        self.cell = (sheet.width, sheet.height) if sheet else looks.font.cell
        #: Each face, at its number less one.
        self.faces: list[Face] = []
        self._numbers = np.zeros((len(looks.tiles), _CODES), np.uint32)
        for tile_id, tile in enumerate(looks.tiles):
            self._numbers[tile_id] = len(self.faces) + 1
            if tile.autotile:
                self._add_joins(tile_id)
            else:
                self.faces.append(Face(tile_id, ord(tile.glyph), tile.fg, tile.bg))
        self._numbers[np.flatnonzero(looks.tiles.column("air"))[:1]] = 0

    def _add_joins(self, tile_id: int) -> None:
        """Draw the tile among each possible set of neighbours, and keep the looks that differ."""
        tiles = self._looks.tiles
        table = tiles[tile_id].autotile
        apart = (other for other, tile in enumerate(tiles) if table not in (tile.autotile, tile.joins))
        ids = np.full((3, 3 * _NEIGHBOURHOODS), next(apart, tile_id), np.uint16)
        centres = np.s_[1, 1::3]
        ids[centres] = tile_id
        for bit, (dx, dy) in enumerate(DIRECTIONS):
            ids[1 + dy, 1 + dx :: 3][np.arange(_NEIGHBOURHOODS) >> bit & 1 > 0] = tile_id
        glyphs, fg, bg = (array[centres].astype(int).tolist() for array in self._looks.picture(ids))
        codes = self._looks.codes(ids)[centres].tolist()
        numbers: dict[tuple[int, bool], int] = {}
        for index, code in enumerate(codes):
            look = glyphs[index], code == codes[-1]  # joined on every side, it may be darker
            if look not in numbers:
                self.faces.append(Face(tile_id, glyphs[index], tuple(fg[index]), tuple(bg[index])))
                numbers[look] = len(self.faces)
            self._numbers[tile_id, code + 1] = numbers[look]

    def number(self, ids: TileIds) -> NDArray[np.uint32]:
        """The number of each cell's face, and 0 for the first kind of air."""
        return self._numbers.take(ids.astype(np.int32) * _CODES + (self._looks.codes(ids) + 1))

    def pixels(self) -> NDArray[np.uint8]:
        """Every face, in rows of COLUMNS, as RGBA. Air is clear."""
        table = np.zeros((-(-len(self.faces) // COLUMNS) * COLUMNS, 8), np.int32)
        table[:, 0] = ord(" ")
        for index, face in enumerate(self.faces):
            table[index] = face.glyph, *face.fg, *face.bg, 0 if self._looks.tiles[face.tile].air else 255
        grid = table.reshape(-1, COLUMNS, 8)
        fg, bg, alpha = np.split(grid[..., 1:].astype(np.uint8), [3, 6], axis=-1)
        rgb = draw_glyphs(Cells(grid[..., 0], fg, bg), self._looks.font.fitted(self.cell))
        return np.dstack([rgb, alpha.repeat(self.cell[1], axis=0).repeat(self.cell[0], axis=1)])
