"""What the ground, and whatever lies on it, does in a turn."""

from functools import lru_cache

from levelgen.geometry import Mask
from levelgen.tiles import TileRegistry
from riverdelve.rules.casting import trigger_prop, trigger_tile
from riverdelve.rules.clouds import cloud_of
from riverdelve.rules.combat import hurt
from riverdelve.rules.components.items import Stack, is_item
from riverdelve.rules.data.perk import Perk
from riverdelve.rules.data.rulebook import Rulebook
from riverdelve.rules.data.values import spoken
from riverdelve.rules.game import Game
from riverdelve.rules.systems.base import System
from riverdelve.rules.world.entity import Actor


@lru_cache(maxsize=4)
def _active_tiles(book: Rulebook, tiles: TileRegistry) -> Mask:
    """By tile id: those that do something each turn."""
    active: Mask = tiles.column("harm") > 0
    for name, triggers in book.tile_triggers.items():
        active[tiles.id_of(name)] |= bool(triggers.on_turn)
    return active


class Hazards(System):
    """Lava and fire hurt, and tiles, clouds and fixtures run their `on_turn`."""

    def run(self, game: Game, time: int) -> None:
        stage, view = game.stage, game.view
        if stage.entities.cloud_at or _active_tiles(game.book, stage.tiles).take(view.ids).any():
            for actor in view.actors:
                if actor.health.now > 0 and game.stage is stage:
                    self._affect(game, actor)
        for fixture in stage.entities.within(view.area, Stack, Perk):
            if game.stage is stage and not is_item(fixture.kind):
                trigger_prop(game, fixture, "on_turn", stage.entities.actor_at.get(fixture.cell))

    def _affect(self, game: Game, actor: Actor) -> None:
        stage, cell = game.stage, actor.position.cell
        tile, cloud = stage.tile(*cell), stage.entities.cloud_at.get(cell)
        if not (cloud or tile.harm or tile.name in game.book.tile_triggers):
            return
        harms = [] if actor.flies else [(tile.harm, tile.element, spoken(tile.name))]
        harms += [(cloud_of(cloud).harm, cloud_of(cloud).element, cloud.kind.title)] if cloud else []
        damage, _, cause = max((harm for harm in harms if harm[1] not in actor.immune), default=(0, "", ""))
        if damage:
            hurt(game, actor, damage, cause)
        if actor.health.now > 0 and game.stage is stage and not actor.flies:
            trigger_tile(game, cell, "on_turn", actor)
        if actor.health.now > 0 and game.stage is stage and cloud:
            trigger_prop(game, cloud, "on_turn", actor)
