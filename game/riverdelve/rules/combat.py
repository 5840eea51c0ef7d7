"""Blows, wounds and death."""

from levelgen.geometry import DIRECTIONS
from riverdelve.rules.awareness import alert
from riverdelve.rules.carrying import put_down
from riverdelve.rules.casting import blame, trigger
from riverdelve.rules.conditions import refresh_modifiers
from riverdelve.rules.events import Died, Hurt, Struck
from riverdelve.rules.game import Game
from riverdelve.rules.growth import gain_experience
from riverdelve.rules.statuses import end_status
from riverdelve.rules.world.entity import Actor, Entity

SNEAK_MULTIPLIER = 2
#: A monster that sees this far in the dark is at home there, and dazzled by light.
NIGHT_EYES = 5


def sneak_multiplier(attacker: Actor, target: Actor) -> int:
    return max(SNEAK_MULTIPLIER + attacker.mods.sneak, 1) if target.unaware else 1


def aim_of(game: Game, monster: Actor) -> float:
    """Times its attack, for how well it sees the player. Daylight and blindness favour neither side."""
    if monster.mods.blind or game.view.daylight:
        return 1
    suits = game.view.player_lit != (monster.senses.dark_sight >= NIGHT_EYES)
    return game.rules.seeing_blows if suits else game.rules.groping_blows


def melee_power(game: Game, attacker: Actor, target: Actor) -> int:
    """Its attack, as the light helps or hinders it, and more for each of its side by the target."""
    if not attacker.hostile:
        return attacker.attack
    power = round(attacker.attack * aim_of(game, attacker)) if target is game.player else attacker.attack
    if not game.rules.flanking:
        return power
    (x, y), actor_at = target.cell, game.stage.entities.actor_at
    beside = (actor_at.get((x + dx, y + dy)) for dx, dy in DIRECTIONS)
    helpers = sum(1 for other in beside if other and other is not attacker and other.mind.state == "hunting")
    return power + game.rules.flanking * helpers


def strike(
    game: Game,
    attacker: Actor,
    target: Actor,
    power: int,
    verb: str,
    *,
    multiplier: int = 1,
    ranged: bool = False,
) -> None:
    """From half the power to all of it, less up to the target's defence. Every blow does at least 1."""
    if target.health.now <= 0:
        return
    stage = game.stage
    refresh_modifiers(game.view, target)
    blow = game.rng.between((power + 1) // 2, power) * multiplier * sneak_multiplier(attacker, target)
    resist = max(target.mods.resist, 0)
    damage = max((blow - game.rng.between(0, target.defence)) // (1 + resist), 1)
    game.emit(Struck(attacker, target, damage, verb, target.unaware, resist > 0))
    target.health.now -= damage
    survived = target.health.now > 0
    if survived:
        for name in [name for name in target.statuses if game.book.statuses[name].ends_when_struck]:
            end_status(game, target, name)
    trigger(game, attacker, "on_hit", target, unarmed=ranged)
    if game.stage is stage or target is game.player:
        if target.health.now > 0 and attacker is game.player and not target.mods.helpless:
            alert(game, target)
        _after_wound(game, target, blame(attacker), attacker, died=not survived)


def hurt(
    game: Game, actor: Actor, damage: int, cause: str, source: Entity | None = None, *, borne: bool = False
) -> None:
    """Damage that is not a blow: no dice, and no defence."""
    if actor.health.now <= 0:
        return
    game.emit(Hurt(actor, damage, cause, lingering=borne and source is actor))
    if actor.mind.state in ("asleep", "lurking"):
        actor.mind.state = "unaware"
    actor.health.now -= damage
    if source is game.player and actor.hostile and actor.health.now > 0 and not actor.mods.helpless:
        alert(game, actor)
    _after_wound(game, actor, cause, source, died=actor.health.now <= 0)


def _after_wound(game: Game, actor: Actor, cause: str, source: Entity | None, *, died: bool) -> None:
    if died:
        die(game, actor, cause, source)
    elif actor.health.now > 0:
        trigger(game, actor, "on_hurt", source)


def die(game: Game, actor: Actor, cause: str, killer: Entity | None) -> None:
    stage = game.stage
    actor.health.now = min(actor.health.now, 0)
    if actor is not game.player:
        if not actor.exists:
            return
        stage.entities.remove(actor)
        for name, count in actor.pack.items.items():
            put_down(game, name, count, actor.cell)
        if actor.hostile:
            game.growth.kills += 1
            gain_experience(game, actor.creature.experience * game.rules.kill_share)
    trigger(game, actor, "on_death", killer)
    if actor is game.player and actor.health.now > 0:  # an on_death effect has healed them
        return
    game.emit(Died(actor, cause))
    if isinstance(killer, Actor) and killer is not actor and killer.health.now > 0 and game.stage is stage:
        trigger(game, killer, "on_kill", actor)
