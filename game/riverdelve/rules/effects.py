"""What items do when they are used or thrown."""

from itertools import islice

import numpy as np

from levelgen import fov
from levelgen.fov.outlines import line_points
from levelgen.geometry import Cell
from levelgen.masks import spread
from levelgen.movement import UNREACHED, distances
from riverdelve.rules.blueprints import Effect
from riverdelve.rules.combat import attack_of, name_of, player_strikes, sentence
from riverdelve.rules.components import FULL_OIL, Actor
from riverdelve.rules.game import Game
from riverdelve.rules.ground import add_cloud
from riverdelve.rules.world.stage import MEMORY, TILES

THROW_RANGE = 10


def flight(game: Game, start: Cell, target: Cell, *, as_seen: bool = False) -> list[Cell]:
    """The cells that a missile crosses, up to the first creature or the last cell before an obstacle.

    With `as_seen`, only what the player knows of can stop it.
    """
    path: list[Cell] = []
    stage, view = game.stage, game.view
    for cell in islice(line_points(*start, *target), 1, THROW_RANGE + 1):
        if not view.area.contains(*cell):
            break
        tile = stage.remembered(*cell) if as_seen else stage.tile(*cell)
        if tile and tile.solid:
            break
        path.append(cell)
        actor = stage.entities.actor_at.get(cell)
        if (actor and (not as_seen or view.sees_actor(actor))) or (tile and tile.door and tile.opaque):
            break
    return path


def blast(game: Game, cell: Cell, radius: int) -> list[Cell]:
    """The cells within `radius` of a cell that no wall shelters."""
    area, stage = game.view.area, game.stage
    unblocked = ~stage.tiles.column("solid").take(game.view.ids)
    rows, columns = fov.visible(
        unblocked, cell[0] - area.x, cell[1] - area.y, radius and radius + 0.5
    ).nonzero()
    return list(zip((columns + area.x).tolist(), (rows + area.y).tolist(), strict=True))


def apply(game: Game, effect: Effect, cell: Cell) -> None:
    for spot in blast(game, cell, effect.radius):
        if effect.cloud:
            add_cloud(game, effect.cloud, effect.turns + game.rng.below(3), spot)
        if actor := game.stage.entities.actor_at.get(spot):
            _affect(game, effect, actor)
    if effect.oil:
        game.hero.oil = min(game.hero.oil + effect.oil, FULL_OIL)
    if effect.reveal:
        _reveal(game)
    if effect.blink:
        _blink(game)


def _affect(game: Game, effect: Effect, actor: Actor) -> None:
    fighter = actor.fighter
    fighter.max_health += effect.max_health
    fighter.attack += effect.attack
    fighter.health = min(fighter.health + effect.heal + effect.max_health, fighter.max_health)
    if effect.heal:
        fighter.conditions.pop("poisoned", None)
    if effect.haste:
        fighter.conditions["hasted"] = effect.haste
    if actor is game.player or not actor.kind.hostile:
        return
    if effect.sleep and actor.kind.behaviour != "overlord":
        fighter.conditions["drugged"], actor.mind.state = effect.sleep, "asleep"
        game.say(sentence(f"{name_of(game, actor)} falls asleep."), "good")
    if effect.damage:
        player_strikes(game, actor, effect.damage + attack_of(game, game.player) // 4)


def _reveal(game: Game) -> None:
    stage = game.stage
    area = game.view.area if stage.info.outdoors else stage.bounds
    ids = stage.window(TILES, area)
    clear = ~stage.tiles.column("solid").take(ids)
    np.copyto(stage.window(MEMORY, area), ids, where=spread(clear))
    for prop in stage.entities.props_in(area):
        prop.body.seen = True


def _blink(game: Game) -> None:
    view = game.view
    steps = distances(view.ways("walk"), [view.eye])
    steps[steps == UNREACHED] = 0
    rows, columns = (steps >= max(steps.max() * 2 // 3, 1)).nonzero()
    if len(rows):
        pick = game.rng.below(len(rows))
        game.enter(game.stage, (int(columns[pick]) + view.area.x, int(rows[pick]) + view.area.y))
