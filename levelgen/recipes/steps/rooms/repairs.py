"""Steps that join a level up and tidy it."""

from typing import Annotated

from msgspec import Meta

from levelgen.data.values import TileName
from levelgen.recipes.draft import Draft, Step
from levelgen.recipes.steps.rooms.fields import LAYER, BridgeTile, FloorTile, WallTile
from levelgen.rooms.joining import add_loops, join_regions
from levelgen.rooms.tidying import fill_pockets, smooth_walls, trim_dead_ends
from levelgen.seeds import Rng


class JoinStep(Step, frozen=True, kw_only=True, tag="join"):
    """Tunnels and bridges that make the level one piece."""

    smallest: Annotated[int, Meta(ge=0, le=10**4, description="regions with fewer cells are filled in")] = 0
    wide: Annotated[bool, Meta(description="tunnels three cells wide")] = False
    floor: FloorTile = "floor"
    wall: WallTile = "wall"
    bridge: BridgeTile = "bridge"

    def run(self, draft: Draft, rng: Rng) -> None:
        if self.smallest:
            fill_pockets(draft.level, LAYER, self.wall, smallest=self.smallest)
        join_regions(draft.level, LAYER, self.floor, bridge=self.bridge, wide=self.wide)


class Loops(Step, frozen=True, kw_only=True, tag="loops"):
    """Short cuts through walls, or over gaps, wherever the way round is long."""

    detour: Annotated[int, Meta(ge=4, le=200, description="the fewest steps that a short cut saves")] = 24
    span: Annotated[int, Meta(ge=1, le=50, description="the longest short cut")] = 3
    over_gaps: Annotated[bool, Meta(description="cross water, lava and chasms instead of walls")] = False
    tile: FloorTile = "floor"

    def run(self, draft: Draft, rng: Rng) -> None:
        add_loops(
            draft.level,
            LAYER,
            self.tile,
            detour=self.detour,
            span=self.span,
            over_gaps=self.over_gaps,
            progress=draft.progress,
            seed=rng.fork(),
        )


class Smooth(Step, frozen=True, kw_only=True, tag="smooth"):
    """Clears away specks and spikes of wall."""

    smallest: Annotated[int, Meta(ge=0, le=10**4, description="lumps with fewer cells are cleared")] = 4
    floor: FloorTile = "floor"

    def run(self, draft: Draft, rng: Rng) -> None:
        smooth_walls(draft.level, LAYER, self.floor, smallest=self.smallest)


class Trim(Step, frozen=True, kw_only=True, tag="trim"):
    """Fills in dead ends."""

    length: Annotated[int, Meta(ge=0, le=1000, description="the most cells taken from each")] = 20
    wall: WallTile = "wall"

    def run(self, draft: Draft, rng: Rng) -> None:
        trim_dead_ends(draft.level, LAYER, self.wall, length=self.length)


class Replace(Step, frozen=True, kw_only=True, tag="replace"):
    """Changes every tile of one kind into another, on all layers."""

    old: TileName = "air"
    new: TileName = "wall"

    def run(self, draft: Draft, rng: Rng) -> None:
        ids, tiles = draft.level.ids, draft.level.tiles
        ids[ids == tiles.id_of(self.old, "old")] = tiles.id_of(self.new, "new")


STEPS = (JoinStep, Loops, Smooth, Trim, Replace)
