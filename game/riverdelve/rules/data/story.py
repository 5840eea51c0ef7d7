"""The contents of adventure.toml: the delves, their floors, and what is said along the way."""

from typing import Annotated

from msgspec import Meta

from levelgen.data.schema import Entry
from levelgen.data.values import Colour, EntityName, TileName, default, naming
from riverdelve.rules.data.values import Count

Side = Annotated[int, Meta(ge=20, le=256)]


class Floor(Entry, frozen=True, kw_only=True):
    recipe: Annotated[str, naming("recipe")]
    size: tuple[Side, Side] = (56, 34)
    depth: Annotated[int, Meta(ge=1, le=100, description="how dangerous and rich its random picks are")] = 1
    ambient: Colour = default(Colour, "#000")
    packs: Annotated[dict[EntityName, Count], Meta(description="how many packs of each entity")] = {}
    keeper: Annotated[EntityName, Meta(title="who waits at the way out")] = ""


class Delve(Entry, frozen=True, kw_only=True):
    title: str
    arrival: str
    cleared: str
    floors: list[Floor]

    def __post_init__(self) -> None:
        if not self.floors:
            raise ValueError("a delve needs at least one floor")


class AddedDelve(Delve, frozen=True, kw_only=True):
    """A delve that a mod adds to whatever story there is."""

    before: Annotated[
        str, Meta(description="the title of the delve that follows it; by default the last")
    ] = ""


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

    def __post_init__(self) -> None:
        if not 1 <= len(self.delves) <= 8:
            raise ValueError("an adventure needs 1 to 8 delves")
        if not self.delves[-1].floors[-1].keeper:
            raise ValueError("the last floor needs a keeper: the final foe")
