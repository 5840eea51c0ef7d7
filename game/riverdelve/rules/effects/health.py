"""Effects on a creature's body."""

from typing import Annotated, ClassVar

from msgspec import Meta

from levelgen.data.values import Share
from riverdelve.rules.casting import Impact
from riverdelve.rules.combat import hurt, strike
from riverdelve.rules.data.effect import Effect
from riverdelve.rules.data.rulebook import Rulebook
from riverdelve.rules.data.values import Amount, StatusName, spoken, turns_of
from riverdelve.rules.data.voice import Voice
from riverdelve.rules.statuses import add_status, end_status

Points = Annotated[int, Meta(ge=1, le=10_000)]


class Damage(Effect, frozen=True, kw_only=True, tag="damage"):
    """Takes health, with no dice and no defence."""

    amount: Points
    element: Annotated[str, Meta(description='any word, such as "fire", that `immune` can name')] = ""

    def apply(self, impact: Impact) -> None:
        if self.would_work(impact):
            cast = impact.cast
            hurt(cast.game, impact.creature, self.amount, cast.cause, impact.source, borne=cast.borne)

    def would_work(self, impact: Impact) -> bool:
        return self.immunity() not in impact.creature.immune

    def immunity(self) -> str:
        return self.element

    def words(self) -> str:
        return f"deals {self.amount} {spoken(self.element)} damage".replace("  ", " ")

    def wound(self, book: Rulebook) -> int:
        return self.amount


class Strike(Effect, frozen=True, kw_only=True, tag="strike"):
    """A blow from a distance, by the same dice as any other: defence and surprise both count."""

    needs_user: ClassVar[bool] = True
    needs_distance: ClassVar[bool] = True

    power: Amount = 0
    share: Annotated[Share, Meta(description="of the user's attack, added to the power")] = 1
    verb: Annotated[str, Meta(description='as in "the archer shoots you"')] = "hits"

    def __post_init__(self) -> None:
        if not self.power and not self.share:
            raise ValueError("a strike needs a power or a share above 0")

    def apply(self, impact: Impact) -> None:
        if self.would_work(impact):
            power = max(self.power + int(impact.user.attack * self.share), 1)
            strike(impact.game, impact.user, impact.creature, power, self.verb, ranged=True)

    def would_work(self, impact: Impact) -> bool:
        """Nobody strikes themselves, and the player spares the peaceful."""
        return impact.user.hostile != impact.creature.hostile or (
            impact.user.hostile and impact.user is not impact.creature
        )

    def words_in(self, voice: Voice) -> str:
        parts = [str(self.power)] * bool(self.power) + [f"{self.share:.0%} of {voice.users} attack"] * bool(
            self.share
        )
        return f"strikes for up to {' plus '.join(parts)}"

    def wound(self, book: Rulebook) -> int:
        return max(self.power, 1)


class Heal(Effect, frozen=True, kw_only=True, tag="heal"):
    """Gives health back."""

    amount: Points

    def apply(self, impact: Impact) -> None:
        health = impact.creature.health
        if health.now > 0 or impact.creature is impact.source:  # only its own `on_death` saves the dying
            health.now = min(max(health.now, 0) + self.amount, health.full)

    def would_work(self, impact: Impact) -> bool:
        return impact.creature.health.now < impact.creature.health.full

    def words(self) -> str:
        return f"heals {self.amount}"


class Grow(Effect, frozen=True, kw_only=True, tag="grow"):
    """Raises a creature's numbers for good."""

    health: Amount = 0
    attack: Amount = 0
    defence: Amount = 0

    def __post_init__(self) -> None:
        if not (self.health or self.attack or self.defence):
            raise ValueError("it needs health, attack or defence above 0")

    def apply(self, impact: Impact) -> None:
        creature = impact.creature
        if creature.health.now > 0:
            creature.health.full += self.health
            creature.health.now += self.health
            creature.strength.attack += self.attack
            creature.strength.defence += self.defence

    def words(self) -> str:
        gains = [
            f"{amount} {name}" for name in ("health", "attack", "defence") if (amount := getattr(self, name))
        ]
        return f"adds {' and '.join(gains)} for good"


class Afflict(Effect, frozen=True, kw_only=True, tag="status"):
    """Gives a status."""

    name: StatusName
    turns: Annotated[Amount, Meta(description="0 lasts until it is cured")] = 10

    def apply(self, impact: Impact) -> None:
        if impact.creature.health.now > 0 or impact.creature is impact.game.player:  # who may yet be saved
            add_status(impact.game, impact.creature, self.name, self.turns)

    def would_work(self, impact: Impact) -> bool:
        creature, fresh = impact.creature, self.name not in impact.creature.statuses
        return self.immunity() not in creature.immune and (
            fresh or impact.game.book.statuses[self.name].stacking in ("add", "toggle")
        )

    def immunity(self) -> str:
        return self.name

    def words_in(self, voice: Voice) -> str:
        return f"gives the status {voice.title('status', self.name)}" + (
            f" for {turns_of(self.turns)}" if self.turns else ""
        )

    def wound(self, book: Rulebook) -> int:
        status = book.statuses[self.name]
        each_turn = sum(effect.amount for effect in status.on_turn if isinstance(effect, Damage))
        return 0 if status.helpful else each_turn * (self.turns or 100)

    def harm(self, book: Rulebook) -> int:
        return self.wound(book) or int(not book.statuses[self.name].helpful)


class Cure(Effect, frozen=True, kw_only=True, tag="cure"):
    """Ends a status."""

    name: StatusName

    def apply(self, impact: Impact) -> None:
        end_status(impact.game, impact.creature, self.name)

    def would_work(self, impact: Impact) -> bool:
        return self.name in impact.creature.statuses

    def words_in(self, voice: Voice) -> str:
        return f"ends being {voice.title('status', self.name)}"
