"""The tilesets by which a Tiled map shows tiles in their sprites."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from levelgen.level import TileIds
from levelgen.looks import NO_SPRITE, Looks


@dataclass
class SheetUse:
    """One tileset. Its tiles carry our tiles' properties, so a sprite that two share needs a second."""

    sheet: str
    first: int
    size: tuple[int, int]  # of the image, in pixels
    columns: int
    count: int
    #: The id of the tile that each sprite stands for, by the sprite's number.
    tiles: dict[int, int] = field(default_factory=dict)


class SpriteTilesets:
    """Numbered from `first` by the tiles alone, so that all levels agree."""

    def __init__(self, looks: Looks, first: int) -> None:
        self._looks, self._next = looks, first
        self.uses: list[SheetUse] = []
        self._numbers: dict[tuple[int, int], int] = {}
        sizes = {name: sheet.pixels().shape[1::-1] for name, sheet in looks.sheets.items()}
        for tile_id, tile in enumerate(looks.tiles):
            for column, row in tile.sprites if tile.sheet in sizes and not tile.air else ():
                self._add(tile_id, column, row, sizes[tile.sheet])

    def _add(self, tile_id: int, column: int, row: int, size: tuple[int, int]) -> None:
        name = self._looks.tiles[tile_id].sheet
        columns, rows = self._looks.sheets[name].grid(*size)
        if column >= columns or row >= rows:
            return
        number = row * columns + column
        free = (use for use in self.uses if use.sheet == name and use.tiles.get(number, tile_id) == tile_id)
        if not (use := next(free, None)):
            self.uses.append(use := SheetUse(name, self._next, size, columns, columns * rows))
            self._next += use.count
        use.tiles[number] = tile_id
        self._numbers[tile_id, column + 256 * row] = use.first + number

    def number(self, ids: TileIds, otherwise: NDArray[np.uint32]) -> NDArray[np.uint32]:
        """The number of each cell's sprite, or from `otherwise` where it has none."""
        if not self.uses:
            return otherwise
        sprites = self._looks.sprites(ids)
        drawn, numbers = sprites != NO_SPRITE, np.zeros_like(otherwise)
        keys, places = np.unique(ids[drawn].astype(np.int64) << 16 | sprites[drawn], return_inverse=True)
        numbers[drawn] = np.array([self._numbers.get(divmod(key, 2**16), 0) for key in keys.tolist()])[places]
        return np.where(numbers > 0, numbers, otherwise)
