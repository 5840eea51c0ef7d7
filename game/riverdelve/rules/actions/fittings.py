"""Working doors, lanterns and torches."""

from riverdelve.rules.actions.base import Deed, Directed
from riverdelve.rules.casting import trigger
from riverdelve.rules.components.light import Torch
from riverdelve.rules.data.values import TURN
from riverdelve.rules.flames import set_lantern, set_torch, torch_at, why_not_light
from riverdelve.rules.game import Game, Refusal
from riverdelve.rules.signals import happen
from riverdelve.rules.world.entity import Actor

TORCH_OIL = 20


class Close(Directed, frozen=True):
    def perform(self, game: Game, actor: Actor) -> int:
        cell, entities = self.target(game, actor), game.stage.entities
        if not game.stage.tile(*cell).closes_to or cell in entities.actor_at or cell in entities.props_at:
            raise Refusal("The door will not shut.")
        if not happen(game, cell, "shut"):
            game.stage.set_tile(*cell, game.stage.tile(*cell).closes_to)
        return TURN


class Peek(Directed, frozen=True):
    """Look through a shut door, unseen, until the next action."""

    def perform(self, game: Game, actor: Actor) -> int:
        cell = self.target(game, actor)
        tile = game.stage.tile(*cell)
        if not (tile.door and tile.opaque):
            raise Refusal("There is no shut door there.")
        if actor is game.player:
            game.peephole = cell
            game.say("You put your eye to the keyhole.")
        return TURN


class Shutter(Deed, frozen=True, tag="lantern"):
    """Douse the lantern or light it. Dousing takes no time."""

    def perform(self, game: Game, actor: Actor) -> int:
        lit = not actor.has_flame
        if lit and (reason := why_not_light(game, actor)):
            raise Refusal(reason)
        set_lantern(game, actor, lit=lit)
        return TURN * lit


class Tend(Directed, frozen=True):
    """Snuff a torch, or light it with oil from the lantern. Monsters bring their own tinder."""

    def perform(self, game: Game, actor: Actor) -> int:
        if not (torch := torch_at(game, self.target(game, actor))):
            raise Refusal("There is no torch there.")
        lit = not torch[Torch].lit
        if lit and actor is game.player and game.mode.burns_oil:
            if game.lantern.oil <= TORCH_OIL:
                raise Refusal(f"Lighting a torch takes {TORCH_OIL} oil.")
            game.lantern.oil -= TORCH_OIL
        set_torch(game, torch, lit=lit, by=actor)
        trigger(game, actor, "on_light" if lit else "on_douse", torch)
        return TURN
