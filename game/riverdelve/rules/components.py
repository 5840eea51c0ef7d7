"""What an entity is made of. An entity keeps its set of components for life; turns change their fields."""

from dataclasses import dataclass
from typing import Annotated, Literal

from msgspec import Meta, Struct

from riverdelve.rules.blueprints import Blueprint, Slot

FULL_OIL = 900
#: The group of the one who guards a floor's way out.
KEEPER = "keeper"

# The bounds are far beyond play, and are there for reading saves.
Tally = Annotated[int, Meta(ge=0, le=10**9)]
Positive = Annotated[int, Meta(ge=1, le=10**9)]
Energy = Annotated[int, Meta(ge=-(10**9), le=1000)]
State = Literal["asleep", "wandering", "hunting", "fleeing", "lurking"]
Condition = Literal["poisoned", "hasted", "drugged", "snuffed"]


class Body(Struct):
    uid: int  # fixes the order of turns; unlike esper's ids, it survives a save
    name: str
    x: int
    y: int
    group: str = ""
    seen: bool = False
    dropped: bool = False
    count: Positive = 1


class Fighter(Struct):
    health: Annotated[int, Meta(ge=-(10**9), le=10**9)]
    max_health: Positive
    attack: Tally
    defence: Tally
    energy: Energy = 0
    conditions: dict[Condition, Positive] = {}
    items: dict[str, Positive] = {}


class Mind(Struct):
    state: State
    goal: tuple[int, int]  # where it last saw its prey, or is wandering to
    patience: int = 0  # turns left before it gives up the hunt
    cooldown: int = 0


class Hero(Struct):
    level: Positive = 1
    experience: Tally = 0
    kills: int = 0
    lantern: bool = True
    oil: Tally = FULL_OIL
    mending: Tally = 0  # progress towards the next point of health
    equipped: dict[Slot, str] = {}


class Frozen(Struct, omit_defaults=True):
    """An entity outside any world: on the stairs, in an evicted chunk, or in a save."""

    body: Body
    fighter: Fighter | None = None
    mind: Mind | None = None
    hero: Hero | None = None


@dataclass(slots=True, eq=False)
class Prop:
    """A handle on an esper entity and its components, which saves looking them up in every turn."""

    entity: int
    kind: Blueprint
    body: Body

    @property
    def cell(self) -> tuple[int, int]:
        return self.body.x, self.body.y


@dataclass(slots=True, eq=False)
class Actor(Prop):
    fighter: Fighter
    mind: Mind

    @property
    def unaware(self) -> bool:
        return self.mind.state in ("asleep", "wandering")
