"""Finding a way over the map as the player remembers it."""

from collections.abc import Callable

import numpy as np

from levelgen.geometry import Cell, Mask, Rect
from levelgen.movement import UNREACHED, distances, exits, path_from
from riverdelve.rules.game import Game
from riverdelve.rules.world.stage import MEMORY, UNKNOWN

_FIRST_REACH = 24  # most goals are near, so look there before searching the whole map


class Chart:
    """The remembered map within `reach` of the player."""

    def __init__(self, game: Game, reach: int) -> None:
        stage = game.stage
        self.area = area = Rect(*game.player.cell, 1, 1).grown(reach).overlap(stage.bounds)
        self.whole = area == stage.bounds
        memory = stage.window(MEMORY, area)
        self.known: Mask = memory != UNKNOWN
        self._ids, self._column = np.where(self.known, memory, 0).astype(np.intp), stage.tiles.column
        self.walkable = self.having("walkable")
        for cell, cloud in stage.clouds.items():
            if cloud.kind == "fire" and area.contains(*cell) and game.view.sees(*cell):
                self.walkable[self.index(cell)] = False
        self._here = game.player.body.x - area.x, game.player.body.y - area.y
        self.walkable[self._here[::-1]] = True
        self._ways = exits(self.walkable, None if stage.info.flat else stage.heights(area))
        self._costs = self._column("move_cost").take(self._ids)
        self.cost_to = distances(self._ways, [self._here], self._costs)

    def having(self, flag: str) -> Mask:
        mask: Mask = self._column(flag).take(self._ids) & self.known
        return mask

    def index(self, cell: Cell) -> tuple[int, int]:
        return cell[1] - self.area.y, cell[0] - self.area.x

    def marking(self, cells: list[Cell]) -> Mask:
        mask: Mask = np.zeros_like(self.known)
        for cell in cells:
            if self.area.contains(*cell):
                mask[self.index(cell)] = True
        return mask

    def way_to(self, goals: Mask) -> list[Cell] | None:
        """The steps to the nearest goal that can be reached."""
        costs = np.where(goals, self.cost_to, UNREACHED)
        y, x = map(int, np.unravel_index(costs.argmin(), costs.shape))
        if costs[y, x] == UNREACHED:
            return None
        back = [(x, y), *path_from(self._ways, self.cost_to, x, y, self._costs)]
        return [(x + self.area.x, y + self.area.y) for x, y in back[-2::-1]]


def find_way(game: Game, goals: Callable[[Chart], Mask]) -> list[Cell] | None:
    reach = _FIRST_REACH
    while True:
        chart = Chart(game, reach)
        if (way := chart.way_to(goals(chart))) is not None or chart.whole:
            return way
        reach *= 4
