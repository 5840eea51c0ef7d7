"""Gaining and losing statuses."""

from riverdelve.rules.casting import Cast, cause_of, party, run
from riverdelve.rules.data.effect import Effect
from riverdelve.rules.data.perk import Status
from riverdelve.rules.events import StatusEnded, StatusGained
from riverdelve.rules.game import Game
from riverdelve.rules.world.entity import Actor
from riverdelve.rules.world.perks import gather_perks

_LONGEST = 10**6


def add_status(game: Game, actor: Actor, name: str, turns: int) -> None:
    """With 0 turns, it lasts until it is cured."""
    status, left = game.book.statuses[name], actor.statuses.get(name)
    if name in actor.immune:
        return
    if left is None:
        actor.statuses[name] = turns
        gather_perks(game.book, actor)
        game.emit(StatusGained(actor, status))
        _run_own(game, actor, status, status.on_start)
    elif status.stacking == "toggle":
        end_status(game, actor, name)
    elif status.stacking == "replace":
        actor.statuses[name] = turns
    else:
        longer = max(left, turns) if status.stacking == "longest" else min(left + turns, _LONGEST)
        actor.statuses[name] = longer if left and turns else 0


def end_status(game: Game, actor: Actor, name: str) -> None:
    if actor.statuses.pop(name, None) is not None:
        status = game.book.statuses[name]
        gather_perks(game.book, actor)
        game.emit(StatusEnded(actor, status))
        _run_own(game, actor, status, status.on_end)


def _run_own(game: Game, actor: Actor, status: Status, effects: list[Effect]) -> None:
    if effects and actor.health.now > 0:
        run(effects, Cast(game, party(actor), party(actor), cause_of(status)))


def harm_to_come(game: Game, actor: Actor) -> int:
    """The most health that its statuses will cost it before they end."""
    book = game.book
    return sum(
        effect.wound(book) * times
        for name, turns in actor.statuses.items()
        for effects, times in (
            (book.statuses[name].on_turn, turns or _LONGEST),
            (book.statuses[name].on_end, 1),
        )
        for effect in effects
        if not effect.radius or effect.who in ("any", "allies")
    )
