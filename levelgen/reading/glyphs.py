"""Which tile or entity a coloured glyph stands for."""

from collections import defaultdict

import numpy as np
from numpy.typing import NDArray

from levelgen.level_file import STRANGER
from levelgen.looks import Looks
from levelgen.reading.key import LevelKey
from levelgen.tiles.grids import glyph_legend
from levelgen.xp_layout import CP437, cp437_code

NO_MATCH = -1
_START = ""  # no entity's name
_PLAIN_INK = 255, 255, 255  # what an editor draws in, until a colour is chosen
_LIGHT = 0.45, 1.4  # how slopes and the variety between cells can dim or brighten a tile
_DIMMING_COST = 0.01
_ALIKE = 0.13  # the greatest difference in colour, as a share of the brightness, that is still the same tile


def describe_code(code: int) -> str:
    return f"the glyph {CP437[code]!r} (code {code})" if code < len(CP437) else f"the code {code}"


class GlyphMatcher:
    """In order: the legends; an entity or a tile in its own colours; the first one with the glyph."""

    def __init__(self, key: LevelKey) -> None:
        self._key = key
        self._told = {cp437_code(glyph): name for glyph, name in key.legend.items() if len(glyph) == 1}
        self._told_entities = {
            cp437_code(glyph): name for glyph, name in key.entities.items() if len(glyph) == 1
        }
        self._usual = {
            cp437_code(glyph): name for glyph, name in glyph_legend(key.tiles).items() if glyph in CP437
        }
        self._figures = defaultdict[int, dict[tuple[int, ...], str]](dict)
        for name, (glyph, colour) in key.figures.items():
            self._figures[cp437_code(glyph[:1] or " ")][tuple(colour)] = name
        #: For each code, the tiles that can show it, with their six channels of colour.
        self._faces = defaultdict[int, list[tuple[int, NDArray[np.float32]]]](list)
        looks = Looks(key.tiles, key.autotiles)
        for tile_id, tile in enumerate(key.tiles):
            table = key.autotiles.get(tile.autotile)
            for glyph in dict.fromkeys(tile.glyph + tile.variants + (table.glyphs if table else "")):
                self._faces[cp437_code(glyph)].append((tile_id, np.array([*tile.fg, *tile.bg], np.float32)))
            if table and table.hollow:
                glyphs, fg, bg = looks.picture(np.full((3, 3), tile_id, np.uint16))
                for glyph in chr(glyphs[1, 1]) if table.glyphs else tile.glyph + tile.variants:
                    self._faces[cp437_code(glyph)].append((tile_id, np.append(fg[1, 1], bg[1, 1])))

    def match(
        self, code: int, fg: NDArray[np.uint8], bg: NDArray[np.uint8]
    ) -> tuple[NDArray[np.int32], dict[int, str | None]]:
        """For cells of one code, each one's tile id or NO_MATCH; and for each of the latter, by its index,
        its entity's name, "" for the start, or None if it is nothing known."""
        code = code or ord(" ")
        if code in self._told:
            return np.full(len(fg), self._key.tiles.id_of(self._told[code]), np.int32), {}
        tiles, figures = np.full(len(fg), NO_MATCH, np.int32), self._figures[code]
        if code in self._told_entities or code == ord("@"):
            return tiles, dict.fromkeys(range(len(fg)), self._told_entities.get(code, _START))
        if faces := self._faces[code]:
            tiles[:], alike = _nearest(faces, np.hstack([fg, bg]).astype(np.float32))
            if code in self._usual:
                tiles[~alike] = self._key.tiles.id_of(self._usual[code])
            else:
                tiles[~alike] = NO_MATCH if figures else faces[0][0]
        elif code in self._usual:
            tiles[:] = self._key.tiles.id_of(self._usual[code])
        for colour in {*figures, STRANGER} - {_PLAIN_INK} if code in self._usual else (*figures, STRANGER):
            # That is how our exports draw an entity.
            tiles[(fg == colour).all(axis=1) & ~bg.any(axis=1)] = NO_MATCH
        others = np.flatnonzero(tiles == NO_MATCH).tolist()
        return tiles, {index: self._entity(code, tuple(fg[index].tolist())) for index in others}

    def _entity(self, code: int, colour: tuple[int, ...]) -> str | None:
        figures = self._figures[code]
        if colour == STRANGER and colour not in figures and code < len(CP437):
            return CP437[code]  # its initial is all that the export kept
        return figures.get(colour) or next(iter(figures.values()), None)


def _nearest(
    faces: list[tuple[int, NDArray[np.float32]]], colours: NDArray[np.float32]
) -> tuple[NDArray[np.int32], NDArray[np.bool_]]:
    """The tile whose colours are most like each row, and whether they are truly alike."""
    best, least = np.zeros(len(colours), np.int32), np.full(len(colours), np.inf)
    brightness = (colours**2).sum(axis=1) + 1
    for tile_id, own in faces:
        light = np.clip((colours @ own + 1) / (own @ own + 1), *_LIGHT)
        error = ((colours - light[:, None] * own) ** 2).sum(axis=1) / brightness
        error += _DIMMING_COST * (light - 1) ** 2
        best[error < least] = tile_id
        least = np.minimum(error, least)
    return best, least < _ALIKE**2
