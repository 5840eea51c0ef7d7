"""Carrying out an errand a few steps to a frame, until it ends or something stops it."""

from collections.abc import Callable

from riverdelve.rules.actions import Action, Wait
from riverdelve.rules.autopilot import Errand
from riverdelve.rules.game import Game
from riverdelve.rules.lookout import Lookout
from riverdelve.rules.rulebook import Refusal

_STEPS_A_FRAME = 3
_WAITS_A_STEP = 5


class RunningErrand:
    """It takes its first step at once. While something is hunting the player, that is its only step."""

    def __init__(self, game: Game, errand: Errand, act: Callable[[Action], bool]) -> None:
        self._game = game
        self._errand = errand
        self._act = act
        self._lookout = Lookout(game)
        self.finished = False
        self._step()
        self.finished |= any(foe.mind.state == "hunting" for foe in game.view.foes)

    def advance(self) -> None:
        effort = 0
        while not self.finished and effort < _STEPS_A_FRAME * _WAITS_A_STEP:
            effort += 1 if self._step() == Wait() else _WAITS_A_STEP

    def _step(self) -> Action | None:
        try:
            action = next(self._errand, None)
        except Refusal as refusal:
            self._game.say(str(refusal))
            action = None
        self.finished = action is None or not self._act(action) or self._lookout.alarmed()
        return action
