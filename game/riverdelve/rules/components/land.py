"""What there is to come upon: sites in the wilds, those who make offers, and what is remembered."""

from textwrap import dedent
from typing import Annotated, Self

from msgspec import Meta

from levelgen.data.schema import Entry
from levelgen.data.values import EntityName, TileName
from riverdelve.rules.data.blueprint import Birth, State, Weight
from riverdelve.rules.data.condition import Condition, condition_field
from riverdelve.rules.data.effect import Effect
from riverdelve.rules.data.values import Amount, Count, Reach, Tally

#: In a site's drawing: where its own entity stands.
HEART = "*"
LARGEST_SITE = 15


class Site(Entry, frozen=True, kw_only=True):
    """A small scene that the adventure's open land may have, round the entity that gives it."""

    weight: Weight = 1
    drawing: Annotated[str, Meta(description="* is the entity itself, and a space changes nothing")] = HEART
    tiles: Annotated[dict[str, TileName], Meta(description="for letters of the drawing")] = {}
    entities: Annotated[dict[str, EntityName], Meta(description="for letters of the drawing")] = {}
    ground: Annotated[TileName, Meta(title="for a full stop, and under each entity")] = ""
    on: Annotated[list[TileName], Meta(description="all that it may cover; by default, the `wilds`")] = []
    apart: Annotated[Reach, Meta(description="the cells that it keeps from the trail")] = 1
    far: Annotated[Amount, Meta(description="the cells that it keeps from the home village")] = 0

    def __post_init__(self) -> None:
        letters = "".join(self.rows)
        if letters.count(HEART) != 1:
            raise ValueError(f"the drawing needs exactly one {HEART}, where the entity itself stands")
        if max(len(self.rows), len(self.rows[0])) > LARGEST_SITE:
            raise ValueError(f"the drawing may be at most {LARGEST_SITE} cells each way")
        if strange := set(letters) - {*self.tiles, *self.entities, HEART, " ", "."}:
            raise ValueError(f"the drawing has {min(strange)!r}, which is in neither tiles nor entities")

    @property
    def rows(self) -> list[str]:
        rows = [row.rstrip() for row in dedent(self.drawing).strip("\n").rstrip().splitlines()]
        return [row.ljust(max(map(len, rows))) for row in rows]


class Earned(Entry, frozen=True, kw_only=True):
    """What the player must be, or have done."""

    condition: Condition = condition_field()
    delves: Annotated[Amount, Meta(description="the fewest cleared")] = 0
    kills: Annotated[tuple[Amount, Amount], Meta(description="the fewest and the most")] = (0, 10_000)
    after: Annotated[EntityName, Meta(title="one whose `remember` effect has been set off")] = ""


class Greeting(Earned, frozen=True, kw_only=True):
    """The first that the player has earned is shown above the offers."""

    text: Annotated[str, Meta(min_length=1)]


class Offer(Earned, frozen=True, kw_only=True):
    """One line of the menu that opens when the player walks into a creature or a fixture."""

    name: Annotated[str, Meta(min_length=1, description="the line itself")]
    effects: Annotated[list[Effect], Meta(min_length=1, description="on the player")]
    price: Annotated[dict[EntityName, Count], Meta(description="items that it takes")] = {}
    oil: Annotated[Amount, Meta(description="lantern oil that it takes")] = 0
    blood: Annotated[Amount, Meta(description="health that it takes, and never the last")] = 0
    times: Annotated[Amount, Meta(description="that it can be taken; 0 is no limit")] = 1
    last: Annotated[bool, Meta(description="taking it ends all the offers")] = False
    rare: Annotated[bool, Meta(description="only `stock` of these are made by any one entity")] = False


class Encounter(Entry, frozen=True, kw_only=True):
    site: Site | None = None
    offers: list[Offer] = []
    stock: Annotated[Count, Meta(description="how many of its rare offers each one makes")] = 2
    greetings: list[Greeting] = []

    def __post_init__(self) -> None:
        names = [offer.name for offer in self.offers]
        if twice := [name for name in names if names.count(name) > 1]:
            raise ValueError(f"two offers are named {twice[0]!r}")


class Stall(State):
    """The offers that it still makes, each with how often it has been taken."""

    taken: dict[str, Tally] = {}

    @classmethod
    def at_birth(cls, birth: Birth) -> Self | None:
        encounter = birth.kind[Encounter]
        if not encounter.offers:
            return None
        rare = birth.rng.shuffled(offer.name for offer in encounter.offers if offer.rare)
        return cls({offer.name: 0 for offer in encounter.offers if offer.name not in rare[encounter.stock :]})


class Past(State):
    """The player gets one when there is first something to put in it."""

    remembered: list[str] = []
    slept: Tally = 0  # turns by which the sky is ahead of the game's own count

    @classmethod
    def at_birth(cls, birth: Birth) -> Self | None:
        return None
