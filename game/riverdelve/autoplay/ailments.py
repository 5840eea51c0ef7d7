"""The harm that the player's own statuses, talents and gear do as turns pass."""

from collections.abc import Iterable

from riverdelve.rules.actions import Action, Move, Wait
from riverdelve.rules.actions.melee import foe_in_reach
from riverdelve.rules.casting import party
from riverdelve.rules.conditions import holds
from riverdelve.rules.data.effect import Effect
from riverdelve.rules.data.perk import Status
from riverdelve.rules.effects.health import Damage
from riverdelve.rules.game import Game
from riverdelve.rules.statuses import harm_to_come

#: What drains health without end, as cursed gear does, is deadly once this many turns of it would kill.
_TURNS_TO_ACT = 5


def _damage_in(game: Game, effects: Iterable[Effect]) -> int:
    """That effects of the player's own would do them now, with the worst luck."""
    player = game.player
    return sum(
        (effect.amount if isinstance(effect, Damage) else _damage_in(game, effect.parts()))
        for effect in effects
        if effect.target != "other"
        and effect.who in ("any", "allies")
        and effect.immunity() not in player.immune
        and holds(effect.condition, game.view, party(player), party(player))
    )


def toll(game: Game, action: Action) -> int:
    """The health that a step or a wait would itself cost, as a step does while bleeding."""
    player = game.player
    trigger = "on_move" if isinstance(action, Move) else "on_wait" if isinstance(action, Wait) else ""
    if trigger not in player.triggers:
        return 0
    if isinstance(action, Move) and foe_in_reach(game, player, (action.dx, action.dy)):
        return 0
    return sum(_damage_in(game, getattr(perk, trigger)) for _, perk in player.perks)


def steps_hurt(game: Game) -> bool:
    """Whether a step in any direction would have a toll."""
    return any(_damage_in(game, perk.on_move) for _, perk in game.player.perks)


def is_dying(game: Game) -> bool:
    """Whether what ails the player will kill them, if they only let turns pass."""
    player = game.player
    drain = sum(_damage_in(game, perk.on_turn) for _, perk in player.perks if not isinstance(perk, Status))
    return harm_to_come(game, player) + _TURNS_TO_ACT * drain >= player.health.now
