"""The step that loads a level from a file."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

import numpy as np
from msgspec import Meta
from msgspec.structs import asdict

from levelgen.data.faults import Faults, Place
from levelgen.data.references import check_references
from levelgen.data.schema import check_plain
from levelgen.data.values import EntityName, TileName
from levelgen.level import Level
from levelgen.masks import most_central
from levelgen.recipes.draft import Draft, Step
from levelgen.regions import find_regions
from levelgen.seeds import Rng


class Load(Step, frozen=True, kw_only=True, tag="load"):
    """Draw a .json, .tmx or .xp level from the top left corner. Its empty cells change nothing."""

    file: Annotated[str, Meta(description="named from the folder of the recipe's file")]
    legend: Annotated[
        dict[str, TileName], Meta(description='the tile for a glyph, a class or "tileset:id"')
    ] = {}
    entities: Annotated[
        dict[str, EntityName], Meta(description="the entity for a glyph or an object's name")
    ] = {}

    def run(self, draft: Draft, rng: Rng) -> None:
        from levelgen.reading.files import read_file  # loading the catalog need not wait for it

        level, catalog = draft.level, draft.catalog
        path = catalog.recipe_files.get(draft.recipe.name, Path()).parent / self.file.replace("\\", "/")
        key = replace(catalog.level_key(), tiles=level.tiles, legend=self.legend, entities=self.entities)
        drawn = read_file(path, key)
        ids, (depth, height, width) = drawn.level.ids, drawn.level.ids.shape
        if width > level.width or height > level.height or depth > level.depth:
            raise ValueError(f"{path.name} needs size = [{width}, {height}] and depth = {depth}, or more")
        _check_tiles(drawn.level, path)
        level.tiles = drawn.level.tiles
        np.copyto(level.ids[:depth, :height, :width], ids, where=~level.tiles.column("air").take(ids))
        level.occupied |= drawn.level.occupied
        draft.spawns += drawn.spawns
        for name, part in asdict(drawn.parts).items():
            if isinstance(part, list):  # the others place a window on a world, which a file does not bring
                getattr(draft, name).extend(part)
        draft.start = drawn.start or draft.start or _somewhere_to_start(level)


def _check_tiles(level: Level, path: Path) -> None:
    """A file's own tiles are held to what a mod's are."""
    faults = Faults()
    for tile in level.tiles:
        with faults.catching(Place(path, tile.name)):
            check_plain([tile.name, tile.description])
        check_references(tile, Place(path, tile.name), {"tile": level.tiles.names}, faults)
    faults.raise_any()


def _somewhere_to_start(level: Level) -> tuple[int, int, int] | None:
    """The stairs up, or else the middle of the largest region."""
    ids, heights = level.surface()
    free = level.tiles.column("walkable").take(ids)
    for x, y, _ in level.occupied:
        free[y, x] = False
    if not free.any():
        return None
    stairs = free & level.tiles.column("stairs_up").take(ids)
    x, y = most_central(stairs if stairs.any() else find_regions(free, heights).largest())
    return x, y, int(heights[y, x])


STEPS: tuple[type[Step], ...] = (Load,)
