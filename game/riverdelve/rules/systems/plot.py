"""What moves the story on."""

from riverdelve.rules.components.keeper import Relapse
from riverdelve.rules.effects.fixtures import transform
from riverdelve.rules.game import Game
from riverdelve.rules.systems.base import System


class Plot(System):
    """The mode sees what the player has done; then fixtures whose time is up turn back."""

    def run(self, game: Game, time: int) -> None:
        game.mode.on_turn(game)
        for fixture in game.stage.entities.having(Relapse):
            relapse = fixture[Relapse]
            if relapse.turns > 1:
                relapse.turns -= 1
            elif relapse.into in game.book.blueprints:  # a save may outlive the mod that named it
                transform(game.stage, fixture, relapse.into)
