"""From tile ids to glyphs and colours, for any screen or picture."""

from collections.abc import Mapping
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from levelgen.arguments import whole
from levelgen.autotile import UNJOINED, AutotileTable, Joins
from levelgen.fonts import Font, bundled_font
from levelgen.geometry import Mask, as_mask
from levelgen.grids import TileIds, as_grid, whole_array
from levelgen.jit import portable_kernel
from levelgen.seeds import derive, hash_grid
from levelgen.sprite_sheets import SpriteSheet
from levelgen.tiles import TileRegistry

NO_SPRITE = -1
_HOLLOW_SHADE = 0.16
_SPACE = ord(" ")
_FAR = 2**62
_SCREEN_CELLS = 2**16
_MARGIN = 16  # so that a window may scroll a little before its dice are rolled again
_COSMETIC = derive("looks")

Colours = NDArray[np.float32]  # [y, x, 3], 0 to 255


class Picture(NamedTuple):
    glyphs: NDArray[np.int32]  # code points
    fg: Colours
    bg: Colours


class Looks:
    """Each method takes the [y, x] ids of a window whose corner is at (left, top) in the world.

    With `known`, tiles join by known cells alone, so that no join gives away what has not been seen.
    Pictures are drawn in `font`. Tiled maps take tiles' sprites from `sheets`, where "" is the main sheet.
    """

    def __init__(
        self,
        tiles: TileRegistry,
        tables: Mapping[str, AutotileTable],
        *,
        font: Font | None = None,
        sheets: Mapping[str, SpriteSheet] | None = None,
    ) -> None:
        self.tiles, self.font, self.sheets = tiles, font or bundled_font(), sheets or {}
        self._glyphs = _by_byte([[ord(char) for char in tile.glyph + tile.variants] for tile in tiles])
        colours = np.stack([tiles.column("fg"), tiles.column("bg")], axis=1).astype(np.float32, order="C")
        #: [whole or hollow, tile, foreground or background, channel]
        self._colours = np.array([colours, colours * np.float32(_HOLLOW_SHADE)])
        self._spreads = self._colours * tiles.column("vary").astype(np.float32)[:, None, None]
        used = {name: table for name, table in tables.items() if name in tiles.column("autotile")}
        self._joins = _joins_of(tiles, used)
        by_code = np.array([_by_code(table) for table in used.values()], np.int32).reshape(-1, 3, 256)
        self._joined_glyphs, self._hollows, self._joined_sprites = by_code.swapaxes(0, 1).copy()

    def picture(self, ids: TileIds, left: int = 0, top: int = 0, known: Mask | None = None) -> Picture:
        glyphs, colours = self.paint(ids, left, top, known)
        return Picture(glyphs, *colours)

    def paint(
        self, ids: TileIds, left: int = 0, top: int = 0, known: Mask | None = None, *, hide: bool = False
    ) -> tuple[NDArray[np.int32], Colours]:
        """`picture`, with both colours in one [2, y, x, 3] array. `hide` blanks what is not `known`."""
        ids, known = self._checked(ids, known)
        glyphs, colours = np.empty(ids.shape, np.int32), np.empty((2, *ids.shape, 3), np.float32)
        codes, (choices, rolls, x, y) = self._joins.codes(ids, known), _dice_for(ids, left, top)
        tables = (
            self._joins.own,
            self._joined_glyphs,
            self._hollows,
            self._glyphs,
            self._colours,
            self._spreads,
        )
        _paint(ids, known, bool(hide), codes, *tables, choices, rolls, x, y, glyphs, colours)
        return glyphs, colours

    def sprites(
        self, ids: TileIds, left: int = 0, top: int = 0, known: Mask | None = None
    ) -> NDArray[np.int32]:
        """column + 256 × row in the sprite sheet, or NO_SPRITE."""
        ids, known = self._checked(ids, known)
        choices, codes = self.choices(ids, left, top), self._joins.codes(ids, known)
        joined = codes != UNJOINED
        choices[joined] = self._joined_sprites[self._joins.own[ids[joined]], codes[joined]]
        return self._sprites[ids, choices]

    @cached_property
    def _sprites(self) -> NDArray[np.int32]:
        return _by_byte([[x + 256 * y for x, y in tile.sprites] or [NO_SPRITE] for tile in self.tiles])

    @cached_property
    def disguises(self) -> TileIds:
        """For each tile, the one whose sprite it wears: a secret door with none passes for its wall."""
        plain = {
            (tile.glyph, tile.autotile): n
            for n, tile in reversed(list(enumerate(self.tiles)))
            if not tile.secret
        }
        ids = [
            plain.get((tile.glyph, tile.autotile), n) if tile.secret and not tile.sprites else n
            for n, tile in enumerate(self.tiles)
        ]
        return np.array(ids, np.uint16)

    def choices(self, ids: TileIds, left: int = 0, top: int = 0) -> NDArray[np.uint8]:
        """For each cell, the byte by which a variant is picked there."""
        ids = as_grid("ids", ids)
        choices, _, x, y = _dice_for(ids, left, top)
        return choices[y : y + ids.shape[0], x : x + ids.shape[1]].copy()

    def codes(self, ids: TileIds, known: Mask | None = None) -> NDArray[np.int16]:
        """The neighbour code of each autotiled cell, and -1 elsewhere."""
        return self._joins.codes(*self._checked(ids, known))

    def _checked(self, ids: TileIds, known: Mask | None) -> tuple[TileIds, Mask]:
        ids = np.array(whole_array("ids", as_grid("ids", ids), 0, len(self.tiles) - 1), np.uint16, order="C")
        if known is None:
            return ids, np.ones(ids.shape, np.bool_)
        return ids, as_mask("known", known, ids.shape).copy()


