"""Sharing out time."""

from riverdelve.rules.conditions import refresh_modifiers
from riverdelve.rules.game import Game
from riverdelve.rules.systems.base import System


class Scheduler(System):
    """Each creature near the player gets energy, by its speed. Those farther off stand still."""

    def run(self, game: Game, time: int) -> None:
        game.refresh_view()
        player = game.player
        refresh_modifiers(game.view, player)  # monsters must meet the player as the action has left them
        for actor in game.view.actors:
            if actor is not player:
                if actor.conditional:  # it may have been out of range since they were last worked out
                    refresh_modifiers(game.view, actor)
                pace = 100 + actor.mods.haste
                actor.energy.amount += time * actor.creature.speed * (pace if pace > 10 else 10) // 10_000
