"""Blows, wounds, death and growth."""

from riverdelve.rules.components import KEEPER, Actor
from riverdelve.rules.game import Game
from riverdelve.rules.items import put_down
from riverdelve.rules.log import a, compass_point

SNEAK_MULTIPLIER = 2
PATIENCE = 8
_HEALTH_PER_LEVEL = 5


def name_of(game: Game, actor: Actor) -> str:
    if actor is game.player:
        return "you"
    beside = max(abs(actor.body.x - game.view.x), abs(actor.body.y - game.view.y)) <= 1
    if beside or game.view.sees(*actor.cell):
        return f"the {actor.kind.title}"
    return f"something in the dark to the {compass_point(game.player.cell, actor.cell)}"


def sentence(text: str) -> str:
    return text[0].upper() + text[1:]


def attack_of(game: Game, actor: Actor) -> int:
    return max(actor.fighter.attack + (int(game.bonus("attack")) if actor is game.player else 0), 1)


def defence_of(game: Game, actor: Actor) -> int:
    return max(actor.fighter.defence + (int(game.bonus("defence")) if actor is game.player else 0), 0)


def roll_damage(game: Game, power: int, target: Actor, multiplier: int = 1) -> int:
    """From half the power to all of it, less up to the target's defence. Every blow does at least 1."""
    blow = game.rng.between((power + 1) // 2, power) * multiplier
    damage = blow - game.rng.between(0, defence_of(game, target))
    if target.kind.behaviour == "overlord" and not game.view.is_lit(*target.cell):
        game.say(f"The dark shields the {target.kind.title}.", "bad")
        damage //= 3
    return max(damage, 1)


def player_strikes(game: Game, target: Actor, power: int) -> None:
    sneak = target.unaware
    damage = roll_damage(game, power, target, max(SNEAK_MULTIPLIER + game.bonus("sneak"), 1) if sneak else 1)
    name = name_of(game, target)
    if damage >= target.fighter.health:
        game.say(f"You kill {name}{' before it stirs' if sneak else ''}.", "good")
    else:
        game.say(f"You catch {name} unaware, for {damage}!" if sneak else f"You hit {name} for {damage}.")
        target.fighter.conditions.pop("drugged", None)
        alert(game, target)
    wound(game, target, damage, "you")


def monster_strikes(game: Game, monster: Actor, verb: str = "hits", multiplier: int = 1) -> None:
    player = game.player
    damage = roll_damage(game, monster.fighter.attack, player, multiplier)
    game.say(sentence(f"{name_of(game, monster)} {verb} you for {damage}."), "bad")
    if monster.kind.poison:
        player.fighter.conditions["poisoned"] = monster.kind.poison
    title = monster.kind.title
    wound(game, player, damage, f"killed by {f'the {title}' if monster.body.group == KEEPER else a(title)}")


def alert(game: Game, monster: Actor) -> None:
    """Set a monster, and the rest of its pack, on the player's trail."""
    minds = [monster.mind]
    if monster.body.group and monster.kind.behaviour == "pack" and monster.unaware:
        minds = [
            mind
            for fighter, mind in game.stage.entities.members(monster.body.group)
            if "drugged" not in fighter.conditions
        ]
    for mind in minds:
        mind.goal, mind.patience = game.player.cell, PATIENCE
        if mind.state != "fleeing":
            mind.state = "hunting"


def wound(game: Game, actor: Actor, damage: int, cause: str) -> None:
    if actor.fighter.health <= 0:
        return
    actor.fighter.health -= damage
    if actor.fighter.health > 0:
        return
    if actor is game.player:
        game.route.player_died(game, cause)
        return
    game.stage.entities.remove(actor)
    for name, count in actor.fighter.items.items():
        put_down(game, name, count, actor.cell)
    if actor.kind.hostile:
        game.hero.kills += 1
        gain_experience(game, actor.kind.experience)
    game.route.monster_died(game, actor)


def experience_needed(level: int) -> int:
    """In all, to pass from `level` to the next."""
    return 8 * level * (level + 1)


def gain_experience(game: Game, amount: int) -> None:
    hero, fighter = game.hero, game.player.fighter
    hero.experience += amount
    while hero.experience >= experience_needed(hero.level) and not game.ending:
        hero.level += 1
        fighter.max_health += _HEALTH_PER_LEVEL
        fighter.health += _HEALTH_PER_LEVEL
        fighter.attack += hero.level % 2 == 0
        fighter.defence += hero.level % 4 == 3
        game.say(f"You reach level {hero.level}!", "good")
