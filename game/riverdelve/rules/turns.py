"""The turn loop: the player acts, the monsters answer, and time passes."""

from riverdelve.rules.actions import TURN, Action
from riverdelve.rules.ai.monsters import move_monsters
from riverdelve.rules.combat import wound
from riverdelve.rules.components import Actor
from riverdelve.rules.game import Game
from riverdelve.rules.ground import age_clouds, burn
from riverdelve.rules.rulebook import Refusal
from riverdelve.rules.sight import Surroundings

_TURNS_TO_HEAL = 160  # from nothing to full health
_LOW_OIL = 100


def play(game: Game, action: Action) -> bool:
    """Do what the player chose, and all that follows. If it is refused, the log says why."""
    stage = game.stage
    if game.ending:
        return False
    game.turn += 1  # first, so that what the action says belongs to the new turn
    try:
        time = action.perform(game)
    except Refusal as refusal:
        game.turn -= 1
        game.say(str(refusal))
        return False
    game.turn -= not time
    if time and game.stage is stage and not game.ending:  # a newcomer to a level has the first move
        time = time * TURN // game.player.kind.speed
        game.stage.centre_on(*game.player.cell)
        game.view = Surroundings(game)
        move_monsters(game, time // 2 if "hasted" in game.player.fighter.conditions else time)
        if game.stage is stage and not game.ending:
            _pass_time(game)
    game.look_around()
    return True


def _pass_time(game: Game) -> None:
    stage = game.stage
    harmful = stage.clouds or stage.tiles.column("harm").take(game.view.ids).any()
    for actor in game.view.actors:
        if harmful and actor.fighter.health > 0:
            burn(game, actor)
        if actor.fighter.conditions:
            _wear_off(game, actor)
    age_clouds(game)
    if not game.ending:
        _mend(game)
        _burn_oil(game)


def _wear_off(game: Game, actor: Actor) -> None:
    conditions = actor.fighter.conditions
    if "poisoned" in conditions:
        wound(game, actor, 1, "killed by poison")
    actor.fighter.conditions = {name: turns - 1 for name, turns in conditions.items() if turns > 1}


def can_heal(game: Game) -> bool:
    """Wounds close only in light."""
    return game.view.player_lit or bool(game.bonus("dark_healing"))


def _mend(game: Game) -> None:
    fighter, hero = game.player.fighter, game.hero
    if fighter.health < fighter.max_health and "poisoned" not in fighter.conditions and can_heal(game):
        healed, hero.mending = divmod(hero.mending + fighter.max_health, _TURNS_TO_HEAL)
        fighter.health = min(fighter.health + healed, fighter.max_health)


def _burn_oil(game: Game) -> None:
    hero = game.hero
    if not hero.lantern or game.in_daylight or not game.route.burns_oil:
        return
    hero.oil -= 1
    if hero.oil == _LOW_OIL:
        game.say("Your lantern is low on oil.", "bad")
    elif hero.oil <= 0:
        hero.oil, hero.lantern = 0, False
        game.say("Your lantern gutters and dies.", "bad")
