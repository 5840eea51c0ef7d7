"""Whose turn it is, and how a monster passes between sleeping, wandering, hunting and fleeing."""

from riverdelve.rules.ai.behaviours import HUNTS, brute, in_reach
from riverdelve.rules.ai.field import Field
from riverdelve.rules.combat import PATIENCE, alert, monster_strikes
from riverdelve.rules.components import Actor
from riverdelve.rules.game import Game

_ACTION = 100
#: The chance, in each turn that it could, that a monster notices a player who is [in the dark, lit].
_NOTICES = {"asleep": (0.04, 0.25), "wandering": (0.35, 0.9)}
_TRACKING = 2  # a hunter keeps hold of its prey this much farther off than it would first notice it
_POUNCE_RANGE = 2
_ROAM = 10


def move_monsters(game: Game, time: int) -> None:
    """Give each creature near the player its share of `time`. Those farther off stand still."""
    player, noise = game.player, game.bonus("noise")
    fields = {gait: Field(game, gait) for gait in {actor.kind.gait for actor in game.view.actors}}
    for actor in game.view.actors:
        if actor is player:
            continue
        fighter, kind = actor.fighter, actor.kind
        energy = fighter.energy + time * kind.speed // (50 if "hasted" in fighter.conditions else 100)
        while energy >= _ACTION and fighter.health > 0 and game.player is player and not game.ending:
            energy -= _act(game, actor, fields[kind.gait], noise) or _ACTION
        fighter.energy = min(energy, _ACTION)


def _act(game: Game, monster: Actor, field: Field, noise: int) -> int:
    mind, kind, view, prey = monster.mind, monster.kind, game.view, game.player.body
    x, y, state = monster.body.x, monster.body.y, mind.state
    across, down = abs(prey.x - x), abs(prey.y - y)
    distance = across if across > down else down
    roused = state == "hunting" or state == "fleeing"
    reach = (kind.sight if view.player_lit else kind.dark_sight) + noise + (_TRACKING if roused else 0)
    senses = (distance <= reach or distance == 1) and view.has_line_to_player(x, y)
    if not roused:
        return _idle(game, monster, field, distance, senses)
    if senses:
        mind.goal, mind.patience = field.prey, PATIENCE
    elif mind.patience > 1:
        mind.patience -= 1
    else:
        mind.state = (
            "asleep" if state == "fleeing" else "lurking" if kind.behaviour == "ambusher" else "wandering"
        )
        return 0
    if state == "fleeing":
        return field.retreat(monster) or (brute(game, monster, field, distance) if distance == 1 else 0)
    if senses:
        return HUNTS[kind.behaviour](game, monster, field, distance)
    # A lantern's glow shows round corners. Without it, there is only the place where the prey was last seen.
    return field.approach(monster) if game.hero.lantern else field.head_for(monster, mind.goal)


def _idle(game: Game, monster: Actor, field: Field, distance: int, senses: bool) -> int:
    state = monster.mind.state
    if monster.kind.behaviour == "peaceful":
        return _potter(game, monster, field)
    if "drugged" in monster.fighter.conditions:
        return 0
    if state == "lurking":
        return _lie_in_wait(game, monster, field, distance)
    if senses and game.rng.chance(_NOTICES[state][game.view.player_lit]):
        if game.view.sees_actor(monster):
            game.say(f"The {monster.kind.title} {'wakes' if state == 'asleep' else 'notices you'}.")
        alert(game, monster)
        return _ACTION
    return _wander(game, monster, field) if state == "wandering" else 0


def _lie_in_wait(game: Game, monster: Actor, field: Field, distance: int) -> int:
    """Unseen, it pounces for double damage. Caught in a bright light, it is only another brute."""
    if distance > _POUNCE_RANGE or not game.view.has_line_to_player(*monster.cell):
        return 0
    exposed = game.view.sees_actor(monster)
    alert(game, monster)
    time = 0 if in_reach(game, monster, distance) else field.approach(monster)
    distance = max(abs(own - prey) for own, prey in zip(monster.cell, game.player.cell, strict=True))
    if exposed or not in_reach(game, monster, distance):
        return time
    monster_strikes(game, monster, "leaps from the dark at", multiplier=2)
    return _ACTION


def _wander(game: Game, monster: Actor, field: Field) -> int:
    if time := field.head_for(monster, monster.mind.goal):
        return time
    x, y = monster.cell
    monster.mind.goal = x + game.rng.between(-_ROAM, _ROAM), y + game.rng.between(-_ROAM, _ROAM)
    return 0


def _potter(game: Game, creature: Actor, field: Field) -> int:
    """Stray now and then, but never far from home."""
    if not game.rng.chance(0.25):
        return 0
    (x, y), home = creature.cell, creature.mind.goal
    return (
        field.head_for(creature, home) if abs(x - home[0]) + abs(y - home[1]) > 6 else field.stray(creature)
    )
