"""Blows at close quarters."""

from levelgen.geometry import DIRECTIONS, Cell
from riverdelve.rules.actions.base import Directed
from riverdelve.rules.awareness import make_noise
from riverdelve.rules.combat import melee_power, strike
from riverdelve.rules.data.values import TURN
from riverdelve.rules.game import Game, Refusal
from riverdelve.rules.stepping import shove
from riverdelve.rules.world.entity import Actor


def foe_in_reach(game: Game, actor: Actor, step: Cell) -> Actor | None:
    """The foe that a blow in this direction would hit. Beyond the next cell, only one that is in sight."""
    (x, y), (dx, dy) = actor.position.cell, step
    for distance in range(1 + max(actor.mods.reach, 0)):
        if not game.view.can_step(x, y, dx, dy):
            break
        x, y = x + dx, y + dy
        if other := game.stage.entities.actor_at.get((x, y)):
            unseen = distance and actor is game.player and not game.view.sees_actor(other)
            return other if other.hostile != actor.hostile and not unseen else None
    return None


class Melee(Directed, frozen=True):
    def perform(self, game: Game, actor: Actor) -> int:
        return self._swing(game, actor, "hits", 1)

    def _swing(self, game: Game, actor: Actor, verb: str, multiplier: int) -> int:
        step, stage, rules, mods = (self.dx, self.dy), game.stage, game.rules, actor.mods
        if step not in DIRECTIONS or not (target := foe_in_reach(game, actor, step)):
            raise Refusal("There is no foe there.")
        actor.mind.facing = step  # type: ignore[assignment]
        (x, y), power, sneak = target.cell, melee_power(game, actor, target), target.unaware
        behind = stage.entities.actor_at.get((x + self.dx, y + self.dy)) if mods.pierce else None
        strike(game, actor, target, power, verb, multiplier=multiplier)
        if game.stage is stage:
            if (
                loudness := rules.sneak_blow_loudness
                if sneak and (target.health.now <= 0 or target.mods.helpless)
                else rules.blow_loudness
            ):
                make_noise(game, (x, y), loudness + max(mods.noise, 0), actor)
            if behind and behind.hostile != actor.hostile:
                strike(game, actor, behind, power, verb)
            if mods.knockback and game.stage is stage and target.cell == (x, y):
                shove(game, target, step)
        return max(TURN + 10 * mods.delay, 10)


class Pounce(Melee, frozen=True):
    """A lurker's blow from hiding."""

    def perform(self, game: Game, actor: Actor) -> int:
        if not actor.conduct.lurks:
            raise Refusal("You cannot pounce.")
        return self._swing(game, actor, "leaps from the dark at", 2)
