"""Finding a way over the map as the player remembers it."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from levelgen.geometry import Cell, Mask, Rect
from levelgen.masks import bounds_of
from levelgen.movement import UNREACHED, Distances, Exits, distances, exits, path_from
from levelgen.paths.pathfinder import find_path
from riverdelve.autoplay.barriers import barriers, usable, words_for
from riverdelve.autoplay.perils import perils_in, tile_harms
from riverdelve.rules.game import Game
from riverdelve.rules.world.stage import MEMORY, UNKNOWN

_PAST_A_FOE = 60  # so that a way goes round a sleeper, if there is one
_ADRIFT = 30  # so that a way makes for the nearest land
_FIRST_REACH = 24  # most goals are near, so look there before searching the whole map


def _explored_part(game: Game, area: Rect) -> Rect:
    """With a rim of the unknown, and all near the player. A search then costs little on a vast map."""
    known = game.stage.window(MEMORY, area) != UNKNOWN
    known[Rect(*game.player.cell, 1, 1).within(area)] = True
    x, y, width, height = bounds_of(known)
    return Rect(area.x + x, area.y + y, width, height).grown(1).including(game.view.area).overlap(area)


class KnownMap:
    """The remembered map within `reach` of the player. Unless `daring`, known harm is no way at all."""

    def __init__(self, game: Game, reach: int, *, daring: bool = False) -> None:
        stage = game.stage
        within_reach = Rect(*game.player.cell, 1, 1).grown(reach).overlap(stage.bounds)
        self.whole = within_reach == stage.bounds
        self.area = area = _explored_part(game, within_reach)
        memory = stage.window(MEMORY, area)
        self.known: Mask = memory != UNKNOWN
        self._ids, self._column = np.where(self.known, memory, 0).astype(np.intp), stage.tiles.column
        self.walkable = self.among(usable(game)) if stage.lockwork.active else self.having("walkable")
        if stage.info.outdoors and game.player.mods.swims:
            self.walkable |= self.having("water")
        if not daring:
            self.walkable &= (tile_harms(game.book, game.stage.tiles) == 0).take(self._ids)
        adrift = self._adrift(game)
        if adrift is not None:
            self.walkable |= adrift
        if not daring:
            self.walkable &= ~self.marking(list(perils_in(game, area)))
        self._here = self.index(game.player.cell)[::-1]
        self.walkable[self._here[::-1]] = True
        self._heights = None if stage.info.flat else stage.heights(area)
        #: Of a step onto each cell. Add to it before asking for a way.
        self.costs = self.values("move_cost")
        if adrift is not None:
            self.costs[adrift] = _ADRIFT
        for foe in game.view.foes:
            if area.contains(*foe.cell):
                self.costs[self.index(foe.cell)] = _PAST_A_FOE

    def _adrift(self, game: Game) -> Mask | None:
        """For one who is out in deep water, or flying over a drop or lava: what may be crossed to land."""
        player = game.player
        tile = game.stage.tile(*player.cell)
        if tile.solid or self.walkable[self.index(player.cell)]:
            return None
        if player.flies:
            return (self.having("water") | self.having("chasm") | (self.values("harm") > 0)) & ~(
                self.walkable | self.having("solid") | ~self.known
            )
        return self.having("water") & ~self.walkable & ~self.having("solid") if tile.water else None

    @cached_property
    def ways(self) -> Exits:
        return exits(self.walkable, self._heights)

    @cached_property
    def cost_to(self) -> Distances:
        return distances(self.ways, [self._here], self.costs)

    def values(self, field: str) -> NDArray[Any]:
        """One field of each cell's tile; it means nothing where the cell is unknown."""
        return self._column(field).take(self._ids)

    def having(self, flag: str) -> Mask:
        mask: Mask = self.values(flag) & self.known
        return mask

    def among(self, tiles: Mask) -> Mask:
        """The known cells whose tiles are marked, by id."""
        return tiles.take(self._ids) & self.known

    def index(self, cell: Cell) -> tuple[int, int]:
        return cell[1] - self.area.y, cell[0] - self.area.x

    def around(self, cell: Cell, reach: int) -> tuple[slice, slice]:
        """An index of the square round a cell, as far as it is on this map."""
        return Rect(*cell, 1, 1).grown(reach).within(self.area)

    def marking(self, cells: list[Cell]) -> Mask:
        mask: Mask = np.zeros_like(self.known)
        for cell in cells:
            if self.area.contains(*cell):
                mask[self.index(cell)] = True
        return mask

    def frontier(self) -> Mask:
        """Walkable cells with an unknown one straight beside them, which standing there is sure to show."""
        unknown, beside = ~self.known, np.zeros_like(self.known)
        beside[1:] |= unknown[:-1]
        beside[:-1] |= unknown[1:]
        beside[:, 1:] |= unknown[:, :-1]
        beside[:, :-1] |= unknown[:, 1:]
        return beside & self.walkable

    def way_to(self, goals: Mask) -> list[Cell] | None:
        """The steps to the nearest goal that can be reached."""
        costs = np.where(goals, self.cost_to, UNREACHED)
        y, x = map(int, np.unravel_index(costs.argmin(), costs.shape))
        if costs[y, x] == UNREACHED:
            return None
        back = [(x, y), *path_from(self.ways, self.cost_to, x, y, self.costs)]
        return [(x + self.area.x, y + self.area.y) for x, y in back[-2::-1]]

    def path_to(self, goal: Cell) -> list[Cell] | None:
        """To one cell, without flooding the map."""
        if not self.area.contains(*goal):
            return None
        costs, end = self.costs * self.walkable, self.index(goal)[::-1]
        path = find_path(costs, self._here, end, diagonal=1.01, heights=self._heights)
        return None if path is None else [(int(x) + self.area.x, int(y) + self.area.y) for x, y in path]


def barrier_before(game: Game, goals: Callable[[KnownMap], Mask]) -> str:
    """Words for the first lock, plate or ledge on the way to the nearest goal. Empty if there is none."""
    stage = game.stage
    if not stage.lockwork.active:
        return ""
    known = KnownMap(game, 16 * _FIRST_REACH)
    barred = known.among(barriers(stage.tiles)) & ~known.walkable
    known.walkable |= barred
    cell = next((cell for cell in known.way_to(goals(known)) or () if barred[known.index(cell)]), None)
    return words_for(game, tile) if cell and (tile := stage.remembered(*cell)) else ""


def find_way(game: Game, goals: Callable[[KnownMap], Mask], *, daring: bool = False) -> list[Cell] | None:
    reach = _FIRST_REACH
    while True:
        known = KnownMap(game, reach, daring=daring)
        if (way := known.way_to(goals(known))) is not None or known.whole:
            return way
        reach *= 4