def _joins_of(tiles: TileRegistry, tables: Mapping[str, AutotileTable]) -> Joins:
    own, reaches = np.full(len(tiles), UNJOINED, np.int64), np.empty((len(tables), len(tiles) + 1), np.bool_)
    for join, (name, table) in enumerate(tables.items()):
        members = tiles.column("autotile") == name
        own[members], reaches[join, :-1] = join, members | (tiles.column("joins") == name)
        # A mass, such as rock, is taken to go on into the unknown; a line, such as a fence, is not.
        reaches[join, -1] = table.bits == 8
    return Joins(own, reaches, np.array([2**table.bits - 1 for table in tables.values()], np.int64))


def _by_code(table: AutotileTable) -> list[NDArray[Any]]:
    """For each neighbour code: its glyph or 0, whether it is hollow, and its choice of the tile's sprites."""
    codes = np.arange(256) % 2**table.bits
    cases, glyphs = table.cases(codes), np.array(list(map(ord, table.glyphs)) or [0] * table.size)
    sprites = np.array(table.sprites or range(table.size))
    return [glyphs[cases], (codes == codes[-1]) & table.hollow, sprites[cases]]


def _by_byte(options: list[list[int]]) -> NDArray[np.int32]:
    """[tile, byte]: the one of each tile's options that a byte picks."""
    counts = np.array([len(own) for own in options])[:, None]
    listed = np.array([option for own in options for option in own], np.int32)
    picked: NDArray[np.int32] = listed[np.cumsum(counts, axis=0) - counts + np.arange(256) % counts]
    return picked


@portable_kernel
def _paint(
    ids: TileIds,
    known: Mask,
    hide: bool,
    codes: NDArray[np.int16],
    joins: NDArray[np.int64],
    joined_glyphs: NDArray[np.int32],
    hollows: NDArray[np.int32],
    own_glyphs: NDArray[np.int32],
    own_colours: Colours,
    spreads: Colours,
    choices: NDArray[np.uint8],
    rolls: Colours,
    left: int,
    top: int,
    glyphs: NDArray[np.int32],
    colours: Colours,
) -> None:
    """The window's corner is at (left, top) in `choices` and `rolls`."""
    for y in range(ids.shape[0]):
        for x in range(ids.shape[1]):
            tile, code, row, column = ids[y, x], codes[y, x], np.uint64(top + y), np.uint64(left + x)
            glyph, shade, is_shown = own_glyphs[tile, choices[row, column]], 0, known[y, x] or not hide
            if code != UNJOINED:
                glyph, shade = joined_glyphs[joins[tile], code] or glyph, hollows[joins[tile], code]
            glyphs[y, x] = glyph if is_shown else _SPACE
            for layer in range(2):
                for channel in range(3):
                    at = np.uint64(shade), tile, layer, channel
                    value = spreads[at] * rolls[layer, row, column, channel] + own_colours[at]
                    colours[layer, y, x, channel] = min(value, np.float32(255)) if is_shown else np.float32(0)


def _dice(left: int, top: int, height: int, width: int) -> tuple[NDArray[np.uint8], Colours]:
    """What stays with each place: a byte to pick a variant by, and rolls of -1 to 1 for its colours."""
    dice = hash_grid(_COSMETIC, left, top, width, height).view(np.uint8).reshape(height, width, 8)
    # One roll brightens the whole cell, and a weaker one tints each channel.
    rolls = dice[..., 1:2] * np.float32(1.4 / 255) + dice[..., 2:] * np.float32(0.6 / 255) - 1
    return dice[..., 0].astype(np.uint8), np.array([rolls[..., :3], rolls[..., 3:]], np.float32)


_screen_dice = lru_cache(maxsize=2)(_dice)  # a screen shows the same window for many frames


def _dice_for(ids: TileIds, left: int, top: int) -> tuple[NDArray[np.uint8], Colours, int, int]:
    """The `_dice` of a window that holds this one, and the x and y of this one's corner in it."""
    left, top, (height, width) = whole("left", left, -_FAR, _FAR), whole("top", top, -_FAR, _FAR), ids.shape
    if ids.size > _SCREEN_CELLS:
        return *_dice(left, top, height, width), 0, 0
    x, y = left % _MARGIN, top % _MARGIN
    return *_screen_dice(left - x, top - y, height + _MARGIN, width + _MARGIN), x, y
