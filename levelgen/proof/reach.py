"""What can be stepped to, touched and thrown at from each node, and which nodes bear on one another."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from levelgen.geometry import DIRECTIONS, Cell
from levelgen.movement import exits
from levelgen.proof.board import NO_NODE, Puzzle, around, is_clear, is_deep

THROW_RANGE = 6
_DISTANCES = (3, 4, 2, 5, 6, 1)  # in order of choice: near, but out of a fire's splash


class Approach(NamedTuple):
    """A way to get at `target`, in the node `node`, from the cell `stand`."""

    node: int
    stand: Cell
    target: Cell
    #: Spots in the way. A diagonal step needs one of them to be clear, and a throw needs all.
    past: tuple[int, ...] = ()


class Access:
    """`steps` and `throws` are listed by the node that they start from."""

    def __init__(self, board: Puzzle) -> None:
        self._board = board
        self._clear = np.array([is_clear(tile) for tile in board.tiles]).take(board.ids)
        self._ways = exits(self._clear | (board.node_at != NO_NODE), board.heights)
        self.steps: dict[int, list[Approach]] = defaultdict(list)
        self.throws: dict[int, list[Approach]] = defaultdict(list)
        self._add_steps()
        for spot, cells in enumerate(board.spots):
            if cells[0] in board.live and board.events(cells[0]) & {"throw", "burn"}:
                self._add_throws(spot, cells[0])

    def _add_steps(self) -> None:
        board, known = self._board, set[tuple[object, ...]]()
        cells = [cell for spot in board.spots for cell in spot] + self._touching_corners()
        for bit, (dx, dy) in enumerate(DIRECTIONS):
            for cell in cells:
                near = cell[0] + dx, cell[1] + dy
                if not self._ways.item(cell[1], cell[0]) >> bit & 1:
                    continue
                here, there = board.node(cell), board.node(near)
                if there in (here, NO_NODE) or (past := self._corners(cell, near) if bit > 3 else ()) is None:
                    continue
                for node, step in (
                    (here, Approach(there, cell, near, past)),
                    (there, Approach(here, near, cell, past)),
                ):
                    kind = node, step.node, is_deep(board.tile(step.stand))
                    if (*kind, ()) not in known and (*kind, past) not in known:
                        known.add((*kind, past))
                        self.steps[node].append(step)

    def _touching_corners(self) -> list[Cell]:
        """Cells of zones that another zone touches diagonally, as across a chasm."""
        zones = np.where(self._board.node_at >= len(self._board.spots), self._board.node_at + 1, 0)
        cells = []
        for upper, lower, shift in ((zones[:-1, :-1], zones[1:, 1:], 0), (zones[:-1, 1:], zones[1:, :-1], 1)):
            meeting = (upper != lower) & (upper > 0) & (lower > 0)
            cells += [(x + shift, y) for y, x in np.argwhere(meeting).tolist()]
        return cells

    def _corners(self, cell: Cell, near: Cell) -> tuple[int, ...] | None:
        """The spots that a diagonal step depends on; None if it can never be taken."""
        spots = []
        for corner in (cell[0], near[1]), (near[0], cell[1]):
            if corner in self._board.live:
                spots.append(self._board.node(corner))
            elif self._clear[corner[1], corner[0]]:
                return ()
        return tuple(spots) or None

    def _add_throws(self, spot: int, target: Cell) -> None:
        options = sorted(
            (_DISTANCES.index(distance), bit, approach)
            for bit, direction in enumerate(DIRECTIONS)
            for distance, approach in self._line(spot, target, direction)
        )
        known = set()
        for _, _, approach in options:
            node = self._board.node(approach.stand)
            if (node, ()) not in known and (node, approach.past) not in known:
                known.add((node, approach.past))
                self.throws[node].append(approach)

    def _line(self, spot: int, target: Cell, direction: Cell) -> Iterator[tuple[int, Approach]]:
        board, cell, past = self._board, target, list[int]()
        for distance in range(1, THROW_RANGE + 1):
            last, cell = cell, (cell[0] + direction[0], cell[1] + direction[1])
            if not board.bounds.contains(*cell) or (all(direction) and self._corners(last, cell) != ()):
                return
            if board.node(cell) != NO_NODE:
                yield distance, Approach(spot, cell, target, tuple(past))
            if cell in board.live:
                past.append(board.node(cell))
            elif not self._clear[cell[1], cell[0]] or (board.tile(cell).door and board.tile(cell).opaque):
                return

    def wings(self, hub: int, goals: set[int]) -> list[set[int]]:
        """The nodes, in sets that meet only in the zone `hub`. The first set holds the goals.

        Nothing done in one wing changes another, so their states need not be multiplied together.
        """
        board, ties = self._board, defaultdict[object, set[object]](set)

        def tie(first: object, *others: object) -> None:
            members = [member for member in (first, *others) if member not in (hub, NO_NODE)]
            for member in members:
                ties[members[0]].add(member)
                ties[member].add(members[0])

        tie("goal", *goals)
        for table in self.steps, self.throws:
            for node, approaches in table.items():
                for approach in approaches:
                    tie(node, approach.node, *approach.past)
        for spot, (cell, *_) in enumerate(board.spots):
            items = [name for tile in board.forms(cell) for name in board.uses(tile)]
            tie(spot, *(("item", name) for name in (*items, *board.loot.get(cell, ()))))
            tie(spot, *(board.node(target) for target in board.wires.get(cell, ()) if target in board.live))
        for eye in board.eyes:
            tie(board.node(eye), *map(board.node, around(eye)))
        if hub == NO_NODE:
            return [set(range(board.size))]
        wings = []
        for first in list(ties):
            if first in ties:
                members = [first]
                for member in members:
                    members += ties.pop(member, ())
                wings.append({member for member in members if isinstance(member, int)} | {hub})
        return wings
