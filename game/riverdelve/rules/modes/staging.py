"""What the workshop and the adventure each decide for themselves."""

from abc import ABC, abstractmethod

import numpy as np

from levelgen.entities import populate
from levelgen.geometry import Cell
from levelgen.recipes.draft import Draft
from riverdelve.rules.components import Actor
from riverdelve.rules.game import Game
from riverdelve.rules.rulebook import Rulebook
from riverdelve.rules.world.endless import EndlessStage
from riverdelve.rules.world.stage import HEIGHTS, TILES, Stage, StageInfo


class Route(ABC):
    burns_oil = True
    floors_show_their_seeds = False

    @abstractmethod
    def take_stairs(self, game: Game, *, down: bool) -> None:
        """Move the player, who is on stairs, or raise a Refusal."""

    @abstractmethod
    def floor_below(self, game: Game) -> Stage:
        """Where a chasm leads."""

    @abstractmethod
    def player_died(self, game: Game, cause: str) -> None: ...

    def monster_died(self, game: Game, monster: Actor) -> None:  # noqa: B027 (most deaths mean nothing more)
        pass

    def can_fall(self, game: Game) -> bool:
        return True

    def fall(self, game: Game) -> None:
        below = self.floor_below(game)
        game.enter(below, below.info.start)


def stage_from(draft: Draft, book: Rulebook, *, key: str, title: str, depth: int) -> Stage:
    """A generated level, made ready to play. Its entities come from the stage's factory."""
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
    return stage
