"""The player's bumps, steps and throws, under the rules of locks in docs/machines.md."""

from itertools import islice

from levelgen.fov.outlines import line_points
from levelgen.geometry import Cell
from levelgen.proof.board import is_clear, is_passable
from riverdelve.rules.aiming import gap, throw_range
from riverdelve.rules.carrying import items_at, pick_up, put_in, take_out
from riverdelve.rules.casting import trigger_tile
from riverdelve.rules.data.values import a, spoken
from riverdelve.rules.events import Took
from riverdelve.rules.game import Game, Refusal
from riverdelve.rules.signals import happen
from riverdelve.rules.world.stage import Stage


def holds(game: Game, name: str) -> bool:
    return name in game.stage.lockwork.ring or name in game.player.pack.items


def ledge_in_way(stage: Stage, start: Cell, end: Cell) -> str:
    """Why a step between two cells breaks the rule of `elevation`; empty if it does not."""
    here, there = stage.tile(*start), stage.tile(*end)
    if there.elevation - here.elevation > 1:
        return f"The {spoken(there.name)} is too high to climb."
    if (here.elevation or there.elevation) and start[0] != end[0] and start[1] != end[1]:
        return f"The {spoken((here if here.elevation else there).name)} can only be crossed straight on."
    return ""


def meet(game: Game, cell: Cell) -> bool:
    """Before the player steps towards a cell. True if working its tile took the turn in place of a step."""
    stage, (x, y) = game.stage, game.player.cell
    if gap((x, y), cell) != 1 or not stage.bounds.contains(*cell) or cell in stage.entities.actor_at:
        return False
    tile = stage.tile(*cell)
    if tile.walkable and (reason := ledge_in_way(stage, (x, y), cell)):
        raise Refusal(reason)
    if is_passable(tile) or not (tile.gives or tile.set_off_by == "bump"):
        return False
    if (
        x != cell[0]
        and y != cell[1]
        and not any(is_clear(stage.tile(*at)) for at in ((x, cell[1]), (cell[0], y)))
    ):
        if tile.secret:
            raise Refusal("The gap is too narrow.")
        raise Refusal(f"You cannot reach the {spoken(tile.name)} from here.")
    return _work(game, cell)


def _work(game: Game, cell: Cell) -> bool:
    tile, player, kinds = game.stage.tile(*cell), game.player, game.book.blueprints
    if tile.key and not holds(game, tile.key):
        if trigger_tile(game, cell, "on_bump", player):
            return True
        raise Refusal(f"The {spoken(tile.name)} needs {a(kinds[tile.key].title)}.")
    gift = tile.gives if not holds(game, tile.gives) else ""
    if not gift and tile.set_off_by != "bump":
        game.say(f"You have {a(kinds[tile.gives].title)} already.")
    if tile.spends:
        _spend(game, tile.key)
    stage = game.stage
    happen(game, cell, "bump")
    if gift:
        put_in(game, player, gift)  # even into a full pack, since the proof counts on it
        game.emit(Took(player, kinds[gift], 1))
    if game.stage is stage:
        trigger_tile(game, cell, "on_bump", player, tile.name)
    return True


def _spend(game: Game, key: str) -> None:
    ring = game.stage.lockwork.ring
    if key not in ring:
        take_out(game, game.player, key)
    elif left := ring.pop(key) - 1:
        ring[key] = left


def tread(game: Game, start: Cell, cell: Cell) -> None:
    """After the player has stepped, flown or been pushed from one cell to another."""
    stage, lockwork = game.stage, game.stage.lockwork
    is_walk = (
        gap(start, cell) == 1 and is_passable(stage.tile(*cell)) and not ledge_in_way(stage, start, cell)
    )
    if is_walk and lockwork.foothold == start:
        lockwork.foothold = cell
    for item in items_at(game, cell):
        if item.kind.name in game.book.keys:
            pick_up(game, game.player, item)
    for at, trigger in (start, "leave"), (cell, "enter"):
        if game.stage is stage and start != cell:
            happen(game, at, trigger)


def struck_part(game: Game, aim: Cell, path: list[Cell]) -> Cell | None:
    """The tile that waits for a throw or for fire, if the player's missile lands on it or strikes it."""
    stage, start = game.stage, game.player.cell
    end = path[-1] if path else start
    if not stage.lockwork.active or (path and end in stage.entities.actor_at):
        return None
    beyond = [aim, *islice(line_points(*start, *aim), len(path) + 1, len(path) + 2)]
    walls = [
        cell
        for cell in beyond * (len(path) < throw_range(game.player))
        if gap(end, cell) == 1 and stage.bounds.contains(*cell) and stage.tile(*cell).solid
    ]
    return next(
        (cell for cell in (*walls[:1], *path[-1:]) if stage.tile(*cell).trigger in ("throw", "burn")), None
    )
