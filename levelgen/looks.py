"""From tile ids to glyphs and colours, for any screen or picture."""

from collections.abc import Iterator, Mapping
from functools import cached_property, lru_cache
from typing import NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from levelgen.arguments import whole
from levelgen.autotile import AutotileTable, Codes, neighbour_codes
from levelgen.fonts import Font, bundled_font
from levelgen.geometry import Mask, as_mask
from levelgen.grids import TileIds, as_grid, whole_array
from levelgen.seeds import derive, hash_grid
from levelgen.sprite_sheets import SpriteSheet
from levelgen.tiles import TileRegistry

NO_SPRITE = -1
_HOLLOW_SHADE = 0.16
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
        self._glyphs = _Choices([[ord(char) for char in tile.glyph + tile.variants] for tile in tiles])
        colours = np.stack([tiles.column("fg"), tiles.column("bg")]).astype(np.float32)
        # Every tile as it is, then every tile hollow, and last black.
        self._colours = np.hstack([colours, colours * np.float32(_HOLLOW_SHADE), colours[:, :1] * 0])
        self._spreads = (
            self._colours * np.resize(tiles.column("vary"), 2 * len(tiles) + 1).astype(np.float32)[:, None]
        )
        self._tables = [(name, table) for name, table in tables.items() if name in tiles.column("autotile")]
        self._members = {name: tiles.column("autotile") == name for name, _ in self._tables}
        self._joiners = {
            name: self._members[name] | (tiles.column("joins") == name) for name, _ in self._tables
        }
        #: By neighbour code.
        self._table_glyphs = {
            name: np.array(list(map(ord, table.glyphs)), np.int32)[table.cases(np.arange(2**table.bits))]
            for name, table in self._tables
            if table.glyphs
        }

    def picture(self, ids: TileIds, left: int = 0, top: int = 0, known: Mask | None = None) -> Picture:
        glyphs, colours = self.paint(ids, left, top, known)
        return Picture(glyphs, *colours)

    def paint(
        self, ids: TileIds, left: int = 0, top: int = 0, known: Mask | None = None, *, hide: bool = False
    ) -> tuple[NDArray[np.int32], Colours]:
        """`picture`, with both colours in one [2, y, x, 3] array. `hide` blanks what is not `known`."""
        glyphs, shades, rolls = self._shapes(ids, left, top, known, hide)
        return glyphs, self._coloured(shades, rolls)

    def _shapes(
        self, ids: TileIds, left: int, top: int, known: Mask | None, hide: bool
    ) -> tuple[NDArray[np.int32], TileIds, Colours]:
        """Each cell's glyph, its row of `_colours`, and the rolls that vary those."""
        ids, known = self._checked(ids, known)
        choices, rolls = _dice_for(ids, left, top)
        glyphs, shades = self._glyphs.pick(ids, choices), ids.copy()
        for name, table, members, codes in self._joins(ids, known):
            if table.glyphs:
                np.putmask(glyphs, members, self._table_glyphs[name].take(codes))
            if table.hollow:
                shades += (members & (codes == 2**table.bits - 1)) * len(self.tiles)
        if hide and known is not None:
            blank = ~known
            np.putmask(glyphs, blank, ord(" "))
            np.putmask(shades, blank, 2 * len(self.tiles))
        return glyphs, shades, rolls

    def _coloured(self, shades: TileIds, rolls: Colours) -> Colours:
        colours: Colours = self._spreads.take(shades, axis=1)
        colours *= rolls
        colours += self._colours.take(shades, axis=1)
        return np.minimum(colours, 255, out=colours)

    def sprites(
        self, ids: TileIds, left: int = 0, top: int = 0, known: Mask | None = None
    ) -> NDArray[np.int32]:
        """column + 256 × row in the sprite sheet, or NO_SPRITE."""
        ids, known = self._checked(ids, known)
        choices = self.choices(ids, left, top)
        for _, table, members, codes in self._joins(ids, known):
            cases = table.cases(codes[members])
            choices[members] = np.array(table.sprites)[cases] if table.sprites else cases
        return self._sprites.pick(ids, choices)

    @cached_property
    def _sprites(self) -> "_Choices":
        return _Choices([[x + 256 * y for x, y in tile.sprites] or [NO_SPRITE] for tile in self.tiles])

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
        return _dice_for(as_grid("ids", ids), left, top)[0].copy()

    def codes(self, ids: TileIds, known: Mask | None = None) -> NDArray[np.int16]:
        """The neighbour code of each autotiled cell, and -1 elsewhere."""
        ids, known = self._checked(ids, known)
        found = np.full(ids.shape, -1, np.int16)
        for _, _, members, codes in self._joins(ids, known):
            found[members] = codes[members]
        return found

    def _checked(self, ids: TileIds, known: Mask | None) -> tuple[TileIds, Mask | None]:
        ids = whole_array("ids", as_grid("ids", ids), 0, len(self.tiles) - 1)
        # As indexes, or each lookup would convert them again.
        return cast(TileIds, ids.astype(np.intp)), None if known is None else as_mask(
            "known", known, ids.shape
        )

    def _joins(self, ids: TileIds, known: Mask | None) -> Iterator[tuple[str, AutotileTable, Mask, Codes]]:
        for name, table in self._tables:
            members = self._members[name].take(ids)
            if members.any():
                # A mass, such as rock, is taken to go on into the unknown; a line, such as a fence, is not.
                is_mass = table.bits == 8
                joined = self._joiners[name].take(ids)
                if known is not None:
                    joined = joined | ~known if is_mass else joined & known
                yield name, table, members, neighbour_codes(joined, table.bits, outside=is_mass)


