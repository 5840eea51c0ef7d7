"""The rules of locks: every state that one deed of the player's leads to."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from levelgen.geometry import Cell
from levelgen.proof.board import NO_NODE, Puzzle, around, is_clear, is_deep, is_passable
from levelgen.proof.reach import Access, Approach
from levelgen.tiles import Tile

Verb = Literal["walk", "bump", "throw", "shut", "wait", "light", "douse", "waste"]


class Situation(NamedTuple):
    """All that can differ from one moment to another."""

    node: int
    tiles: str  # by spot, the character whose code is its tile's id; text is quick to hash, compare and copy
    pack: tuple[str, ...]  # sorted
    looted: frozenset[int]  # spots
    lit: bool | None  # None where no tile is near enough to care


class Ploy(NamedTuple):
    """What leads from one state to the next. With no `stand`, it is done wherever the player is."""

    verb: Verb
    stand: Cell | None = None
    target: Cell | None = None
    item: str = ""
    lantern: bool | None = None  # what to make of the lantern first
    #: Done with something that the player might have brought along. It can strand, but never counts to win.
    borrowed: bool = False


Outcomes = Iterator[tuple[Ploy, Situation]]


class Rules:
    """For one board."""

    def __init__(self, board: Puzzle, reach: Access) -> None:
        self._board, self._reach = board, reach
        self._code = {tile.name: chr(id_) for id_, tile in enumerate(board.tiles)}
        self._tile = {self._code[tile.name]: tile for tile in board.tiles}
        self._ground = Tile("ground")
        self._passable = {code for code, tile in self._tile.items() if is_passable(tile)}
        self._clear = {code for code, tile in self._tile.items() if is_clear(tile)}
        self._count = len(board.spots)
        self._live = {board.node(cell) for cell in board.live}
        self._doors = {board.node(cell) for cell in board.doors if board.is_spot(board.node(cell))}
        self._loot = {board.node(cell): names for cell, names in board.loot.items()}
        self._wires = {
            # A pool is one spot, and gets a signal as often as each of its cells does.
            board.node(cell): [
                board.node(to) for to in targets if to in board.live and to == board.spots[board.node(to)][0]
            ]
            for cell, targets in board.wires.items()
            if cell in board.live
        }
        #: A count that goes with the time taken, and is the same on any machine.
        self.work = 0
        self._eyes: dict[int, list[int]] = {}
        for eye in board.eyes:
            for node in map(board.node, around(eye)):
                if node != NO_NODE:
                    self._eyes.setdefault(node, []).append(board.node(eye))

    def first(self) -> Situation:
        """The player arrives with a lit lantern and nothing else."""
        board, node = self._board, self._board.node(self._board.start)
        tiles = "".join(self._code[board.tile(cells[0]).name] for cells in board.spots)
        return Situation(node, tiles, (), frozenset(), True if node in self._eyes else None)

    def under(self, state: Situation, node: int) -> Tile:
        """The tile of a spot as it is now. A zone counts as plain ground."""
        return self._tile[state.tiles[node]] if node < self._count else self._ground

    def outcomes(self, state: Situation, wing: set[int]) -> Outcomes:
        """Each deed that can be done within a wing, and what comes of it."""
        here = self.under(state, state.node)
        if (
            state.node in self._live
            and not is_passable(here)
            and (here.chasm or len(self._board.spots[state.node]) > 1)
        ):
            return  # fallen, or caught somewhere in a pool, perhaps far from its edge
        self.work += len(self._reach.steps[state.node]) + len(self._reach.throws[state.node])
        effort = 2 + len(state.tiles) // 500 + (len(state.pack) + len(state.looted)) // 8
        for deed, after in self._deeds(state, here, wing):
            self.work += effort
            for eye in self._eyes.get(after.node, ()):
                if self.under(after, eye).trigger == ("light" if after.lit else "dark"):
                    after = self._set_off(after, eye)
            if after != state:
                yield deed, after

    def _deeds(self, state: Situation, here: Tile, wing: set[int]) -> Outcomes:
        for step in self._reach.steps[state.node]:
            if step.node not in wing:
                continue
            if step.past and not any(state.tiles[spot] in self._clear for spot in step.past):
                continue
            there = self.under(state, step.node)
            if step.node in self._doors:
                opens = not there.key or there.key in state.pack
            else:
                opens = there is self._ground or state.tiles[step.node] in self._passable
            if opens:
                yield from self._walk(state, step, here, there)
            if step.node in self._live:
                yield from self._touch(state, step, there, opens)
        for throw in self._reach.throws[state.node]:
            if throw.node in wing and all(state.tiles[spot] in self._clear for spot in throw.past):
                yield from self._throw(state, throw)
        if here.trigger == "wait":
            yield Ploy("wait"), self._set_off(state, state.node)
        if state.lit is not None and (state.lit or not is_deep(here)):
            yield Ploy("douse" if state.lit else "light"), state._replace(lit=not state.lit)
        for item in self._board.supplies:
            if item in state.pack:
                yield Ploy("waste", item=item), _without(state, item)

    def _walk(self, state: Situation, step: Approach, here: Tile, there: Tile) -> Outcomes:
        if here.elevation or there.elevation:
            is_diagonal = step.stand[0] != step.target[0] and step.stand[1] != step.target[1]
            if is_diagonal or there.elevation - here.elevation > 1:
                return
        node, after = step.node, state
        if here.trigger == "leave":
            after = self._set_off(after, state.node)
        if node in self._live:
            there = self.under(after, node)
            if there.trigger == "enter":
                after = self._set_off(after, node)
            elif there.trodden:
                after = self._changed(after, node, there.trodden)
        if node in self._loot and node not in after.looted:
            pack = tuple(sorted((*after.pack, *self._loot[node])))
            after = after._replace(pack=pack, looted=after.looted | {node})
        choices: list[tuple[bool | None, bool | None]]  # (the lantern before the step, and after)
        if node not in self._eyes:
            choices = [(None, None)]
        elif is_deep(there):
            choices = [(None, False)]
        elif state.lit is not None:
            choices = [(None, state.lit)]
        elif is_deep(here if state.node < self._count else self._board.tile(step.stand)):
            choices = [(False, False)]
        else:
            choices = [(True, True), (False, False)]
        for lantern, lit in choices:
            deed = Ploy("walk", step.stand, step.target, "", lantern)
            yield deed, Situation(node, after.tiles, after.pack, after.looted, lit)

    def _touch(self, state: Situation, step: Approach, there: Tile, is_open: bool) -> Outcomes:
        if there.closes_to:
            shut = self._set_off(state, step.node) if there.trigger == "shut" else state
            yield Ploy("shut", step.stand, step.target), self._changed(shut, step.node, there.closes_to)
        if is_open or not (there.gives or there.set_off_by == "bump"):
            return
        if there.key and there.key not in state.pack:
            return
        after = _without(state, there.key) if there.spends else state
        if there.gives and there.gives not in after.pack:
            after = after._replace(pack=tuple(sorted((*after.pack, there.gives))))
        if there.set_off_by == "bump":
            after = self._set_off(after, step.node)
        yield Ploy("bump", step.stand, step.target, there.key), after

    def _throw(self, state: Situation, throw: Approach) -> Outcomes:
        there, supplies = self.under(state, throw.node), self._board.supplies
        if there.trigger not in ("throw", "burn"):
            return
        item, after = supplies.missile, self._set_off(state, throw.node)
        if there.trigger == "burn":
            item, after = supplies.fire, self._changed(after, throw.node, there.burns_to)
        borrowed = item not in state.pack
        deed = Ploy("throw", throw.stand, throw.target, item, None, borrowed)
        yield deed, after if borrowed else _without(after, item)

    def _set_off(self, state: Situation, spot: int) -> Situation:
        """The tile turns to its `opens_to` and signals. A relay passes a signal on, once in any chain."""
        if spot not in self._live:
            return state
        tiles, senders, sent = state.tiles, [spot], {spot}
        changes: dict[int, str] = {}
        for sender in senders:
            tile = self._tile[changes.get(sender) or tiles[sender]]
            changes[sender] = self._code[tile.opens_to or tile.name]
            self.work += len(targets := self._wires.get(sender, ()))
            for target in targets:
                tile = self._tile[changes.get(target) or tiles[target]]
                if tile.trigger != "signal":
                    changes[target] = self._code[tile.signal_to or tile.name]
                elif target not in sent:
                    senders.append(target)
                    sent.add(target)
        return _with_tiles(state, changes)

    def _changed(self, state: Situation, spot: int, tile: str) -> Situation:
        return _with_tiles(state, {spot: self._code[tile]})


def _with_tiles(state: Situation, changes: dict[int, str]) -> Situation:
    tiles = state.tiles
    for spot, code in changes.items():
        tiles = f"{tiles[:spot]}{code}{tiles[spot + 1 :]}"
    return Situation(state.node, tiles, state.pack, state.looted, state.lit)


def _without(state: Situation, item: str) -> Situation:
    index = state.pack.index(item)
    return state._replace(pack=state.pack[:index] + state.pack[index + 1 :])
