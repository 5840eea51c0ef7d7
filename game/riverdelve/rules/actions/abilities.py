"""Using an ability, and learning a talent."""

from levelgen.geometry import Cell
from riverdelve.rules.actions.base import Deed
from riverdelve.rules.actions.handling import cause_by
from riverdelve.rules.aiming import flight, gap
from riverdelve.rules.carrying import take_out
from riverdelve.rules.casting import Cast, party, party_at, run
from riverdelve.rules.conditions import holds
from riverdelve.rules.data.ability import Ability
from riverdelve.rules.data.perk import Perk
from riverdelve.rules.data.values import TURN, turns_of
from riverdelve.rules.data.voice import YOU, Voice
from riverdelve.rules.events import Invoked, Learnt, Warned
from riverdelve.rules.game import Game, Refusal
from riverdelve.rules.growth import talents_on_offer
from riverdelve.rules.world.entity import Actor
from riverdelve.rules.world.perks import gather_perks


def ability_named(actor: Actor, name: str) -> Ability | None:
    return next((ability for ability in actor.abilities if ability.name == name and ability.effects), None)


def path_of(game: Game, actor: Actor, ability: Ability, aim: Cell, *, as_seen: bool = False) -> list[Cell]:
    """The cells on its way, of which the last is where it lands. Empty if it cannot be aimed there."""
    if ability.aim == "self":
        return [actor.cell]
    if ability.direct:
        in_sight = actor is not game.player or game.view.sees(*aim)
        return [aim] * (in_sight and gap(actor.cell, aim) <= ability.range and game.view.area.contains(*aim))
    if ability.range == 1:
        return [aim] * game.view.within_reach(actor.cell, aim)
    return flight(game, actor.cell, aim, ability.range, as_seen=as_seen)


def cast_of(game: Game, actor: Actor, ability: Ability, cell: Cell) -> Cast:
    target = party_at(game, cell)
    return Cast(game, party(actor), target, cause_by(game, actor, ability.title), target.entity)


def why_not_ready(actor: Actor, ability: Ability) -> str:
    if turns := actor.readiness.cooldowns.get(ability.name):
        return f"It needs {turns_of(turns)} more."
    if ability.oil and (not actor.lantern or actor.lantern.oil <= ability.oil):
        return f"It takes {ability.oil} oil."
    return ""


def _insist_on(ability: Ability, cast: Cast) -> None:
    """Refuse, with the first part of its condition that does not hold."""
    for part in ability.condition.parts():
        if not holds(part, cast.game.view, cast.source, cast.target):
            words = part.describe(ability.aimed(Voice(cast.game.book, YOU)))
            needed, negated, state = words.partition(" not ")
            raise Refusal(f"Not while {needed} {state}." if negated else f"Only if {needed}.")


class Invoke(Deed, frozen=True):
    ability: str
    x: int = 0
    y: int = 0

    def perform(self, game: Game, actor: Actor) -> int:
        readiness, aim = actor.readiness, (self.x, self.y)
        committed, readiness.warned = readiness.warned is not None, None
        if not (ability := ability_named(actor, self.ability)):
            raise Refusal("You cannot do that.")
        if reason := why_not_ready(actor, ability):
            raise Refusal(reason)
        if not (path := path_of(game, actor, ability, aim)):
            raise Refusal("You cannot reach that.")
        cast = cast_of(game, actor, ability, path[-1])
        if actor is game.player:  # a monster has weighed the condition already
            _insist_on(ability, cast)
        elif ability.warning and not committed:
            readiness.warned = ability.name, aim
            game.emit(Warned(actor, ability))
            return TURN
        self._pay(game, actor, ability)
        game.emit(Invoked(actor, ability, path))
        run(ability.effects, cast)
        return ability.time

    def _pay(self, game: Game, actor: Actor, ability: Ability) -> None:
        if ability.cooldown:
            actor.readiness.cooldowns[ability.name] = ability.cooldown
        if actor.lantern and (actor is not game.player or game.mode.burns_oil):
            actor.lantern.oil -= ability.oil
        givers = (
            name
            for name in actor.pack.items
            if any(given.effects is ability.effects for given in game.book.blueprints[name][Perk].abilities)
        )
        if ability.spends and (giver := next(givers, None)):
            take_out(game, actor, giver)


class Learn(Deed, frozen=True):
    talent: str

    def perform(self, game: Game, actor: Actor) -> int:
        if actor is not game.player or self.talent not in (talent.name for talent in talents_on_offer(game)):
            raise Refusal("That talent is not on offer.")
        game.growth.talents.append(self.talent)
        game.growth.talents_due -= 1
        gather_perks(game.book, actor)
        game.emit(Learnt(game.book.talents[self.talent]))
        return 0
