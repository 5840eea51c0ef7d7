"""Taking up an offer: of a villager, a traveller, a shrine."""

from levelgen.geometry import Cell
from riverdelve.rules.actions.base import Directed
from riverdelve.rules.carrying import take_out
from riverdelve.rules.casting import Cast, blame, party, run, would_work
from riverdelve.rules.components.land import Earned, Encounter, Offer, Past, Stall
from riverdelve.rules.conditions import holds
from riverdelve.rules.data.values import TURN, a
from riverdelve.rules.game import Game, Refusal
from riverdelve.rules.world.entity import Actor, Entity


def has_earned(game: Game, host: Entity, terms: Earned) -> bool:
    past = game.player.get(Past)
    return (
        game.mode.delves_cleared() >= terms.delves
        and terms.kills[0] <= game.growth.kills <= terms.kills[1]
        and (not terms.after or (past is not None and terms.after in past.remembered))
        and holds(terms.condition, game.view, party(host), party(game.player))
    )


def offers_of(game: Game, host: Entity) -> list[Offer]:
    """Those that it makes now, whether or not the player can pay."""
    taken = stall.taken if (stall := host.get(Stall)) else {}
    return [
        offer
        for offer in host.kind[Encounter].offers
        if offer.name in taken and not 0 < offer.times <= taken[offer.name] and has_earned(game, host, offer)
    ]


def host_at(game: Game, step: Cell) -> Entity | None:
    """Whoever or whatever has an offer to make, one step from the player."""
    (x, y), entities = game.player.cell, game.stage.entities
    cell = x + step[0], y + step[1]
    if not game.view.can_step(x, y, *step):
        return None
    if actor := entities.actor_at.get(cell):
        return actor if not actor.hostile and offers_of(game, actor) else None
    return next((prop for prop in entities.props_at.get(cell, ()) if offers_of(game, prop)), None)


def price_of(game: Game, offer: Offer) -> str:
    """Empty if it is free."""
    items = [a(game.book.blueprints[name].title, count) for name, count in offer.price.items()]
    others = [f"{amount} {noun}" for amount, noun in ((offer.oil, "oil"), (offer.blood, "health")) if amount]
    return " and ".join(items + others)


def _cast(game: Game, host: Entity) -> Cast:
    return Cast(game, party(host), party(game.player), blame(host), game.player)


def why_not_take(game: Game, host: Entity, offer: Offer) -> str:
    """Empty if the player can pay, and would get something for it."""
    player = game.player
    if (
        any(player.pack.items.get(name, 0) < count for name, count in offer.price.items())
        or (offer.oil and game.lantern.oil <= offer.oil)
        or player.health.now <= offer.blood
    ):
        return f"You cannot spare {price_of(game, offer)}."
    return "" if would_work(offer.effects[0], _cast(game, host)) else "You have no need of that now."


class Trade(Directed, frozen=True):
    offer: str

    def perform(self, game: Game, actor: Actor) -> int:
        self.target(game, actor)
        host = host_at(game, (self.dx, self.dy)) if actor is game.player else None
        offers = {offer.name: offer for offer in offers_of(game, host)} if host else {}
        if not host or not (offer := offers.get(self.offer)):
            raise Refusal("That is not on offer.")
        if reason := why_not_take(game, host, offer):
            raise Refusal(reason)
        for name, count in offer.price.items():
            take_out(game, actor, name, count)
        game.lantern.oil -= offer.oil
        actor.health.now -= offer.blood
        if price := price_of(game, offer):
            game.say(f"You give {price}.")
        host[Stall].taken[offer.name] += 1
        if offer.last:
            host[Stall].taken.clear()
        run(offer.effects, _cast(game, host))
        return TURN
