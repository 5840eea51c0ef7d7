"""Which sprite stands for each tile and entity: from the built-in drawings, or from the mods' sheets."""

from collections.abc import Hashable, Mapping
from functools import lru_cache
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from levelgen.autotile import BLOB_CODES, UNJOINED, Joins, blob_cases
from levelgen.fonts import resized
from levelgen.geometry import Mask, Rect
from levelgen.jit import portable_kernel
from levelgen.level import TileIds
from levelgen.looks import NO_SPRITE, Looks
from levelgen.sprite_sheets import SpriteSheet
from levelgen.tiles import TileRegistry
from riverdelve.content.drawings import SIDE, Drawing, Drawings
from riverdelve.insets import Atlas
from riverdelve.rules.data.blueprint import Blueprint

SpriteCodes = NDArray[np.int32]

_UNMADE = -1
_CASES, _CASE_COUNT = blob_cases(np.arange(256)), len(BLOB_CODES)


class Sprites(Hashable, Protocol):
    """Each method gives codes in `atlas`, and 0 for what has no sprite."""

    atlas: Atlas

    def ground(self, looks: Looks, ids: TileIds, area: Rect, known: Mask | None) -> SpriteCodes: ...

    def figure(self, kind: Blueprint) -> int: ...

    def badge(self, name: str) -> int: ...


class DrawnSprites:
    """The built-in look. Each sprite is composed when it is first seen."""

    def __init__(self, drawings: Drawings) -> None:
        self.atlas, self._drawings = Atlas((SIDE, SIDE)), drawings
        self._made: dict[tuple[object, ...], int] = {}
        self._tables_for = lru_cache(maxsize=4)(lambda looks: _TileTables(drawings, looks.tiles))

    def ground(self, looks: Looks, ids: TileIds, area: Rect, known: Mask | None) -> SpriteCodes:
        tables, places = self._tables_for(looks), np.empty(ids.shape, np.intp)
        # As for glyphs, no join gives away what has not been seen.
        joins = tables.joins.codes(ids, np.ones(ids.shape, np.bool_) if known is None else known)
        choices = looks.choices(ids, area.x, area.y)
        _find_places(places, ids, joins, choices, tables.variants, tables.codes.shape[1])
        found: SpriteCodes = tables.codes.take(places)
        if found.min(initial=0) != _UNMADE:
            return found
        for place in set(places[found == _UNMADE].tolist()):
            tile, variant, case = map(int, np.unravel_index(place, tables.codes.shape))
            key = name, *_ = looks.tiles[tile].name, variant, case
            if key not in self._made:
                inks = self._drawings.ground(self._drawings.tiles[name], variant, BLOB_CODES[case])
                self._made[key] = self.atlas.add(inks)
            tables.codes.flat[place] = self._made[key]
        return tables.codes.take(places, out=found)

    def figure(self, kind: Blueprint) -> int:
        return self._cut_out("entity", kind.name, self._drawings.entities)

    def badge(self, name: str) -> int:
        return self._cut_out("badge", name, self._drawings.badges)

    def _cut_out(self, noun: str, name: str, drawings: Mapping[str, Drawing]) -> int:
        if (noun, name) not in self._made and name in drawings:
            self._made[noun, name] = self.atlas.add(self._drawings.figure(drawings[name]))
        return self._made.get((noun, name), 0)


@portable_kernel
def _find_places(
    places: NDArray[np.intp],
    ids: TileIds,
    joins: NDArray[np.int16],
    choices: NDArray[np.uint8],
    variants: NDArray[np.int64],
    most_variants: int,
) -> None:
    """Where each cell's sprite is in `codes`. One with no join is drawn as if joined on every side."""
    for y in range(ids.shape[0]):
        for x in range(ids.shape[1]):
            tile = ids[y, x]
            variant = np.uint32(choices[y, x]) % np.uint32(variants[tile])
            places[y, x] = (tile * most_variants + variant) * _CASE_COUNT + _CASES[joins[y, x] & 255]


class _TileTables:
    """The drawings, by the ids of one set of tiles."""

    def __init__(self, drawings: Drawings, tiles: TileRegistry) -> None:
        own = [drawings.tiles.get(tile.name, Drawing()) for tile in tiles]
        self.variants = np.array([len(drawing.variants) or 1 for drawing in own])
        self.codes = np.zeros((len(own), self.variants.max(), len(BLOB_CODES)), np.int32)
        self.codes[[tile.name in drawings.tiles for tile in tiles]] = _UNMADE
        numbers = {name: index for index, name in enumerate(drawings.joins)}
        joins = np.array([numbers.get(drawing.join, UNJOINED) for drawing in own], np.int64)
        reaches = np.empty((len(numbers), len(own) + 1), np.bool_)
        for number, join in enumerate(drawings.joins.values()):
            reaches[number, :-1] = (joins == number) | [bool(join.reaches(tile)) for tile in tiles]
            reaches[number, -1] = join.mass
        self.joins = Joins(joins, reaches, np.full(len(numbers), 255, np.int64))


class SheetSprites:
    """The mods' sheets. All are drawn at the size of the first."""

    def __init__(self, sheets: Mapping[str, SpriteSheet]) -> None:
        first = next(iter(sheets.values()))
        self.atlas = Atlas((first.width, first.height))
        self._cut = {name: sheet.cut() for name, sheet in sheets.items()}
        self._made: dict[tuple[str, int, int], int] = {}

    def ground(self, looks: Looks, ids: TileIds, area: Rect, known: Mask | None) -> SpriteCodes:
        sprites = looks.sprites(ids, area.x, area.y, known)
        drawn, codes = sprites != NO_SPRITE, np.zeros(ids.shape, np.int32)
        keys, places = np.unique(ids[drawn].astype(np.int64) << 16 | sprites[drawn], return_inverse=True)
        made = [self._code(looks.tiles[key >> 16].sheet, key & 255, key >> 8 & 255) for key in keys.tolist()]
        codes[drawn] = np.array(made, np.int32)[places]
        return codes

    def figure(self, kind: Blueprint) -> int:
        return self._code(kind.sheet, *kind.sprite) if kind.sprite else 0

    def badge(self, name: str) -> int:
        return 0

    def _code(self, sheet: str, column: int, row: int) -> int:
        key, cut = (sheet, column, row), self._cut.get(sheet)
        if key not in self._made and cut is not None and row < cut.shape[0] and column < cut.shape[1]:
            shares = resized(cut[row, column], self.atlas.size) / np.float32(255)
            alpha = shares[..., 3:]
            self._made[key] = self.atlas.add(
                np.dstack([0 * alpha, 1 - alpha, shares[..., :3] * alpha, alpha])
            )
        return self._made.get(key, 0)
