"""The one key that a new player most likely wants now."""

from riverdelve.autoplay.ailments import is_dying, steps_hurt
from riverdelve.autoplay.errands import Errand, close_with_foe, rest
from riverdelve.autoplay.interrupts import why_not_go_on
from riverdelve.autoplay.known_paths import KnownMap
from riverdelve.rules.actions.abilities import ability_named, why_not_ready
from riverdelve.rules.aiming import gap
from riverdelve.rules.casting import party
from riverdelve.rules.combat import aim_of
from riverdelve.rules.components.items import Item
from riverdelve.rules.conditions import holds
from riverdelve.rules.data.effect import Effect
from riverdelve.rules.effects.health import Heal
from riverdelve.rules.effects.senses import Oil
from riverdelve.rules.flames import why_not_light
from riverdelve.rules.forecast import foresee_fight
from riverdelve.rules.game import Game, Refusal
from riverdelve.rules.growth import talents_on_offer
from riverdelve.rules.modes.adventure.quest import RIVER
from riverdelve.rules.stepping import step_loudness
from riverdelve.rules.world.entity import Actor

_LOW_OIL = 60
_SEASONED_LEVEL = 4

Hint = tuple[str, str]  # a command, and what it would do


def next_hint(game: Game) -> Hint | None:
    """Only what would work now. After the first few levels, only what is easy to miss."""
    player, foes = game.player, game.view.foes
    health, novice = player.health, game.growth.level < _SEASONED_LEVEL
    hunters = [foe for foe in foes if foe.mind.state == "hunting"]
    in_danger = (hunters and 3 * health.now < health.full) or is_dying(game)
    if in_danger and _carries(game, Heal):
        return "inventory", "heal"
    if hunters:
        if 3 * sum(foresee_fight(game, foe).health_lost for foe in hunters) > 2 * health.now:
            # The fight would take most of what health is left.
            return _way_out(game, hunters) or (("look", "size it up") if novice else None)
        if not novice:
            return None
        return (
            ("fight", "fight")
            if 4 * health.now > health.full and _works(close_with_foe(game, hunters))
            else None
        )
    if steps_hurt(game):
        return ("rest", "stand still") if _works(rest(game)) else None
    if talents_on_offer(game):
        return "talents", "learn a talent"
    if game.stage.tile(*player.cell).stairs_down:
        return "descend", "go on"
    if game.lantern.oil < _LOW_OIL and _carries(game, Oil):
        return "inventory", "add oil"
    gear = (game.book.blueprints[name][Item].gear for name in player.pack.items)
    if any(piece and piece.slot not in player.pack.equipped for piece in gear):
        return "inventory", "equip"
    if game.stage.info.key == RIVER and not foes:
        return "descend", "travel"
    return None if not novice else _lesson_in_sneaking(game) if foes else _lesson_in_calm(game)


def _way_out(game: Game, hunters: list[Actor]) -> Hint | None:
    """The next thing to do, to break off a chase."""
    player, view = game.player, game.view
    if player.mods.rooted:
        return None
    if player.has_flame and not view.daylight and all(aim_of(game, foe) >= 1 for foe in hunters):
        return "lantern", "go dark"
    beside = [foe for foe in hunters if view.within_reach(player.cell, foe.cell)]
    steps = view.free_steps(player.cell, "walk")
    if any(all(gap(step, foe.cell) > 1 for foe in beside) for step in steps):
        return ("sprint", "sprint away") if can_use(game, "sprint") else None
    can_duck = can_use(game, "duck_past") and any("push" not in foe.immune for foe in beside)
    return ("duck", "duck past") if can_duck else None


def can_use(game: Game, name: str) -> bool:
    """Whether the player has this ability, it is ready, and they meet its condition."""
    player = game.player
    if not (ability := ability_named(player, name)) or why_not_ready(player, ability):
        return False
    return holds(ability.condition, game.view, party(player), party(player))


def _lesson_in_sneaking(game: Game) -> Hint | None:
    player = game.player
    if player.has_flame and not game.view.daylight:
        return "lantern", "go dark"
    if any(foe.mind.state in ("suspicious", "searching") for foe in game.view.foes):
        return (
            ("hide", "hide")
            if ability_named(player, "hide") and not player.mods.unseen and not game.view.player_lit
            else None
        )
    if (
        ability_named(player, "creep")
        and not player.mods.light_step
        and step_loudness(game, player, player.cell) > 1
    ):
        return "creep", "creep"
    return "look", "size it up"


def _lesson_in_calm(game: Game) -> Hint | None:
    player = game.player
    if why_not_go_on(game):
        return None
    if 3 * player.health.now < 2 * player.health.full:
        if _works(rest(game)):
            return "rest", "rest"
        if not player.has_flame and not why_not_light(game, player):
            return "lantern", "relight, and heal"
    known = KnownMap(game, 256)
    return ("explore", "explore") if known.way_to(known.frontier() | known.having("stairs_down")) else None


def _works(errand: Errand) -> bool:
    try:
        return next(errand, None) is not None
    except Refusal:
        return False


def _carries(game: Game, kind: type[Effect]) -> bool:
    uses = (game.book.blueprints[name][Item].use for name in game.player.pack.items)
    return any(
        isinstance(effect, kind) and not effect.harm(game.book) for effects in uses for effect in effects
    )
