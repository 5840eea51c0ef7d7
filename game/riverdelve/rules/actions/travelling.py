"""A whole journey as one action."""

from riverdelve.rules.actions.base import Deed
from riverdelve.rules.data.values import TURN
from riverdelve.rules.game import Game, Refusal
from riverdelve.rules.world.entity import Actor


class Travel(Deed, frozen=True):
    """To a known place. The mode says which those are, and how many turns pass on the way."""

    x: int
    y: int

    def perform(self, game: Game, actor: Actor) -> int:
        if actor is not game.player:
            raise Refusal("Only the player travels.")
        game.mode.travel(game, (self.x, self.y))
        return TURN
