"""Fire, gas and whatever else fills a cell for a while, and spreads."""

from typing import Annotated, Literal, Self

from msgspec import Meta

from levelgen.data.schema import Entry
from levelgen.data.values import Colour, EntityName, Share, TileName, default
from riverdelve.rules.data.blueprint import Birth, State
from riverdelve.rules.data.values import Amount


class Cloud(Entry, frozen=True, kw_only=True):
    """A cell holds one. Its entity's `on_turn` and `on_enter` work on whoever is in it."""

    bg: Colour = default(Colour, "#484850")
    opaque: bool = False
    harm: Annotated[Amount, Meta(description="damage for each turn spent in it")] = 0
    element: Annotated[str, Meta(description="of that damage")] = ""
    shunned: Annotated[bool, Meta(description="monsters go round it")] = False
    floats: Annotated[bool, Meta(description="running water carries it")] = False
    burns: Annotated[bool, Meta(description="spreads only over tiles that burn, and consumes them")] = False
    changes: Annotated[dict[TileName, TileName], Meta(description="what it makes of the tiles under it")] = {}
    over: Annotated[list[TileName], Meta(description="the only tiles that it spreads to")] = []
    never: Annotated[
        list[Literal["water", "chasm", "door"]], Meta(description="tiles that cannot hold it")
    ] = []
    spread: Annotated[Share, Meta(description="the chance, each turn, for each cell beside it")] = 0
    outdoors: Annotated[Share, Meta(description="multiplies that chance under the open sky")] = 1
    spread_turns: Annotated[
        Amount, Meta(description="how long it lasts where it spreads; with 0, half as long as its source")
    ] = 0
    meets: Annotated[
        dict[EntityName, EntityName], Meta(description="what each other cloud turns into beside this one")
    ] = {}
    leaves: Annotated[EntityName, Meta(title="the cloud that follows it")] = ""


class Vapour(Entry, frozen=True, kw_only=True):
    cloud: Cloud | None = None


class Lifetime(State):
    """Turns until it vanishes. Clouds have one, and so may anything that an effect spawns."""

    turns: int = 10

    @classmethod
    def at_birth(cls, birth: Birth) -> Self | None:
        return cls() if birth.kind[Vapour].cloud else None
