"""Carrying out an errand a few steps to a frame, until it ends or something stops it."""

from collections.abc import Callable

from riverdelve.autoplay.ailments import is_dying, toll
from riverdelve.autoplay.drift import refuse_drift
from riverdelve.autoplay.errands import Errand
from riverdelve.autoplay.interrupts import Interrupts, why_not_go_on
from riverdelve.rules.actions import Action, Wait
from riverdelve.rules.game import Game, Refusal

_STEPS_A_FRAME = 3
_WAITS_A_STEP = 5


class Runner:
    """It takes its first step at once. While a foe is on the alert, that is its only step."""

    def __init__(
        self, game: Game, errand: Errand, act: Callable[[Action], bool], *, once: bool = False
    ) -> None:
        self._game = game
        self._errand = errand
        self._act = act
        self._once = once
        self._interrupts = Interrupts(game)
        self.finished = False
        if not once and is_dying(game):
            self._stop(why_not_go_on(game))
        else:
            self._step()

    def advance(self) -> None:
        effort = 0
        while not self.finished and effort < _STEPS_A_FRAME * _WAITS_A_STEP:
            effort += 1 if self._step() == Wait() else _WAITS_A_STEP

    def _step(self) -> Action | None:
        try:
            action = next(self._errand, None)
            if action:
                refuse_drift(self._game, action)
                self._refuse_toll(action)
        except Refusal as refusal:
            self._stop(str(refusal))
            return None
        if action is None or not self._act(action) or self._once:
            self._stop("")
        elif (reason := self._interrupts.reason()) is not None:
            self._stop(reason)
        return action

    def _refuse_toll(self, action: Action) -> None:
        """A single step may cost health, as one by hand does, but not the last of it."""
        cost = toll(self._game, action)
        if cost >= (self._game.player.health.now if self._once else 1):
            advice = "Rest, or walk by hand" if action != Wait() else "Keep moving"
            raise Refusal(
                f"Each {'wait' if action == Wait() else 'step'} would cost you {cost} health. {advice}."
            )

    def _stop(self, reason: str) -> None:
        self.finished = True
        if reason:
            self._game.say(reason)
