"""A monster's next action, by its state of mind."""

from riverdelve.rules.actions import Action, Invoke, Pounce
from riverdelve.rules.ai.fighting import attack, fight
from riverdelve.rules.ai.pursuit import Pursuit
from riverdelve.rules.ai.routine import go_about, potter, search, wander
from riverdelve.rules.aiming import heading
from riverdelve.rules.awareness import PATIENCE, UNSEEN_LIMIT, alert, notice
from riverdelve.rules.game import Game
from riverdelve.rules.watching import smells_player
from riverdelve.rules.world.entity import Actor

#: Under sudden awareness: the chance, in each turn that it could, that it notices one [in the dark, lit].
_NOTICES = {"asleep": (0.04, 0.25), "unaware": (0.35, 0.9)}
_POUNCE_RANGE = 2


def decide(game: Game, monster: Actor, pursuit: Pursuit, hunter_reach: tuple[int, int]) -> Action | None:
    """None is to wait. `hunter_reach` is from `watching.hunter_reach`."""
    mind, senses, mods = monster.mind, monster.senses, monster.mods
    x, y = monster.position.cell
    prey_x, prey_y = game.player.position.cell
    across, down = abs(prey_x - x), abs(prey_y - y)
    distance, state = across if across > down else down, mind.state
    if state != "hunting" and state != "fleeing":
        return _idle(game, monster, pursuit, distance)
    if monster.readiness.warned:
        name, (x, y) = monster.readiness.warned
        return Invoke(name, x, y)
    reach = (senses.sight if game.view.player_lit else senses.dark_sight) + hunter_reach[0]
    if (distance == 1 or (distance <= reach and distance <= hunter_reach[1] and not mods.blind)) and (
        game.view.has_line_to_player(x, y)
    ):
        mind.goal, mind.patience = pursuit.prey, PATIENCE
        if state == "fleeing" or mods.afraid:
            return _back_off(game, monster, pursuit, distance)
        if distance <= monster.ability_reach or distance <= 1 + mods.reach or monster.readiness.cooldowns:
            return fight(game, monster, pursuit, distance)
        monster.readiness.beat += 1  # all that `fight` would do, for most of a crowd
        return pursuit.approach(monster)
    if senses.scent and smells_player(game, monster, pursuit.steps_from_prey(monster)):
        mind.goal = pursuit.prey
    elif mind.patience > 1:
        mind.patience -= 1
    else:
        _give_up(game, monster)
        return None
    if state == "fleeing" or mods.afraid:
        return _back_off(game, monster, pursuit, distance)
    # A lantern's glow shows round corners. Without it, there is only the place where the prey was last seen.
    if game.lantern.lit and not mods.blind:
        return pursuit.approach(monster)
    if game.rules.awareness == "sudden":
        return pursuit.head_for(monster, mind.goal)
    return pursuit.walk_to(monster, mind.goal)


def _back_off(game: Game, monster: Actor, pursuit: Pursuit, distance: int) -> Action | None:
    """Cornered, it fights."""
    return pursuit.retreat(monster) or (attack(game, monster, pursuit, distance) if distance == 1 else None)


def _give_up(game: Game, monster: Actor) -> None:
    mind = monster.mind
    if mind.state == "fleeing":
        mind.state, mind.alarm = "asleep", 0
    elif monster.conduct.lurks:
        mind.state, mind.alarm = "lurking", 0
    elif game.rules.awareness == "sudden":
        mind.state = "unaware"
    else:
        mind.state, mind.alarm, mind.patience = "searching", UNSEEN_LIMIT, PATIENCE


def _idle(game: Game, monster: Actor, pursuit: Pursuit, distance: int) -> Action | None:
    mind, view = monster.mind, game.view
    monster.readiness.warned = None
    if not monster.hostile:
        return potter(game, monster, pursuit)
    if mind.state == "lurking":
        return _lie_in_wait(game, monster, pursuit, distance)
    if game.rules.awareness == "sudden":
        senses, odds = monster.senses, _NOTICES.get(mind.state, _NOTICES["unaware"])
        reach = (senses.sight if view.player_lit else senses.dark_sight) + game.player.mods.noise
        in_sight = (distance <= reach or distance == 1) and view.has_line_to_player(*monster.cell)
        if in_sight and game.rng.chance(odds[view.player_lit]):
            notice(game, monster)
            return None
        return None if mind.state == "asleep" else wander(game, monster, pursuit)
    if mind.state == "suspicious" and mind.goal != monster.cell:
        mind.facing = heading(monster.cell, mind.goal)  # type: ignore[assignment]
    if mind.state == "searching":
        return search(game, monster, pursuit)
    return go_about(game, monster, pursuit) if mind.state == "unaware" else None


def _lie_in_wait(game: Game, monster: Actor, pursuit: Pursuit, distance: int) -> Action | None:
    """Unseen, it pounces for double damage. Caught in a bright light, it is only another brute."""
    view, player, stage = game.view, game.player, game.stage
    if distance > _POUNCE_RANGE or not view.has_line_to_player(*monster.cell):
        return None
    exposed = view.sees_actor(monster)
    alert(game, monster)
    if not view.within_reach(monster.cell, player.cell):
        step = pursuit.approach(monster)
        (x, y), (dx, dy) = monster.cell, (step.dx, step.dy) if step else (0, 0)
        if not step or exposed or not view.within_reach((x + dx, y + dy), player.cell):
            return step
        step.perform(game, monster)  # the leap and the blow are one action
    if exposed or monster.health.now <= 0 or game.stage is not stage:
        return None
    return Pounce(*heading(monster.cell, player.cell))
