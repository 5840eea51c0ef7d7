"""Sharing out time."""

from riverdelve.rules.game import Game
from riverdelve.rules.systems.base import System


class Scheduler(System):
    """Each creature near the player gets energy, by its speed. Those farther off stand still."""

    def run(self, game: Game, time: int) -> None:
        game.refresh_view()
        player = game.player
        for actor in game.view.actors:
            if actor is not player:
                pace = 100 + actor.mods.haste
                actor.energy.amount += time * actor.creature.speed * (pace if pace > 10 else 10) // 10_000
