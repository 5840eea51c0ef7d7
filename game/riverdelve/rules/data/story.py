"""The contents of adventure.toml: the delves, their floors, and what is said along the way."""

from typing import Annotated, Any

from msgspec import Meta

from levelgen.arguments import unknown
from levelgen.data.schema import Entry
from levelgen.data.values import Colour, EntityName, TileName, default, naming
from riverdelve.rules.data.blueprint import Weight
from riverdelve.rules.data.values import Count, Reach

FloorSide = Annotated[int, Meta(ge=20, le=256)]
Draws = Annotated[list[str], Meta(description="the pools that it takes one card from each of")]
#: Kept as they are written, so that a save can hold steps of any kind.
StepTables = list[dict[str, Any]]


class _Contents(Entry, frozen=True, kw_only=True):
    packs: Annotated[dict[EntityName, Count], Meta(description="how many packs of each entity")] = {}
    keeper: Annotated[EntityName, Meta(title="who waits at the way out")] = ""
    steps: Annotated[StepTables, Meta(description="recipe steps to run before the stairs are placed")] = []
    last_steps: Annotated[StepTables, Meta(description="recipe steps to run after all the recipe's own")] = []
    without: Annotated[list[str], Meta(description="kinds of step that are left out of the recipe")] = []
    awake: Annotated[bool, Meta(description="no pack starts asleep")] = False


class Card(_Contents, frozen=True, kw_only=True):
    """One choice in a pool. Its packs and steps are added to a floor's, and its other fields replace them."""

    pool: Annotated[str, Meta(min_length=1, description="any name, which `draws` can then give")]
    weight: Weight = 1
    recipe: Annotated[str, naming("recipe")] = ""
    ambient: Colour | None = None
    says: Annotated[str, Meta(description="added to the `arrival` of a delve that draws it")] = ""


class Floor(_Contents, frozen=True, kw_only=True):
    recipe: Annotated[str, naming("recipe")]
    size: tuple[FloorSide, FloorSide] = (56, 34)
    depth: Annotated[int, Meta(ge=1, le=100, description="how dangerous and rich its random picks are")] = 1
    ambient: Colour = default(Colour, "#000")
    draws: Draws = []


class Delve(Entry, frozen=True, kw_only=True):
    title: str
    arrival: str
    cleared: str
    floors: list[Floor]
    draws: Draws = []

    def __post_init__(self) -> None:
        if not self.floors:
            raise ValueError("a delve needs at least one floor")


class AddedDelve(Delve, frozen=True, kw_only=True):
    """A delve that a mod adds to whatever story there is."""

    before: Annotated[
        str, Meta(description="the title of the delve that follows it; by default the last")
    ] = ""


class SideDelve(Delve, frozen=True, kw_only=True):
    """A delve off the trail, which need not be cleared."""

    rumour: Annotated[str, Meta(description="its risk and its reward, as a villager tells them")]


class Scenery(Entry, frozen=True, kw_only=True):
    """The tiles that the adventure lays over the generated land."""

    trail: TileName
    bridge: TileName
    crag: TileName
    mouth: TileName
    caved_in: TileName
    jetty: TileName
    mooring: TileName
    spring: TileName
    fouled: dict[TileName, TileName]


class Story(Entry, frozen=True, kw_only=True):
    opening: str
    victory: str
    scenery: Scenery
    delves: list[Delve]
    island: Floor
    island_arrival: str
    varied_land: Annotated[bool, Meta(description="regions, continents and biomes")] = False
    more_delves: Annotated[list[AddedDelve], Meta(description="every mod's are added to `delves`")] = []
    cards: list[Card] = []
    more_cards: Annotated[list[Card], Meta(description="every mod's are added to `cards`")] = []
    side_delves: list[SideDelve] = []
    more_side_delves: Annotated[list[SideDelve], Meta(description="added to `side_delves`")] = []
    side_count: Annotated[int, Meta(ge=0, le=8, description="how many side delves one run has")] = 2
    gossips: Annotated[list[EntityName], Meta(description="who tell rumours to a player beside them")] = []
    wayside: Annotated[
        Reach,
        Meta(description="the way to each delve halts once, for a site with offers this near the trail"),
    ] = 0
    river_clears: Annotated[bool, Meta(description="the river runs clean below each cleared delve")] = False

    @property
    def every_delve(self) -> list[Delve]:
        """Side delves are numbered on from the others."""
        return [*self.delves, *self.side_delves]

    def pool(self, name: str) -> list[Card]:
        return [card for card in self.cards if card.pool == name]

    def check_draws(self) -> None:
        """Raises a ValueError for a pool that has no cards."""
        pools = {card.pool for card in self.cards}
        drawers = {"island": self.island.draws} | {
            delve.title: [*delve.draws, *(pool for floor in delve.floors for pool in floor.draws)]
            for delve in self.every_delve
        }
        for title, draws in drawers.items():
            if missing := [name for name in draws if name not in pools]:
                raise ValueError(f"{title!r}: draws: {unknown('pool', missing[0], pools)}")

    def __post_init__(self) -> None:
        if not 1 <= len(self.delves) <= 8:
            raise ValueError("an adventure needs 1 to 8 delves")
        if not self.delves[-1].floors[-1].keeper:
            raise ValueError("the last floor needs a keeper: the final foe")
