"""Running water."""

from levelgen.dressing.currents import STILL, headings_of
from levelgen.geometry import Cell
from riverdelve.rules.clouds import cloud_of
from riverdelve.rules.components.items import is_item
from riverdelve.rules.currents import downstream, drift_of
from riverdelve.rules.game import Game
from riverdelve.rules.stepping import shove
from riverdelve.rules.systems.base import System
from riverdelve.rules.world.entity import Actor


class Currents(System):
    """Items, floating clouds and swimmers go a cell downstream."""

    def run(self, game: Game, time: int) -> None:
        view, entities = game.view, game.stage.entities
        running = (headings_of(game.stage.tiles) != STILL).take(view.ids)
        if not running.any():
            return
        cells = set(view.cells(running))
        self._float_clouds(game, sorted(cells.intersection(entities.cloud_at)))
        adrift = [
            (prop, to)
            for cell in sorted(cells.intersection(entities.props_at))
            for prop in entities.props_at[cell]
            if is_item(prop.kind) and (to := downstream(view, cell))
        ]
        for item, to in adrift:
            entities.adopt(item, entities.remove(item), to)
        if bathers := [entities.actor_at[cell] for cell in sorted(cells.intersection(entities.actor_at))]:
            self._sweep(game, bathers)

    def _float_clouds(self, game: Game, cells: list[Cell]) -> None:
        """Each waits for the one ahead of it, so that a slick keeps its size."""
        entities = game.stage.entities
        waiting = {
            cloud: to
            for cell in cells
            if cloud_of(cloud := entities.cloud_at[cell]).floats and (to := downstream(game.view, cell))
        }
        while free := [cloud for cloud, to in waiting.items() if to not in entities.cloud_at]:
            for cloud in free:
                if (to := waiting.pop(cloud)) not in entities.cloud_at:
                    entities.adopt(cloud, entities.remove(cloud), to)

    def _sweep(self, game: Game, bathers: list[Actor]) -> None:
        stage = game.stage
        for actor in bathers:
            (x, y), start = actor.cell, game.stepped_from.get(actor)
            step = drift_of(stage, actor, start and (x - start[0], y - start[1]))
            if step and game.stage is stage and shove(game, actor, step) and actor is game.player:
                game.say(f"The current carries you {stage.tile(x, y).current}.")
