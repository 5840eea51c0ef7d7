"""Steps that make rooms and corridors."""

from math import isqrt
from typing import Annotated

from msgspec import Meta

from levelgen.recipes.draft import Draft, Step
from levelgen.recipes.steps.rooms.fields import LAYER, Density, FixedCount, FloorTile, WallTile, scaled
from levelgen.rooms.accretion import MIXED, accrete_rooms
from levelgen.rooms.bsp import bsp_rooms, scatter_rooms
from levelgen.rooms.buds import bud_rooms
from levelgen.rooms.maze import carve_maze
from levelgen.rooms.recursive import build_recursive_room
from levelgen.rooms.shapes import ShapeName
from levelgen.seeds import Rng

Largest = Annotated[int, Meta(ge=5, le=200, description="the longest side of a room's floor")]


class Buds(Step, frozen=True, kw_only=True, tag="buds"):
    """Rooms that bud from one another's walls, on a level of air."""

    rooms: FixedCount | None = None
    density: Density = 16
    wall: WallTile = "wall"
    floor: FloorTile = "floor"

    def run(self, draft: Draft, rng: Rng) -> None:
        level, count = draft.level, scaled(draft, self.rooms, self.density)
        draft.rooms += bud_rooms(
            level, LAYER, level.width, level.height, count, self.wall, self.floor, seed=rng.fork()
        )


class Recursive(Step, frozen=True, kw_only=True, tag="recursive"):
    """The whole level divided again and again, into rooms, corridors and keeps."""

    power: (
        Annotated[int, Meta(ge=0, le=10**4, description="more gives more rooms; in place of the density")]
        | None
    ) = None
    density: Density = 9
    wall: WallTile = "wall"
    floor: FloorTile = "floor"

    def run(self, draft: Draft, rng: Rng) -> None:
        level = draft.level
        power = max(isqrt(2 * scaled(draft, None, self.density)) - 1, 0) if self.power is None else self.power
        draft.rooms += build_recursive_room(
            level,
            0,
            0,
            level.width - 1,
            level.height - 1,
            LAYER,
            power,
            self.wall,
            self.floor,
            seed=rng.fork(),
        )


class Accrete(Step, frozen=True, kw_only=True, tag="accrete"):
    """Rooms of many shapes, each dug off floor that is already there."""

    shapes: Annotated[
        tuple[ShapeName, ...],
        Meta(min_length=1, max_length=100, description="repeat one to have it more often"),
    ] = MIXED
    rooms: FixedCount | None = None
    density: Density = 12
    floor: FloorTile = "floor"

    def run(self, draft: Draft, rng: Rng) -> None:
        count = scaled(draft, self.rooms, self.density)
        draft.rooms += accrete_rooms(
            draft.level, LAYER, self.floor, shapes=self.shapes, count=count, seed=rng.fork()
        )


class Bsp(Step, frozen=True, kw_only=True, tag="bsp"):
    """A room in each part of a level that is halved again and again, and corridors between them."""

    largest: Largest = 15
    floor: FloorTile = "floor"

    def run(self, draft: Draft, rng: Rng) -> None:
        draft.rooms += bsp_rooms(draft.level, LAYER, self.floor, largest=self.largest, seed=rng.fork())


class Chambers(Step, frozen=True, kw_only=True, tag="chambers"):
    """Walled rooms, scattered over whatever is there. A `join` step gives them their ways in."""

    rooms: FixedCount | None = None
    density: Density = 2
    largest: Largest = 9
    wall: WallTile = "wall"
    floor: FloorTile = "floor"

    def run(self, draft: Draft, rng: Rng) -> None:
        count = scaled(draft, self.rooms, self.density)
        draft.rooms += scatter_rooms(
            draft.level, LAYER, count, self.wall, self.floor, largest=self.largest, seed=rng.fork()
        )


class Maze(Step, frozen=True, kw_only=True, tag="maze"):
    """A maze over the whole level."""

    passage: Annotated[int, Meta(ge=1, le=50, description="the width of a passage")] = 1
    thickness: Annotated[int, Meta(ge=1, le=50, description="the width of a wall")] = 1
    branching: Annotated[float, Meta(ge=0, le=1, description="0 winds, and 1 forks all the time")] = 0.1
    braid: Annotated[float, Meta(ge=0, le=1, description="the share of dead ends knocked through")] = 0
    floor: FloorTile = "floor"

    def run(self, draft: Draft, rng: Rng) -> None:
        carve_maze(
            draft.level,
            LAYER,
            self.floor,
            passage=self.passage,
            thickness=self.thickness,
            branching=self.branching,
            braid=self.braid,
            seed=rng.fork(),
        )


STEPS = (Buds, Recursive, Accrete, Bsp, Chambers, Maze)
