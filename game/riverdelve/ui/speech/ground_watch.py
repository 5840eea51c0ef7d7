"""Noticing that known ground has changed: a gate raised, a door opened, a bridge gone."""

import numpy as np

from levelgen.geometry import Cell
from riverdelve.rules.game import Game
from riverdelve.rules.world.stage import MEMORY, UNKNOWN
from riverdelve.ui.speech.listings import Mention, look_of, nearest_first
from riverdelve.ui.speech.words import tile_in_words


class GroundWatch:
    """One for each stay on a stage. It compares what the player remembers with what they remembered."""

    def __init__(self, game: Game) -> None:
        self._game = game
        #: Every cell that the last call found changed, whether or not it was worth a mention.
        self.changed: list[Cell] = []
        self._keep()

    def _keep(self) -> None:
        stage, view = self._game.stage, self._game.view
        self._area = view.area if stage.world else stage.bounds
        self._memory = stage.window(MEMORY, self._area).copy()

    def changes(self, *, slow: bool) -> list[Mention]:
        """The nearest of each kind. After a `slow` errand, what was trodden is the player's own doing."""
        game, tiles = self._game, list(self._game.stage.tiles)
        shared = self._area.overlap(game.stage.bounds)
        before, now = self._memory[shared.within(self._area)], game.stage.window(MEMORY, shared)
        self.changed, found = [], []
        for y, x in np.argwhere((before != now) & (before != UNKNOWN) & (now != UNKNOWN)).tolist():
            old, new, cell = tiles[before[y, x]], tiles[now[y, x]], (x + shared.x, y + shared.y)
            self.changed.append(cell)
            in_log = new.name in (old.snuffs_to, old.lights_to)
            if not in_log and not (old.trodden == new.name and (slow or cell == game.player.cell)):
                was, is_now = (tile_in_words(look_of(game, tile)) for tile in (old, new))
                if was != is_now:
                    found.append(Mention(f"{was} is now {is_now}", cell))
        self._keep()
        nearest = {change.name: change for change in reversed(nearest_first(game, found))}
        return nearest_first(game, nearest.values())
