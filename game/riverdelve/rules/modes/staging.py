"""Making a generated level ready to play."""

import numpy as np

from levelgen.entities import populate
from levelgen.geometry import Cell
from levelgen.recipes.draft import Draft
from riverdelve.rules.components.light import Torch
from riverdelve.rules.data.rulebook import Rulebook
from riverdelve.rules.modes.wiring import wire_up
from riverdelve.rules.world.endless import EndlessStage
from riverdelve.rules.world.stage import HEIGHTS, TILES, Stage, StageInfo


def stage_from(draft: Draft, book: Rulebook, *, key: str, title: str, depth: int) -> Stage:
    """Its entities come from the stage's factory."""
    level, recipe = draft.level, draft.recipe
    ids, heights = level.surface()
    left, top = draft.at or (0, 0)
    start: Cell = (left + draft.start[0], top + draft.start[1]) if draft.start else (left, top)
    stairs = np.argwhere(level.tiles.column("stairs_down").take(ids))
    info = StageInfo(
        key=key,
        title=title,
        recipe=recipe.name,
        seed=draft.seed,
        depth=depth,
        ambient=recipe.ambient,
        outdoors=recipe.outdoors,
        start=start,
        end=(left + int(stairs[0, 1]), top + int(stairs[0, 0])) if len(stairs) else start,
        flat=level.depth == 1,
    )
    if draft.world:
        return EndlessStage(info, draft.world, book)
    stage = Stage(info, level.bounds, level.tiles, book)
    stage.layers[TILES], stage.layers[HEIGHTS] = ids, heights
    populate({spawn[1:3]: spawn for spawn in draft.spawns}.values(), stage.entities.spawn, stage.entities.tag)
    kindle_torches(stage, book.rules.torch)
    wire_up(stage, draft)
    return stage


def kindle_torches(stage: Stage, name: str) -> None:
    """A tile that can be snuffed or lit gets an entity, for those who tend torches to find."""
    column = stage.tiles.column
    holds_torch = (column("snuffs_to") != "") | (column("lights_to") != "")
    for y, x in np.argwhere(holds_torch.take(stage.layers[TILES])).tolist() if name else ():
        if torch := stage.entities.spawn(name, x, y).get(Torch):
            torch.lit = bool(stage.tile(x, y).snuffs_to)
