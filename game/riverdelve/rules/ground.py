"""What the ground, and the smoke and fire on it, do to those who are there."""

from levelgen.geometry import DIRECTIONS, Cell
from riverdelve.rules.combat import name_of, sentence, wound
from riverdelve.rules.components import Actor
from riverdelve.rules.game import Game
from riverdelve.rules.world.stage import Cloud, CloudKind

_FIRE_DAMAGE = 4
_FIRE_SPREAD = 0.45
_SPREAD_FIRE_TURNS = 4
_FALL_DAMAGE = 6


def step_onto(game: Game, actor: Actor, cell: Cell) -> int:
    """Move an actor, and return the time that it took, where 100 is a turn."""
    stage = game.stage
    stage.entities.move(actor, cell)
    tile, gait = stage.tile(cell[0], cell[1]), actor.kind.gait
    if tile.trodden and (gait != "fly" or tile.door):
        stage.set_tile(*cell, tile.trodden)
    if gait == "fly" or (tile.water and gait != "walk"):
        return 100
    if tile.chasm:
        _fall(game, actor)
    elif (
        tile.water
        and not tile.walkable
        and actor is game.player
        and game.hero.lantern
        and not game.in_daylight
    ):
        game.hero.lantern = False
        game.say("The water puts your lantern out.", "bad")
    return 100 * tile.move_cost


def _fall(game: Game, actor: Actor) -> None:
    if actor is game.player:
        game.route.fall(game)
        game.say("You plunge into the dark, and land hard.", "bad")
        wound(game, game.player, _FALL_DAMAGE, "killed by a fall")
    else:
        game.say(sentence(f"{name_of(game, actor)} falls into the chasm."), "good")
        wound(game, actor, actor.fighter.health, "a fall")


def knock_back(game: Game, attacker: Actor, target: Actor) -> None:
    (x, y), (from_x, from_y) = target.cell, attacker.cell
    dx, dy = x - from_x, y - from_y
    if target.fighter.health <= 0 or target.kind.behaviour == "overlord" or (dx, dy) not in DIRECTIONS:
        return
    if game.stage.tile(x, y).harm:  # or it could be driven ever deeper, and never get out
        return
    if not game.view.can_step(x, y, dx, dy) or (x + dx, y + dy) in game.stage.entities.actor_at:
        return
    if target is game.player and game.stage.tile(x + dx, y + dy).chasm and not game.route.can_fall(game):
        return
    target.fighter.energy -= 50
    step_onto(game, target, (x + dx, y + dy))


def burn(game: Game, actor: Actor) -> None:
    """A turn's harm from lava or fire under an actor."""
    tile, cloud = game.stage.tile(*actor.cell), game.stage.clouds.get(actor.cell)
    harm = 0 if actor.kind.gait == "fly" else tile.harm
    damage = max(harm, _FIRE_DAMAGE if cloud and cloud.kind == "fire" else 0)
    if not damage or actor.kind.fireproof:
        return
    if actor is game.player:
        game.say(f"You burn, for {damage}!", "bad")
    elif damage >= actor.fighter.health and game.view.sees(*actor.cell):
        game.say(f"The {actor.kind.title} burns to death.", "good")
    if actor.mind.state in ("asleep", "lurking"):
        actor.mind.state = "wandering"
    wound(game, actor, damage, "burnt to death")


def add_cloud(game: Game, kind: CloudKind, turns: int, cell: Cell) -> None:
    tile = game.stage.tile(*cell)
    fire = kind == "fire"
    if (tile.solid and not (fire and tile.burns_to)) or (fire and (tile.water or tile.chasm)):
        return
    game.stage.clouds[cell] = Cloud(kind, turns)
    if fire and tile.burns_to:
        game.stage.set_tile(*cell, tile.burns_to)


def age_clouds(game: Game) -> None:
    """Smoke thins, and fire spreads through whatever burns."""
    stage = game.stage
    for (x, y), cloud in sorted(stage.clouds.items()):
        cloud.turns -= 1
        if cloud.turns <= 0:
            del stage.clouds[x, y]
        elif cloud.kind == "fire":
            # Under the open sky it soon dies down, or one flask would burn the whole countryside.
            odds = _FIRE_SPREAD / (5 if stage.info.outdoors else 1)
            for cell in ((x + dx, y + dy) for dx, dy in DIRECTIONS[:4]):
                if game.view.area.contains(*cell) and stage.tile(*cell).burns_to and game.rng.chance(odds):
                    add_cloud(game, "fire", _SPREAD_FIRE_TURNS, cell)
