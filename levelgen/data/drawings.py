"""Drawings in text, as vaults and samples have them."""

from collections.abc import Collection, Mapping

import numpy as np
from numpy.typing import NDArray

Symbols = NDArray[np.str_]
UNTOUCHED = "?"
USUAL_TILES = {"#": "wall", ".": "floor", "+": "door"}


def rows_of(drawing: str) -> list[str]:
    """The drawing, without its indentation or the blank lines round it."""
    return [row.strip() for row in drawing.strip().splitlines()]


def symbols_of(drawing: str) -> Symbols:
    """The drawing as an array [y, x]."""
    return np.array([list(row) for row in rows_of(drawing)])


def legend_of(tiles: Mapping[str, str], on_floor: Collection[str]) -> dict[str, str]:
    """The tile for every symbol. Those of `on_floor` have the tile of "." unless they are in `tiles`."""
    named = {**USUAL_TILES, **tiles}
    return dict.fromkeys(on_floor, named["."]) | named


def drawing_flaws(drawing: str, known: Collection[str], limit: int) -> list[str]:
    """What keeps `drawing` from being a rectangle of `known` symbols, at most `limit` a side."""
    rows = rows_of(drawing)
    if not rows:
        return ["the drawing is empty"]
    if max(len(rows), *map(len, rows)) > limit:
        return [f"the drawing is too large; the limit is {limit} symbols a side"]
    widths = [len(row) for row in rows]
    usual, met, flaws = max(widths, key=widths.count), set(known), []
    for number, row in enumerate(rows, 1):
        if len(row) != usual:
            flaws.append(f"the drawing is ragged: row {number} has {len(row)} symbols, not {usual}")
        for symbol in dict.fromkeys(row):
            if symbol not in met:
                met.add(symbol)
                flaws.append(f"row {number} has the undefined symbol {symbol!r}: add it to tiles or entities")
    return flaws


def legend_flaws(symbols: Collection[str], names: Mapping[str, str]) -> list[str]:
    """Symbols that cannot stand in a drawing, and those of `names` that name nothing."""
    flaws = [
        f"a symbol is one character, and not {UNTOUCHED!r}, but the legend has {symbol!r:.40}"
        for symbol in symbols
        if len(symbol) != 1 or symbol == UNTOUCHED
    ]
    return flaws + [f"the symbol {symbol!r} has no name" for symbol, name in names.items() if not name]
