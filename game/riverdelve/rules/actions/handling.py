"""Picking up, dropping, using and throwing."""

from riverdelve.rules.actions.base import Deed
from riverdelve.rules.aiming import flight, throw_range
from riverdelve.rules.awareness import make_noise
from riverdelve.rules.carrying import (
    has_room_for,
    items_at,
    landing_for,
    pick_up,
    put_down,
    require,
    take_out,
)
from riverdelve.rules.casting import Cast, blame, party, party_at, run
from riverdelve.rules.components.items import Item, Stack
from riverdelve.rules.data.blueprint import Blueprint
from riverdelve.rules.data.values import TURN
from riverdelve.rules.events import Dropped, Equipped, Threw, Used
from riverdelve.rules.game import Game, Refusal
from riverdelve.rules.locks import struck_part
from riverdelve.rules.signals import happen
from riverdelve.rules.world.entity import Actor
from riverdelve.rules.world.perks import gather_perks


def cause_by(game: Game, actor: Actor, title: str) -> str:
    return f"your own {title}" if actor is game.player else blame(actor)


class PickUp(Deed, frozen=True):
    def perform(self, game: Game, actor: Actor) -> int:
        if not (items := items_at(game, actor.cell)):
            raise Refusal("There is nothing here to pick up.")
        if not (fitting := [item for item in items if has_room_for(actor, item.kind.name)]):
            raise Refusal("Your pack is full. Drop something first.")
        pick_up(game, actor, max(fitting, key=lambda item: item.identity.uid))
        return TURN


class _WithItem(Deed, frozen=True):
    item: str

    def carried(self, game: Game, actor: Actor) -> Blueprint:
        require(actor, self.item)
        return game.book.blueprints[self.item]


class Drop(_WithItem, frozen=True):
    def perform(self, game: Game, actor: Actor) -> int:
        kind = self.carried(game, actor)
        count = actor.pack.items[self.item]
        if not landing_for(game, actor.cell):
            raise Refusal("It would be lost here.")
        take_out(game, actor, self.item, count)
        game.emit(Dropped(actor, kind))
        if dropped := put_down(game, self.item, count, actor.cell, known=actor is game.player):
            dropped[Stack].dropped = actor is game.player
        return TURN


class Use(_WithItem, frozen=True):
    """Consume an item, or put gear on or take it off."""

    def perform(self, game: Game, actor: Actor) -> int:
        kind, equipped = self.carried(game, actor), actor.pack.equipped
        item = kind[Item]
        if item.gear:
            worn = equipped.pop(item.gear.slot, "") != self.item
            if worn:
                equipped[item.gear.slot] = self.item
            gather_perks(game.book, actor)
            game.emit(Equipped(actor, kind, worn))
        elif item.use:
            take_out(game, actor, self.item)
            game.emit(Used(actor, kind))
            run(item.use, Cast(game, party(actor), party(actor), cause_by(game, actor, kind.title)))
        else:
            raise Refusal(
                f"The {kind.title} {'is for throwing' if item.thrown else 'cannot be used like that'}."
            )
        return TURN


class Throw(_WithItem, frozen=True):
    x: int
    y: int

    def perform(self, game: Game, actor: Actor) -> int:
        kind, stage = self.carried(game, actor), game.stage
        path = flight(game, actor.cell, (self.x, self.y), throw_range(actor))
        part = struck_part(game, (self.x, self.y), path) if actor is game.player else None
        if not (path := path or [actor.cell] * bool(part)):
            raise Refusal("There is no room to throw it there.")
        item, cell = kind[Item], path[-1]
        take_out(game, actor, self.item)
        game.emit(Threw(actor, kind, path))
        make_noise(game, cell, 0 if cell in stage.entities.actor_at else game.rules.throw_loudness, actor)
        run(item.thrown, Cast(game, party(actor), party_at(game, cell), cause_by(game, actor, kind.title)))
        if part and game.stage is stage:
            happen(game, part, "throw")
        if item.reusable or not item.thrown:
            put_down(
                game, self.item, 1, cell if game.stage is stage else actor.cell, known=actor is game.player
            )
        return TURN
