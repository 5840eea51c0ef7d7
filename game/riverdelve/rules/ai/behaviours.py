"""What each kind of monster does once it is on the hunt and has the player in sight.

Each takes its distance from the player, and returns the time that it took, or 0 if it did nothing.
"""

import math
from collections.abc import Callable
from itertools import product

from riverdelve.rules.ai.field import Field
from riverdelve.rules.blueprints import Behaviour
from riverdelve.rules.combat import alert, monster_strikes, name_of, sentence
from riverdelve.rules.components import Actor
from riverdelve.rules.effects import flight
from riverdelve.rules.game import Game
from riverdelve.rules.ground import knock_back
from riverdelve.rules.items import take_out
from riverdelve.rules.sight import Surroundings

_BLOW = 100
_BOW_RANGE = 7
_SNUFF_TURNS = 7
_OVERLORD_CYCLE = 14
_MOST_SUMMONED = 2
_CLOSE_BY = sorted(product(range(-3, 4), repeat=2), key=lambda step: math.hypot(*step))


def in_reach(game: Game, monster: Actor, distance: int) -> bool:
    player, body = game.player.body, monster.body
    return distance == 1 and game.view.can_step(body.x, body.y, player.x - body.x, player.y - body.y)


def brute(game: Game, monster: Actor, field: Field, distance: int) -> int:
    if distance > 1 or not in_reach(game, monster, distance):
        return field.approach(monster)
    monster_strikes(game, monster)
    if monster.kind.knockback and not game.ending:
        knock_back(game, monster, game.player)
    return _BLOW


def erratic(game: Game, monster: Actor, field: Field, distance: int) -> int:
    return field.stray(monster) if game.rng.chance(0.5) else brute(game, monster, field, distance)


def pack(game: Game, monster: Actor, field: Field, distance: int) -> int:
    """Hangs back until the others have come up, and runs when it is hurt and alone."""
    if distance > 2:
        return field.approach(monster)
    (x, y), actor_at = game.player.cell, game.stage.entities.actor_at
    near = (actor_at.get((x + dx, y + dy)) for dx, dy in _CLOSE_BY)
    backed = any(other and other is not monster and other.kind is monster.kind for other in near)
    if not backed and monster.fighter.health * 3 <= monster.fighter.max_health:
        monster.mind.state = "fleeing"
        return field.retreat(monster)
    if backed or in_reach(game, monster, distance) or game.rng.chance(0.3):
        return brute(game, monster, field, distance)
    return 0


def archer(game: Game, monster: Actor, field: Field, distance: int) -> int:
    """Keeps its distance, and needs light to aim by."""
    player = game.player.cell
    if distance == 1:
        return (field.retreat(monster) if game.rng.chance(0.5) else 0) or brute(
            game, monster, field, distance
        )
    if monster.mind.cooldown:
        monster.mind.cooldown -= 1
        return field.retreat(monster) if distance < 3 else 0
    if distance > _BOW_RANGE or not game.view.player_lit or player not in flight(game, monster.cell, player):
        return field.approach(monster)
    monster.mind.cooldown = 1
    monster_strikes(game, monster, "shoots")
    return _BLOW


def thief(game: Game, monster: Actor, field: Field, distance: int) -> int:
    """Takes something that is not being worn, and runs. Killing it gets the thing back."""
    loose = sorted(set(game.player.fighter.items) - set(game.hero.equipped.values()))
    if not loose or not in_reach(game, monster, distance):
        return brute(game, monster, field, distance)
    name = game.rng.choice(loose)
    take_out(game, name)
    monster.fighter.items[name] = monster.fighter.items.get(name, 0) + 1
    monster.mind.state = "fleeing"
    game.say(sentence(f"{name_of(game, monster)} snatches your {game.book.blueprints[name].title}!"), "bad")
    return _BLOW


def snuffer(game: Game, monster: Actor, field: Field, distance: int) -> int:
    """Goes for the flame first."""
    if in_reach(game, monster, distance) and _snuff(game, f"The {monster.kind.title} smothers your lantern!"):
        return _BLOW
    return brute(game, monster, field, distance)


def _snuff(game: Game, message: str) -> bool:
    if not game.hero.lantern or game.bonus("steady_flame") or game.in_daylight:
        return False
    game.hero.lantern = False
    game.player.fighter.conditions["snuffed"] = _SNUFF_TURNS
    game.say(message, "bad")
    game.view = Surroundings(game)
    return True


def overlord(game: Game, monster: Actor, field: Field, distance: int) -> int:
    """Heals in the dark. In turn, it draws breath, blows out the lantern, and calls up a servant."""
    fighter, mind, title = monster.fighter, monster.mind, monster.kind.title
    if not game.view.is_lit(*monster.cell):
        fighter.health = min(fighter.health + 1, fighter.max_health)
    mind.cooldown = (mind.cooldown + 1) % _OVERLORD_CYCLE
    if mind.cooldown == 4:
        game.say(f"The {title} draws a long, cold breath.", "story")
        return _BLOW
    if mind.cooldown == 5 and _snuff(game, f"The {title} breathes out, and your lantern dies!"):
        return _BLOW
    if mind.cooldown == 10 and _summon(game, monster, field):
        return _BLOW
    return brute(game, monster, field, distance)


def _summon(game: Game, monster: Actor, field: Field) -> bool:
    entities, group = game.stage.entities, f"servants of {monster.body.uid}"
    spots = field.free_steps(monster)
    if not monster.kind.summons or not spots or len(entities.members(group)) >= _MOST_SUMMONED:
        return False
    servant = entities.spawn(monster.kind.summons, *game.rng.choice(spots))
    entities.tag(servant, group)
    if isinstance(servant, Actor):
        alert(game, servant)
    game.say(f"The {monster.kind.title} calls up one of its own.", "bad")
    return True


HUNTS: dict[Behaviour, Callable[[Game, Actor, Field, int], int]] = {
    "brute": brute,
    "peaceful": lambda game, monster, field, distance: field.stray(monster),
    "ambusher": brute,
    "erratic": erratic,
    "pack": pack,
    "archer": archer,
    "thief": thief,
    "snuffer": snuffer,
    "overlord": overlord,
}
