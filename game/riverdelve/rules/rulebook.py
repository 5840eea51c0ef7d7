"""All the data that the rules read."""

from collections.abc import Collection
from dataclasses import dataclass

from levelgen.catalog import Catalog
from riverdelve.rules.blueprints import Blueprint
from riverdelve.rules.story import Story


@dataclass(frozen=True)
class Rulebook:
    catalog: Catalog
    blueprints: dict[str, Blueprint]
    story: Story

    def names(self) -> dict[str, Collection[str]]:
        """The names of each kind of entry."""
        return self.catalog.names() | {"entity": self.blueprints}


class Refusal(Exception):
    """An action that cannot be done. It takes no time, and its message is for the player."""
