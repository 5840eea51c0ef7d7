"""Finding solid rock for a machine, a short tunnel away from the level."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from levelgen.data.drawings import Symbols
from levelgen.geometry import Cell, Mask
from levelgen.level import Level
from levelgen.machines.machine import ENTRANCE
from levelgen.masks import inside, sums_of, window_sums
from levelgen.seeds import Rng

_LONGEST_TUNNEL = 9
_NO_TUNNEL = 99


class Berth(NamedTuple):
    """A drawing, turned to suit its place, with its top left corner and the cells dug to reach it."""

    symbols: Symbols
    x: int
    y: int
    tunnel: list[Cell]


def find_site(rows: list[str], rock: Mask, ground: Mask, rng: Rng) -> Berth | None:
    """A place that is all `rock`, from whose entrance a straight tunnel leads to `ground`."""
    symbols = np.array([list(row) for row in rows])
    while ENTRANCE not in symbols[0]:
        symbols = np.rot90(symbols)
    if rng.chance(0.5):
        symbols = symbols[:, ::-1]
    (height, width), door = symbols.shape, symbols[0].tolist().index(ENTRANCE)
    places = np.arange(rock.size).reshape(rock.shape)
    # The entrance stays at the top, and the level is turned round it.
    for turns in rng.shuffled(range(4)):
        solid = np.rot90(rock, turns)
        if solid.shape[0] < height or solid.shape[1] < width:
            continue
        fits = sums_of(window_sums(~solid), width, height) == 0
        if not fits.any():
            continue
        lengths = _tunnels(solid, np.rot90(ground, turns))[: fits.shape[0], door : door + fits.shape[1]]
        lengths = np.where(fits, lengths, _NO_TUNNEL)
        if (shortest := lengths.min()) == _NO_TUNNEL:
            continue
        y, x = rng.choice(np.argwhere(lengths <= shortest + 1).tolist())
        turned = np.rot90(places, turns)
        top, left = divmod(int(turned[y : y + height, x : x + width].min()), rock.shape[1])
        dug = turned[y - int(lengths[y, x]) : y, x + door].tolist()
        return Berth(np.rot90(symbols, -turns), left, top, [divmod(at, rock.shape[1])[::-1] for at in dug])
    return None


def annexed(level: Level, cells: int) -> Level:
    """A copy with more wall to the east and south, so that every place keeps its coordinates."""
    wider = Level(level.width + cells, level.height + cells, level.depth, tiles=level.tiles, fill="wall")
    wider.ids[:, : level.height, : level.width] = level.ids
    wider.occupied = set(level.occupied)
    return wider


def _tunnels(rock: Mask, ground: Mask) -> NDArray[np.int8]:
    """How many cells must be dug above each cell to come to ground, with rock on both sides all the way."""
    thick = rock & inside(rock.shape)
    thick[:, 1:-1] &= rock[:, :-2] & rock[:, 2:]
    lengths, arrives = np.full(rock.shape, _NO_TUNNEL, np.int8), ground
    for length in range(_LONGEST_TUNNEL + 1):
        below = np.zeros(rock.shape, np.bool_)
        below[1:] = arrives[:-1]
        lengths[below] = length
        arrives = below & thick
    return lengths
