"""What stops an errand: a new foe, a wound, a find, or a new way down."""

import numpy as np

from riverdelve.rules.game import Game
from riverdelve.rules.log import a
from riverdelve.rules.world.stage import MEMORY

_STAIRS_REACH = 200


class Lookout:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._stage = game.stage
        self._foes = {(foe.body.uid, foe.unaware) for foe in game.view.foes}
        self._health = game.player.fighter.health
        self._turn = game.turn
        self._watched = game.stage.bounds.overlap(game.view.area.grown(_STAIRS_REACH))
        self._stairs = self._stairs_in_memory()

    def _stairs_in_memory(self) -> int:
        stage = self._stage
        if stage.info.outdoors:
            return 0
        memory = stage.window(MEMORY, self._watched.overlap(stage.bounds))
        return sum(int((memory == id_).sum()) for id_ in np.flatnonzero(stage.tiles.column("stairs_down")))

    def alarmed(self) -> bool:
        """Call it after each step."""
        game, fighter = self._game, self._game.player.fighter
        if game.stage is not self._stage or game.ending:
            return True
        hurt = fighter.health < self._health and "poisoned" not in fighter.conditions
        news = any(said.turn > self._turn and said.tone in ("plain", "bad") for said in game.log[-8:])
        self._health, self._turn = fighter.health, game.turn
        if new := [foe for foe in game.view.foes if (foe.body.uid, foe.unaware) not in self._foes]:
            if not news:
                game.say(f"You spot {a(new[0].kind.title)}.")
            return True
        if self._stairs_in_memory() > self._stairs:
            game.say("You find stairs that lead down.", "good")
            return True
        return hurt or news
