"""What the systems share."""

from dataclasses import dataclass
from typing import ClassVar

import esper

from riverdelve.rules.game import Game
from riverdelve.rules.world.stage import Stage


@dataclass(frozen=True, slots=True)
class Turn:
    game: Game
    stage: Stage  # where the player acted
    time: int  # that the action took


class System(esper.Processor):
    #: False for one that also runs after an action that took no time, or that led to another stage.
    needs_time: ClassVar[bool] = True

    def process(self, turn: Turn) -> None:
        game = turn.game
        # A newcomer to a level has the first move.
        if not self.needs_time or (turn.time and game.stage is turn.stage and not game.ending):
            self.run(game, turn.time)

    def run(self, game: Game, time: int) -> None:
        raise NotImplementedError
