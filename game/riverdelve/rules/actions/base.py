"""What every action has in common."""

from msgspec import Struct

from levelgen.geometry import DIRECTIONS, Cell
from riverdelve.rules.casting import trigger
from riverdelve.rules.data.values import TURN
from riverdelve.rules.game import Game, Refusal
from riverdelve.rules.signals import happen
from riverdelve.rules.world.entity import Actor


class Deed(Struct, frozen=True, array_like=True, tag=str.lower):
    """The base of every action. A replay stores one as its lower-case name and its fields."""

    def perform(self, game: Game, actor: Actor) -> int:
        """Returns the time taken, where 100 is a turn, or raises a Refusal having changed nothing."""
        raise NotImplementedError


class Directed(Deed, frozen=True):
    dx: int
    dy: int

    def target(self, game: Game, actor: Actor) -> Cell:
        x, y = actor.position.cell
        if (self.dx, self.dy) not in DIRECTIONS or not game.view.area.contains(x + self.dx, y + self.dy):
            raise Refusal("You cannot go that way.")
        return x + self.dx, y + self.dy


class Wait(Deed, frozen=True):
    def perform(self, game: Game, actor: Actor) -> int:
        if actor is game.player and game.stage.lockwork.active:
            happen(game, actor.cell, "wait")
        trigger(game, actor, "on_wait")
        return TURN
