"""Steps that make outdoor terrain from Perlin noise."""

from functools import partial
from math import sqrt
from typing import TYPE_CHECKING, Annotated

import numpy as np
from msgspec import Meta

from levelgen.arguments import unknown
from levelgen.data.values import Colour, EntityName, TileName, naming
from levelgen.entities import Spawn
from levelgen.recipes.draft import Draft, Step
from levelgen.seeds import Rng
from levelgen.terrain.zone_data import Zone

if TYPE_CHECKING:  # each step loads what it needs of the noise, so that a dungeon waits for none of it
    from levelgen.terrain.perlin import PerlinConfig

_USUAL_AREA = 80 * 50
_PLAIN_ZONES = Zone("ocean", 0, 5), Zone("beach", 0, 1), Zone("grass", 0, 4)


class _Hills(Step, frozen=True, kw_only=True):
    zones: Annotated[
        tuple[Zone, ...],
        Meta(min_length=1, max_length=64, description="from the lowest ground to the highest"),
    ] = _PLAIN_ZONES
    scale: Annotated[float, Meta(ge=2, le=1000, description="how wide the largest hills are at 80×50")] = 30
    detail: Annotated[float, Meta(ge=2, le=1000, description="how wide the smallest bumps are")] = 5
    smoothness: Annotated[float, Meta(ge=1, le=10, description="how much lower each finer octave is")] = 2

    def noise(self, scale: float, rng: Rng) -> "PerlinConfig":
        """As many octaves as reach from `scale` down to `detail`."""
        from levelgen.terrain.perlin import PerlinConfig

        return PerlinConfig(self.smoothness, 2, max(int(scale / self.detail).bit_length(), 1), rng.fork())


def _magnification(draft: Draft) -> float:
    return sqrt(draft.level.width * draft.level.height / _USUAL_AREA)


class Overworld(_Hills, frozen=True, kw_only=True, tag="overworld"):
    """Hills and lakes, in zones that each cover a share of the map. A larger map has more, and larger."""

    def run(self, draft: Draft, rng: Rng) -> None:
        from levelgen.terrain.zones import raise_hills

        scale = self.scale * sqrt(_magnification(draft))
        raise_hills(draft.level, self.noise(scale, rng), self.zones, scale=scale, progress=draft.progress)


class Island(_Hills, frozen=True, kw_only=True, tag="island"):
    """An island that grows with the map, in zones that each cover a share of it. The first is the sea."""

    def run(self, draft: Draft, rng: Rng) -> None:
        from levelgen.terrain.zones import raise_island

        scale = self.scale * _magnification(draft)
        raise_island(draft.level, self.noise(scale, rng), self.zones, scale=scale, progress=draft.progress)


class Cliffs(Step, frozen=True, kw_only=True, tag="cliffs"):
    """Turns some hillsides into drops that are too high to walk."""

    tile: Annotated[TileName, Meta(title="the rock at the foot of a drop")] = "cliff"
    coverage: Annotated[float, Meta(ge=0, le=1, description="the share of high ground that has any")] = 0.3
    scale: Annotated[float, Meta(ge=1, le=1000, description="about how long a cliff is")] = 12
    lowest: Annotated[int, Meta(ge=0, le=1000, description="the z of the lowest cliff's foot")] = 1

    def run(self, draft: Draft, rng: Rng) -> None:
        from levelgen.terrain.cliffs import cut_cliffs

        cut_cliffs(
            draft.level,
            self.tile,
            coverage=self.coverage,
            scale=self.scale,
            lowest=self.lowest,
            seed=rng.fork(),
        )


class MiniWorldStep(Step, frozen=True, kw_only=True, tag="miniworld"):
    """A flat world of ocean, shore, land, mountain and snow in a palette's colours, with boats and sheep."""

    palette: Annotated[str, naming("palette")] = "regular"
    scale: Annotated[float, Meta(ge=2, le=1000, description="how wide the largest hills are")] = 100
    ocean: TileName = "ocean"
    shore: TileName = "beach"
    land: TileName = "grass"
    mountain: TileName = "scree"
    snow: TileName = "snow"
    boat: Annotated[EntityName, Meta(title="empty for none")] = "boat"
    sheep: Annotated[EntityName, Meta(title="empty for none")] = "sheep"

    def run(self, draft: Draft, rng: Rng) -> None:
        from levelgen.terrain.miniworld import mini_world

        level, palettes = draft.level, draft.catalog.palettes
        if self.palette not in palettes:
            raise ValueError(unknown("palette", self.palette, palettes))
        names, palette = (self.ocean, self.shore, self.land, self.mountain, self.snow), palettes[self.palette]
        ids = np.array([level.tiles.id_of(name) for name in names], np.uint16)
        world = mini_world(level.width, level.height, scale=self.scale, seed=rng.fork())
        draft.progress(0.8)
        level.ids[0] = ids[world.ground]
        colours = zip(names, palette.colours(world.seed), strict=False)
        level.tiles = level.tiles.changed({name: _tile_colours(colour) for name, colour in colours})
        draft.painting = partial(world.paint, palette)
        sheep = world.sheep if level.tiles[self.land].walkable else []
        for name, cells in ((self.boat, world.boats), (self.sheep, sheep)):
            draft.spawns += [Spawn(name, x, y, 0) for x, y in cells if name]
            level.occupied.update((x, y, 0) for x, y in cells if name)


def _tile_colours(colour: Colour) -> dict[str, Colour]:
    """A background a little dimmer than the picture's, and a glyph that shows on it."""
    towards = 0 if sum(colour) > 480 else 255
    fg = Colour([(channel * 3 + towards * 2) // 5 for channel in colour])
    return {"fg": fg, "bg": Colour([channel * 4 // 5 for channel in colour])}


STEPS: tuple[type[Step], ...] = (Overworld, Island, Cliffs, MiniWorldStep)
