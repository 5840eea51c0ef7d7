"""A level as a vault's drawing and legends."""

from collections.abc import Iterable
from itertools import chain, count
from string import ascii_letters
from typing import Any

import numpy as np

from levelgen.data.drawings import UNTOUCHED, USUAL_TILES
from levelgen.entities import Spawn
from levelgen.level import Level
from levelgen.rooms.vault import MAX_SIDE

_USUAL = {(tile, ""): symbol for symbol, tile in USUAL_TILES.items()}
_FIRST_SPARE = 0x4E00  # a long run of letters that normalising leaves alone


def vault_table(level: Level, spawns: Iterable[Spawn]) -> dict[str, Any]:
    """As a file in vaults/ would give it. Air is left as it is, and cut from the edges."""
    if level.depth > 1:
        raise ValueError(f"a vault is flat, but this level has {level.depth} layers")
    drawn = ~level.having("air", 0)
    rows, columns = np.nonzero(drawn)
    if not len(rows):
        raise ValueError("nothing is drawn")
    if max(np.ptp(rows), np.ptp(columns)) >= MAX_SIDE:
        raise ValueError(f"the drawing is too large; a vault is at most {MAX_SIDE} cells a side")
    standing = {(spawn.x, spawn.y): spawn.name for spawn in spawns}
    for (x, y), name in standing.items():
        if not drawn[y, x]:
            raise ValueError(f"{name!r:.80} at {x},{y} stands on nothing")
    symbols, spare = dict(_USUAL), chain(ascii_letters, map(chr, count(_FIRST_SPARE)))

    def symbol(x: int, y: int) -> str:
        if not drawn[y, x]:
            return UNTOUCHED
        cell = level.tile_at(x, y, 0).name, standing.get((x, y), "")
        return symbols.get(cell) or symbols.setdefault(cell, next(spare))

    across, down = range(columns.min(), columns.max() + 1), range(rows.min(), rows.max() + 1)
    return {
        "drawing": "\n".join("".join(symbol(x, y) for x in across) for y in down),
        "tiles": {mark: cell[0] for cell, mark in symbols.items() if cell not in _USUAL},
        "entities": {mark: entity for (_, entity), mark in symbols.items() if entity},
    }
