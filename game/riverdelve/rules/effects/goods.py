"""Effects on what a creature carries."""

from typing import ClassVar

from levelgen.data.values import EntityName
from riverdelve.rules.carrying import has_room_for, put_down, put_in, take_out
from riverdelve.rules.casting import Impact
from riverdelve.rules.components.items import amount_of, is_item
from riverdelve.rules.data.effect import Effect
from riverdelve.rules.data.rulebook import Rulebook
from riverdelve.rules.data.values import Count, a
from riverdelve.rules.data.voice import Voice
from riverdelve.rules.events import Stolen, Took
from riverdelve.rules.game import Game
from riverdelve.rules.world.entity import Actor


def _hand_over(game: Game, actor: Actor, name: str, count: int) -> None:
    if has_room_for(actor, name) and actor.health.now > 0:
        put_in(game, actor, name, count)
    else:
        put_down(game, name, count, actor.cell, known=actor is game.player)


class Steal(Effect, frozen=True, kw_only=True, tag="steal"):
    """The user takes one thing that the target is not wearing."""

    needs_user: ClassVar[bool] = True
    needs_distance: ClassVar[bool] = True

    def _loose(self, impact: Impact) -> list[str]:
        pack, alive = impact.creature.pack, impact.creature.health.now > 0
        loose = set(pack.items) - set(pack.equipped.values())
        return sorted(loose) if alive and impact.creature is not impact.user else []

    def apply(self, impact: Impact) -> None:
        if loose := self._loose(impact):
            game, name = impact.game, impact.game.rng.choice(loose)
            take_out(game, impact.creature, name)
            game.emit(Stolen(impact.user, impact.creature, game.book.blueprints[name]))
            _hand_over(game, impact.user, name, 1)

    def would_work(self, impact: Impact) -> bool:
        return bool(self._loose(impact))

    def words(self) -> str:
        return "steals something"

    def harm(self, book: Rulebook) -> int:
        return 1


class Give(Effect, frozen=True, kw_only=True, tag="give"):
    """Puts an item in a creature's pack, or at its feet if that is full."""

    item: EntityName
    count: Count = 1

    def apply(self, impact: Impact) -> None:
        impact.game.emit(Took(impact.creature, impact.game.book.blueprints[self.item], self.count))
        _hand_over(impact.game, impact.creature, self.item, self.count)

    def words_in(self, voice: Voice) -> str:
        return f"gives {a(voice.title('entity', self.item), self.count)}"

    def flaw(self, book: Rulebook) -> str | None:
        return None if is_item(book.blueprints[self.item]) else f"{self.item!r} is not an item"


class Take(Effect, frozen=True, kw_only=True, tag="take"):
    """Uses up an item that a creature carries, as a price."""

    item: EntityName
    count: Count = 1

    def apply(self, impact: Impact) -> None:
        if self.would_work(impact):
            take_out(impact.game, impact.creature, self.item, self.count)
            if impact.creature is impact.game.player:
                impact.game.say(
                    f"You give up {amount_of(impact.game.book.blueprints[self.item], self.count)}."
                )

    def would_work(self, impact: Impact) -> bool:
        return impact.creature.pack.items.get(self.item, 0) >= self.count

    def words_in(self, voice: Voice) -> str:
        return f"takes {a(voice.title('entity', self.item), self.count)}"

    def flaw(self, book: Rulebook) -> str | None:
        return None if is_item(book.blueprints[self.item]) else f"{self.item!r} is not an item"

    def harm(self, book: Rulebook) -> int:
        return 1
