"""Things that shine."""

from typing import Annotated, Self

from msgspec import Meta

from levelgen.data.schema import Entry
from levelgen.data.values import Colour, default
from riverdelve.rules.data.blueprint import PLAYER, Birth, State
from riverdelve.rules.data.values import Tally

FULL_OIL = 900


class Glow(Entry, frozen=True, kw_only=True):
    light: Colour = default(Colour, "#000")
    light_radius: Annotated[float, Meta(ge=0, le=30)] = 0
    light_power: Annotated[float, Meta(ge=0, le=4, description="multiplies the colour")] = 1


class Burner(Entry, frozen=True, kw_only=True):
    torch: Annotated[bool, Meta(description="a fixture whose light can be snuffed and lit")] = False
    lantern: Annotated[bool, Meta(description="a monster that carries one, as the player does")] = False


class Torch(State):
    lit: bool = True
    spent: Tally = 0  # health that it has given

    @classmethod
    def at_birth(cls, birth: Birth) -> Self | None:
        return cls() if birth.kind[Burner].torch else None


class Lantern(State):
    lit: bool = True
    oil: Tally = FULL_OIL
    dregs: Tally = 0  # hundredths of a unit that have been burnt

    @classmethod
    def at_birth(cls, birth: Birth) -> Self | None:
        return cls() if birth.kind.name == PLAYER or birth.kind[Burner].lantern else None
