"""Steps that flood a dungeon with water or lava, or take its floor away."""

from typing import Annotated

from msgspec import Meta

from levelgen.data.values import TileName
from levelgen.dressing.water import Liquid, add_channels, add_lakes, add_streams
from levelgen.recipes.draft import Draft, Step
from levelgen.recipes.steps.rooms.fields import LAYER, BridgeTile, FloorTile
from levelgen.seeds import Rng


class _Flood(Step, frozen=True, kw_only=True):
    tile: Annotated[TileName, Meta(title="water, lava, a chasm or the like")] = "deep_water"
    shore: Annotated[TileName, Meta(title="laid all round it; empty for none")] = ""
    bridge: BridgeTile = "bridge"
    floor: FloorTile = "floor"

    @property
    def liquid(self) -> Liquid:
        return Liquid(self.tile, self.floor, self.bridge, self.shore)


class Lakes(_Flood, frozen=True, kw_only=True, tag="lakes"):
    """Lakes or chasms, bridged wherever they would cut the level in two."""

    coverage: Annotated[float, Meta(ge=0, le=1, description="the share of the level that is flooded")] = 0.12
    scale: Annotated[float, Meta(ge=2, le=1000, description="about how wide a lake is")] = 12

    def run(self, draft: Draft, rng: Rng) -> None:
        add_lakes(draft.level, LAYER, self.liquid, coverage=self.coverage, scale=self.scale, seed=rng.fork())


class Stream(_Flood, frozen=True, kw_only=True, tag="stream"):
    """A winding stream or rift from one end of the level to the other, with bridges."""

    width: Annotated[float, Meta(ge=1, le=100, description="in cells, on average")] = 3

    def run(self, draft: Draft, rng: Rng) -> None:
        add_streams(draft.level, LAYER, self.liquid, width=self.width, seed=rng.fork())


class Channels(_Flood, frozen=True, kw_only=True, tag="channels"):
    """Floods the middle of every wide passage and room, with bridges."""

    ledge: Annotated[int, Meta(ge=1, le=100, description="the dry cells left along each wall")] = 1

    def run(self, draft: Draft, rng: Rng) -> None:
        add_channels(draft.level, LAYER, self.liquid, ledge=self.ledge)


STEPS = (Lakes, Stream, Channels)
