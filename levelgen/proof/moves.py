"""Spelling deeds out as single moves, which a bot can play."""

from collections.abc import Iterable
from itertools import product
from typing import NamedTuple

import numpy as np

from levelgen.geometry import DIRECTIONS, Cell
from levelgen.movement import distances, exits, path_from
from levelgen.proof.board import Puzzle, is_deep
from levelgen.proof.rules import Ploy, Verb

_SWIM_COST = 8


class PlayerMove(NamedTuple):
    """One action. `x, y` is the cell walked to, bumped, shut or thrown at, and otherwise the player's own.

    "light" and "douse" do nothing if the lantern is that way already. A "bump" is needless, and must be
    skipped, if its cell has become walkable: a secret door may be noticed sooner.
    """

    do: Verb
    x: int
    y: int
    item: str = ""


def spell_out(board: Puzzle, deeds: Iterable[Ploy]) -> list[PlayerMove]:
    """The moves for some deeds, from the start, with the walks between them."""
    moves, here, shut = list[PlayerMove](), board.start, set(board.doors)
    costs = np.array([_SWIM_COST if is_deep(tile) else tile.move_cost for tile in board.tiles]).take(
        board.ids
    )
    # No diagonal step goes into a door, out of one or past its corner, since it may be shut.
    allowed = np.full(costs.shape, 0xFF, np.uint8)
    for (x, y), (bit, (dx, dy)) in product(shut, list(enumerate(DIRECTIONS))[4:]):
        for near in (x, y), (x - dx, y), (x, y - dy), (x - dx, y - dy):
            if board.bounds.contains(*near):
                allowed[near[::-1]] &= 0xFF ^ 1 << bit

    def walk(cell: Cell) -> Cell:
        if cell in shut:
            shut.remove(cell)
            moves.append(PlayerMove("bump", *cell, board.tile(cell).key))
        moves.append(PlayerMove("walk", *cell))
        return cell

    for deed in deeds:
        if deed.stand and deed.stand != here:
            ways = exits(board.node_at == board.node(here), board.heights) & allowed
            for cell in path_from(ways, distances(ways, [deed.stand], costs), *here, costs):
                here = walk(cell)
        if deed.lantern is not None:
            moves.append(PlayerMove("light" if deed.lantern else "douse", *here))
        if deed.verb == "walk" and deed.target:
            here = walk(deed.target)
        else:
            moves.append(PlayerMove(deed.verb, *(deed.target or here), deed.item))
    return moves
