"""Who is who in a generated description, and what things are called."""

from typing import Any, NamedTuple, Self

from riverdelve.rules.data.values import spoken

YOU, IT, TARGET = "you", "it", "the target"


class Voice(NamedTuple):
    """The words for whoever causes an effect, for its usual target, and for the other party."""

    #: A Rulebook. Without one, entries go by their names.
    book: Any = None
    user: str = "the user"
    target: str = TARGET
    other: str = "the other"

    def title(self, kind: str, name: str) -> str:
        """What the screen calls an "entity", a "status" or a "tile"."""
        if self.book and kind == "entity" and name in self.book.blueprints:
            return str(self.book.blueprints[name].title)
        if self.book and kind == "status" and name in self.book.statuses:
            return str(self.book.statuses[name].title.lower())
        return spoken(name)

    @property
    def users(self) -> str:
        """The user's: "your", "its" or "the bearer's"."""
        return {YOU: "your", IT: "its"}.get(self.user, f"{self.user}'s")

    @property
    def foe(self) -> str:
        """Whom the user fights. A monster has only one foe."""
        return YOU if self.user == IT else TARGET

    def at(self, target: str) -> Self:
        """The same, with another usual target."""
        return self._replace(target=target)


#: For data that is read apart from any game.
NEUTRAL = Voice()
