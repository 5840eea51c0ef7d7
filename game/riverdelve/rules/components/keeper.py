"""Keepers, and the fittings of their lairs, by which each can be beaten without a fight."""

from typing import Annotated, Literal, Self

from msgspec import Meta

from levelgen.data.schema import Entry
from levelgen.data.values import TileName, naming
from riverdelve.rules.data.blueprint import Birth, State
from riverdelve.rules.data.values import Positive

Handling = Literal["bump", "step", "light", "snuff", "none"]


class Fitting(Entry, frozen=True, kw_only=True):
    """A fixture of a lair. When none is left to work, the keeper yields."""

    work: Annotated[
        Handling, Meta(description="what is still to be done to it; none is for one that has been worked")
    ] = "none"
    base: Annotated[TileName, Meta(title="the solid tile that is put under it, to be bumped")] = ""

    def __post_init__(self) -> None:
        if self.work in ("bump", "light", "snuff") and not self.base:
            raise ValueError(f"to {self.work} it, it needs a solid tile as its base")


class Keeping(Entry, frozen=True, kw_only=True):
    lair: Annotated[str, naming("vault"), Meta(title="the room round the way out, where it is a keeper")] = ""
    rite: Annotated[str, Meta(description='its quiet way, for the panel: "ring the bells"')] = ""
    fitting: Fitting | None = None


class Relapse(State):
    """A fixture that will turn back into what it was."""

    into: str
    turns: Positive

    @classmethod
    def at_birth(cls, birth: Birth) -> Self | None:
        return None
