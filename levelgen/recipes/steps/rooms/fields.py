"""Parameters that several steps share."""

from typing import Annotated

from msgspec import Meta

from levelgen.data.values import TileName
from levelgen.recipes.draft import Draft

LAYER = 0
FloorTile = Annotated[TileName, Meta(title="the tile that is dug")]
WallTile = Annotated[TileName, Meta(title="the tile that is built")]
BridgeTile = Annotated[TileName, Meta(title="laid over water, lava and chasms")]
On = Annotated[tuple[TileName, ...], Meta(description="only on these tiles; by default, on any dry ground")]
FixedCount = Annotated[int, Meta(ge=0, le=10**7, description="a fixed number, in place of the density")]
Density = Annotated[float, Meta(ge=0, le=100, description="how many to 1,000 cells")]


def scaled(draft: Draft, count: int | None, density: float) -> int:
    """`count`, or else as many as `density` gives on this level: at least one, unless it is 0."""
    if count is not None:
        return count
    return max(round(draft.level.width * draft.level.height * density / 1000), int(density > 0))
