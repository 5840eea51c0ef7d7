"""Moving a creature onto a cell, and what the ground then does to it."""

from levelgen.geometry import Cell
from levelgen.tiles import Tile
from riverdelve.rules.awareness import make_noise
from riverdelve.rules.casting import trigger, trigger_prop, trigger_tile
from riverdelve.rules.combat import die, hurt
from riverdelve.rules.data.values import TURN
from riverdelve.rules.events import Fell, Shoved
from riverdelve.rules.flames import set_lantern
from riverdelve.rules.game import Game
from riverdelve.rules.locks import tread
from riverdelve.rules.world.entity import Actor

_STAGGER = 50


def step_onto(game: Game, actor: Actor, cell: Cell) -> int:
    """Returns the time that the step took. Every creature's every step comes through here."""
    stage, mods, time = game.stage, actor.mods, TURN
    entities, tile = stage.entities, stage.tile(cell[0], cell[1])
    game.stepped_from[actor] = actor.position.cell
    entities.move(actor, cell)
    is_plain = tile.name in game.book.plain_tiles and cell not in entities.props_at and not entities.cloud_at
    if actor is game.player or not is_plain:  # most of a crowd's steps need none of this
        time, has_left = _land(game, actor, tile)
        if has_left:
            return time
    if actor.triggers:
        trigger(game, actor, "on_move")
    return max(time + 10 * mods.step_delay, 10) if mods.step_delay else time


def _land(game: Game, actor: Actor, tile: Tile) -> tuple[int, bool]:
    """The time that the ground takes, and whether the creature has fallen or been taken off the stage."""
    stage, mods, gait, cell = game.stage, actor.mods, actor.creature.gait, actor.position.cell
    entities, flies, time = stage.entities, gait == "fly" or mods.flies, TURN * tile.move_cost
    if (
        tile.trodden
        and tile.trigger != "enter"
        and (tile.door or not (flies or (tile.cover and mods.light_step)))
    ):
        stage.set_tile(*cell, tile.trodden)
    if stage.lockwork.active and actor is game.player:
        tread(game, game.stepped_from[actor], cell)
        if game.stage is not stage:
            return time, True
    if flies or (tile.water and (gait != "walk" or mods.swims)):
        time = TURN
    elif tile.chasm:
        _fall(game, actor)
        return time, True
    elif tile.water and not tile.walkable and actor.lantern and not game.view.daylight:
        set_lantern(game, actor, lit=False, cause="the water")
    if cell in entities.props_at or cell in entities.cloud_at or tile.name in game.book.tile_triggers:
        _set_off(game, actor, cell, tile.name, flies=flies)
    return time, False


def _set_off(game: Game, actor: Actor, cell: Cell, tile: str, *, flies: bool) -> None:
    stage = game.stage
    underfoot = [] if flies else list(stage.entities.props_at.get(cell, ()))
    if not flies:
        trigger_tile(game, cell, "on_enter", actor, tile)
    for thing in (*underfoot, *filter(None, [stage.entities.cloud_at.get(cell)])):
        if game.stage is stage and stage.entities.actor_at.get(cell) is actor:
            thing.sighting.seen |= actor is game.player and thing in underfoot
            trigger_prop(game, thing, "on_enter", actor)


def step_loudness(game: Game, actor: Actor, cell: Cell) -> int:
    """Of a step onto a cell, as it is before the step."""
    rules, tile = game.rules, game.stage.tile(*cell)
    if not rules.step_loudness:
        return 0
    ground = 0 if actor.flies else tile.loudness
    return max(
        rules.step_loudness
        + ground
        + actor.mods.noise
        + rules.door_loudness * bool(tile.door and tile.trodden),
        0,
    )


def _fall(game: Game, actor: Actor) -> None:
    if actor is not game.player:
        game.emit(Fell(actor))
        die(game, actor, "a fall", None)
        return
    if not game.mode.can_fall(game):
        return
    below, rules = game.mode.floor_below(game), game.rules
    game.enter(below, below.info.start)
    game.emit(Fell(actor))
    make_noise(game, actor.cell, rules.fall_loudness, actor)
    hurt(game, actor, fall_damage(game), "a fall")


def fall_damage(game: Game) -> int:
    return game.rules.fall_damage + round(game.rules.fall_share * game.player.health.full)


def shove(game: Game, target: Actor, step: Cell) -> bool:
    """Force a creature one step, if the way is clear."""
    stage, (x, y) = game.stage, target.cell
    cell = x + step[0], y + step[1]
    if target.health.now <= 0 or "push" in target.immune or cell in stage.entities.actor_at:
        return False
    # Not from lava either, or it could be driven ever deeper, and never get out.
    if not game.view.can_step(x, y, *step) or stage.tile(x, y).harm:
        return False
    if target is game.player and stage.tile(*cell).chasm and not game.mode.can_fall(game):
        return False
    target.energy.amount -= _STAGGER
    game.emit(Shoved(target))
    step_onto(game, target, cell)
    return game.stage is stage
