"""Steps that make caves."""

from typing import Annotated

from msgspec import Meta

from levelgen.geometry import Rect
from levelgen.recipes.draft import Draft, Step
from levelgen.recipes.steps.rooms.fields import LAYER, FloorTile
from levelgen.rooms.caves import carve_cavern, cellular_caves, dig_burrows
from levelgen.seeds import Rng
from levelgen.walk import random_walk


class Caves(Step, frozen=True, kw_only=True, tag="caves"):
    """Caves from a cellular automaton."""

    openness: Annotated[float, Meta(ge=0, le=1, description="the share of cells that start open")] = 0.52
    rounds: Annotated[int, Meta(ge=0, le=100, description="more rounds give smoother walls")] = 4
    floor: FloorTile = "floor"

    def run(self, draft: Draft, rng: Rng) -> None:
        cellular_caves(
            draft.level, LAYER, self.floor, openness=self.openness, rounds=self.rounds, seed=rng.fork()
        )


class Walk(Step, frozen=True, kw_only=True, tag="walk"):
    """Random walks, one from the middle of each district of the level."""

    coverage: Annotated[float, Meta(ge=0, le=1, description="the share of the level that is dug")] = 0.4
    district: Annotated[int, Meta(ge=8, le=8192, description="the cells between one walker and the next")] = (
        25
    )
    diagonal: Annotated[bool, Meta(description="step in eight directions; a `join` step must follow")] = False
    floor: FloorTile = "floor"

    def run(self, draft: Draft, rng: Rng) -> None:
        level, area = draft.level, draft.level.bounds.grown(-1)
        columns, rows = (max(round(side / self.district), 1) for side in area[2:])
        size = round(max(area.width, 0) * max(area.height, 0) * self.coverage / (columns * rows))
        for row in range(rows):
            draft.progress(row / rows)
            for column in range(columns):
                x = 1 + int((column + 0.25 + rng.random() / 2) * area.width / columns)
                y = 1 + int((row + 0.25 + rng.random() / 2) * area.height / rows)
                # A walker keeps near home, so that its cost does not grow with the level.
                home = area.overlap(Rect(x, y, 1, 1).grown(2 * self.district))
                random_walk(
                    level, x, y, LAYER, size, self.floor, diagonal=self.diagonal, within=home, seed=rng.fork()
                )


class Burrows(Step, frozen=True, kw_only=True, tag="burrows"):
    """Branching tunnels, by diffusion-limited aggregation."""

    coverage: Annotated[float, Meta(ge=0, le=0.6, description="the share of the level that is dug")] = 0.35
    floor: FloorTile = "floor"

    def run(self, draft: Draft, rng: Rng) -> None:
        dig_burrows(draft.level, LAYER, self.floor, coverage=self.coverage, seed=rng.fork())


class Cavern(Step, frozen=True, kw_only=True, tag="cavern"):
    """One rough oval in the middle of the level: a cavern, a pool or an island."""

    tile: FloorTile = "floor"
    size: Annotated[float, Meta(ge=0.01, le=2, description="the share of each side that it spans")] = 0.8
    roughness: Annotated[float, Meta(ge=0, le=1, description="0 is a true oval")] = 0.3

    def run(self, draft: Draft, rng: Rng) -> None:
        carve_cavern(draft.level, LAYER, self.tile, size=self.size, roughness=self.roughness, seed=rng.fork())


STEPS = (Caves, Walk, Burrows, Cavern)