class Repainter:
    """`Looks.paint` for frame after frame: while the window holds still, it recolours only what changed.

    What is not `known` is blank. The colours are its own, so copy them before changing them.
    """

    def __init__(self, looks: Looks) -> None:
        self._looks = looks
        self._window: object = None
        self._shades: TileIds = np.empty((0, 0), np.uint16)

    def paint(
        self, ids: TileIds, left: int, top: int, known: Mask | None
    ) -> tuple[NDArray[np.int32], Colours]:
        glyphs, shades, rolls = self._looks._shapes(ids, left, top, known, hide=True)
        if (window := (left, top, shades.shape)) != self._window:
            self._colours = self._looks._coloured(shades, rolls)
        elif len(changed := (shades != self._shades).any(axis=0).nonzero()[0]):
            columns = slice(changed[0], changed[-1] + 1)
            self._colours[:, :, columns] = self._looks._coloured(shades[:, columns], rolls[:, :, columns])
        self._window, self._shades = window, shades
        return glyphs, self._colours


class _Choices:
    """A list of options for each tile id."""

    def __init__(self, options: list[list[int]]) -> None:
        counts = np.array([len(own) for own in options])[:, None]
        listed = np.array([option for own in options for option in own], np.int32)
        self._by_byte = listed[np.cumsum(counts, axis=0) - counts + np.arange(256) % counts]

    def pick(self, ids: TileIds, choices: NDArray[np.uint8]) -> NDArray[np.int32]:
        picked: NDArray[np.int32] = self._by_byte.take(ids * np.intp(256) + choices)
        return picked


def _dice(left: int, top: int, height: int, width: int) -> tuple[NDArray[np.uint8], Colours]:
    """What stays with each place: a byte to pick a variant by, and rolls of -1 to 1 for its colours."""
    dice = hash_grid(_COSMETIC, left, top, width, height).view(np.uint8).reshape(height, width, 8)
    # One roll brightens the whole cell, and a weaker one tints each channel.
    rolls = dice[..., 1:2] * np.float32(1.4 / 255) + dice[..., 2:] * np.float32(0.6 / 255) - 1
    return dice[..., 0].astype(np.uint8), np.array([rolls[..., :3], rolls[..., 3:]], np.float32)


_screen_dice = lru_cache(maxsize=2)(_dice)  # a screen shows the same window for many frames


def _dice_for(ids: TileIds, left: int, top: int) -> tuple[NDArray[np.uint8], Colours]:
    left, top, (height, width) = whole("left", left), whole("top", top), ids.shape
    if ids.size > _SCREEN_CELLS:
        return _dice(left, top, height, width)
    x, y = left % _MARGIN, top % _MARGIN
    choices, rolls = _screen_dice(left - x, top - y, height + _MARGIN, width + _MARGIN)
    return choices[y : y + height, x : x + width], rolls[:, y : y + height, x : x + width]
