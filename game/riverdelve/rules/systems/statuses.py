"""A turn in the life of each creature."""

from riverdelve.rules.casting import trigger
from riverdelve.rules.game import Game
from riverdelve.rules.statuses import end_status
from riverdelve.rules.systems.base import System


class StatusClock(System):
    """Creatures run their `on_turn`, statuses wear off, and the player's abilities recover."""

    def run(self, game: Game, time: int) -> None:
        stage = game.stage
        for actor in game.view.actors:
            if not (actor.statuses or actor.triggers) or actor.health.now <= 0 or game.stage is not stage:
                continue
            trigger(game, actor, "on_turn")
            for name, left in list(actor.statuses.items()):
                if left > 1 and name in actor.statuses:
                    actor.statuses[name] -= 1
                elif left == 1 and (actor is game.player or (actor.exists and game.stage is stage)):
                    end_status(game, actor, name)
        readiness = game.player.readiness
        readiness.cooldowns = {name: left - 1 for name, left in readiness.cooldowns.items() if left > 1}
