"""A zone, as a recipe gives it."""

from typing import Annotated

from msgspec import Meta

from levelgen.data.schema import Entry
from levelgen.data.values import TileName
from levelgen.level import MAX_SIDE


class Zone(Entry, frozen=True):
    """A belt of land at one height. A list of them runs from the lowest ground to the highest."""

    tile: TileName
    z: Annotated[int, Meta(ge=0, lt=MAX_SIDE, description="the layer that its surface is on")] = 0
    share: Annotated[float, Meta(ge=0, le=1000, description="its area, relative to the others'")] = 1
    under: Annotated[TileName, Meta(title="what lies beneath it")] = "dirt"
