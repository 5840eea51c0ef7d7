"""Which sprite stands for each tile and entity: from the built-in drawings, or from the mods' sheets."""

from collections.abc import Hashable, Mapping
from functools import lru_cache
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from levelgen.autotile import BLOB_CODES, blob_cases
from levelgen.fonts import resized
from levelgen.geometry import Mask, Rect
from levelgen.jit import bare_kernel
from levelgen.level import TileIds
from levelgen.looks import NO_SPRITE, Looks
from levelgen.paths.steps import DX, DY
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
        tables, indexes = self._tables_for(looks), ids.astype(np.intp)
        reached = tables.reached.take(indexes)
        if known is not None:  # as for glyphs, no join gives away what has not been seen
            np.putmask(reached, ~known, tables.masses)
        around = np.full((area.height + 2, area.width + 2), tables.masses, np.uint64)
        around[1:-1, 1:-1] = reached
        places = np.empty(ids.shape, np.intp)
        choices = looks.choices(ids, area.x, area.y)
        _find_places(places, indexes, around, choices, tables.own, tables.variants, tables.codes.shape[1])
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


@bare_kernel
def _find_places(
    places: NDArray[np.intp],
    ids: NDArray[np.intp],
    around: NDArray[np.uint64],
    choices: NDArray[np.uint8],
    own: NDArray[np.uint64],
    variants: NDArray[np.int64],
    most_variants: int,
) -> None:
    """Where each cell's sprite is in `codes`. `around` has the joins that reach it, and a border."""
    for y in range(ids.shape[0]):
        for x in range(ids.shape[1]):
            tile, code = ids[y, x], 0
            for bit in range(8):
                beside = around[np.uint64(y + 1 + DY[bit]), np.uint64(x + 1 + DX[bit])]
                code |= (beside & own[tile] != 0) << bit
            variant = np.uint32(choices[y, x]) % np.uint32(variants[tile])
            places[y, x] = (tile * most_variants + variant) * _CASE_COUNT + _CASES[code if own[tile] else 255]


class _TileTables:
    """The drawings, by the ids of one set of tiles."""

    def __init__(self, drawings: Drawings, tiles: TileRegistry) -> None:
        own = [drawings.tiles.get(tile.name, Drawing()) for tile in tiles]
        self.variants = np.array([len(drawing.variants) or 1 for drawing in own])
        self.codes = np.zeros((len(own), self.variants.max(), len(BLOB_CODES)), np.int32)
        self.codes[[tile.name in drawings.tiles for tile in tiles]] = _UNMADE
        # Each join is a bit, so that one pass serves them all: a tile's own, and those that reach it.
        bits = {name: 1 << index for index, name in enumerate(drawings.joins)}
        joins = drawings.joins.items()
        self.own = np.array([bits.get(drawing.join, 0) for drawing in own], np.uint64)
        reaching = [sum(bits[name] for name, join in joins if join.reaches(tile)) for tile in tiles]
        self.reached = self.own | np.array(reaching, np.uint64)
        self.masses = sum(bits[name] for name, join in joins if join.mass)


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
