"""What a monster does with its foe in sight: the first of its abilities that fits, or else an attack."""

from collections.abc import Callable

from levelgen.geometry import Cell
from riverdelve.rules.actions import Action, Invoke, Melee
from riverdelve.rules.actions.abilities import cast_of, path_of, why_not_ready
from riverdelve.rules.actions.melee import foe_in_reach
from riverdelve.rules.ai.pursuit import Pursuit
from riverdelve.rules.aiming import gap, heading
from riverdelve.rules.casting import party, would_work
from riverdelve.rules.conditions import holds
from riverdelve.rules.data.ability import Ability, Tactic
from riverdelve.rules.game import Game
from riverdelve.rules.world.entity import Actor

_KEEPS_AWAY_BY = 3


def fight(game: Game, monster: Actor, pursuit: Pursuit, distance: int) -> Action | None:
    readiness = monster.readiness
    readiness.beat += 1
    for ability in monster.abilities:
        if ability.cooldown and (left := readiness.cooldowns.pop(ability.name, 0)):
            if left > 1:
                readiness.cooldowns[ability.name] = left - 1
            if ability.meanwhile:
                return _first_possible(ability.meanwhile, game, monster, pursuit, distance)
            continue
        if ability.aim != "ally" and not ability.min_range <= distance <= ability.range:
            continue
        if ability.beat and readiness.beat % ability.beat[1] != ability.beat[0]:
            continue
        aim = pursuit.prey if ability.tactics and not ability.condition else _aim(game, monster, ability)
        if aim is None or (ability.chance < 1 and not game.rng.chance(ability.chance)):
            continue
        if ability.tactics:
            return _first_possible(ability.tactics, game, monster, pursuit, distance)
        if ability.time or ability.warning:
            return Invoke(ability.name, *aim)
        stage = game.stage
        Invoke(ability.name, *aim).perform(game, monster)
        if monster.health.now <= 0 or game.stage is not stage or not game.view.area.contains(*monster.cell):
            return None
    return attack(game, monster, pursuit, distance)


def _aim(game: Game, monster: Actor, ability: Ability) -> Cell | None:
    """Where the ability would do some good, if anywhere."""
    if ability.aim != "ally":
        return _fitting(game, monster, ability, game.player)
    near = [(gap(other.cell, monster.cell), other) for other in game.view.actors if other.hostile]
    allies = [
        (far, ally) for far, ally in near if ability.min_range <= far <= ability.range and ally.health.now > 0
    ]
    aims = (
        _fitting(game, monster, ability, ally) for _, ally in sorted(allies, key=lambda pair: pair[0])[:8]
    )
    return next(filter(None, aims), None)


def _fitting(game: Game, monster: Actor, ability: Ability, target: Actor) -> Cell | None:
    if ability.condition and not holds(ability.condition, game.view, party(monster), party(target)):
        return None
    if ability.tactics:
        return target.position.cell
    aim = monster.cell if ability.aim == "self" else target.cell
    if why_not_ready(monster, ability) or path_of(game, monster, ability, aim)[-1:] != [aim]:
        return None
    return aim if would_work(ability.effects[0], cast_of(game, monster, ability, aim)) else None


def attack(game: Game, monster: Actor, pursuit: Pursuit, distance: int) -> Action | None:
    if distance <= 1 + monster.mods.reach:
        step = heading(monster.cell, game.player.cell)
        if foe_in_reach(game, monster, step) is game.player:
            return Melee(*step)
    return pursuit.approach(monster)


def _flee(game: Game, monster: Actor, pursuit: Pursuit, distance: int) -> Action | None:
    monster.mind.state = "fleeing"
    return pursuit.retreat(monster)


_TACTICS: dict[Tactic, Callable[[Game, Actor, Pursuit, int], Action | None]] = {
    "attack": attack,
    "approach": lambda game, monster, pursuit, distance: pursuit.approach(monster),
    "retreat": lambda game, monster, pursuit, distance: pursuit.retreat(monster),
    "keep_away": lambda game, monster, pursuit, distance: (
        pursuit.retreat(monster) if distance < _KEEPS_AWAY_BY else None
    ),
    "flee": _flee,
    "stray": lambda game, monster, pursuit, distance: pursuit.stray(monster),
    "wait": lambda game, monster, pursuit, distance: None,
}


def _first_possible(
    tactics: list[Tactic], game: Game, monster: Actor, pursuit: Pursuit, distance: int
) -> Action | None:
    for tactic in tactics:
        if action := _TACTICS[tactic](game, monster, pursuit, distance):
            return action
    return None
