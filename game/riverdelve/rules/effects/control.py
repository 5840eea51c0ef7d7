"""Effects that set off other effects."""

from typing import ClassVar

from riverdelve.rules.casting import Impact, party_at, run, would_work
from riverdelve.rules.data.effect import Effect, describe_all
from riverdelve.rules.data.rulebook import Rulebook
from riverdelve.rules.data.voice import Voice
from riverdelve.rules.signals import send_signal


class Signal(Effect, frozen=True, kw_only=True, tag="signal"):
    """Sets off `on_signal`: in its area if it has a radius, and otherwise along the source cell's wires."""

    needs_creature: ClassVar[bool] = False

    def apply(self, impact: Impact) -> None:
        game, stage, origin = impact.game, impact.game.stage, impact.cast.source.cell
        send_signal(
            game, [impact.cell] * (impact.cell != origin) if self.radius else stage.wires.get(origin, ())
        )

    def words(self) -> str:
        return "sends a signal"


class Group(Effect, frozen=True, kw_only=True, tag="all"):
    """Several effects that share one area, one roll of the dice and one condition."""

    needs_creature: ClassVar[bool] = False

    effects: list[Effect]

    def __post_init__(self) -> None:
        if not self.effects:
            raise ValueError("the list of effects is empty")

    def apply(self, impact: Impact) -> None:
        run(self.effects, impact.cast._replace(target=party_at(impact.game, impact.cell)))

    def would_work(self, impact: Impact) -> bool:
        return would_work(self.effects[0], impact.cast._replace(target=party_at(impact.game, impact.cell)))

    def parts(self) -> list[Effect]:
        return self.effects

    def words_in(self, voice: Voice) -> str:
        return describe_all(self.effects, voice).replace(";", " and")

    def wound(self, book: Rulebook) -> int:
        return sum(effect.wound(book) for effect in self.effects)

    def harm(self, book: Rulebook) -> int:
        return sum(effect.harm(book) for effect in self.effects)
