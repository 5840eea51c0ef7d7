"""All the data that the rules read."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property

from levelgen.catalog import Catalog
from riverdelve.rules.data.blueprint import Blueprint
from riverdelve.rules.data.house_rules import HouseRules
from riverdelve.rules.data.perk import Start, Status, Talent, TileTriggers
from riverdelve.rules.data.story import Story

#: Runs that were stored in format 1 go on under the data that they began with.
FIRST_EDITION, CURRENT_EDITION = 1, 2


@dataclass(frozen=True, eq=False)
class Rulebook:
    edition: int
    catalog: Catalog
    blueprints: dict[str, Blueprint]
    statuses: dict[str, Status]
    talents: dict[str, Talent]
    starts: dict[str, Start]
    #: Only for the tiles that have any.
    tile_triggers: dict[str, TileTriggers]
    rules: HouseRules
    story: Story

    @cached_property
    def plain_tiles(self) -> frozenset[str]:
        """The tiles on which a step takes a turn, and that is all."""
        return frozenset(
            tile.name
            for tile in self.catalog.tiles
            if tile.move_cost == 1 and not (tile.trodden or tile.water or tile.chasm)
        ).difference(self.tile_triggers)

    @cached_property
    def keys(self) -> frozenset[str]:
        """The entities that tiles ask for. They go on the stage's key ring, and never in a pack."""
        return frozenset(tile.key for tile in self.catalog.tiles if tile.key)

    def names(self) -> dict[str, Collection[str]]:
        """The names of each kind of entry."""
        own: dict[str, Collection[str]] = {
            "entity": self.blueprints,
            "status": self.statuses,
            "talent": self.talents,
        }
        return self.catalog.names() | own
