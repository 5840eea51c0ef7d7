"""The view from high ground, in the adventure."""

from functools import partial

import numpy as np

from levelgen.geometry import Rect
from riverdelve.rules.game import Game
from riverdelve.rules.modes.adventure.quest import RIVER, Quest
from riverdelve.ui.app import App
from riverdelve.ui.waiting import when_compiled

_AROUND = 8
_HIGHER_THAN = 0.8  # of the land around
_ABOVE_THE_TREES = 8
_AFTERNOON, _DUSK, _NIGHT = 15.5, 18.2, 22.0


def on_hilltop(game: Game) -> bool:
    if not isinstance(game.mode, Quest) or game.stage.info.key != RIVER:
        return False
    altitude = game.mode.land.landscape.window(*Rect(*game.player.cell, 1, 1).grown(_AROUND)).altitude
    here = altitude[_AROUND, _AROUND]
    return bool(here > 0 and np.mean(altitude < here) >= _HIGHER_THAN)


def _hour(game: Game) -> float:
    """The view's hour that is about as bright as the day is now."""
    brightness = max(game.stage.info.ambient) / 255
    return _NIGHT if not game.view.daylight else _DUSK - (_DUSK - _AFTERNOON) * brightness**4


def look_out(app: App, game: Game) -> None:
    if not on_hilltop(game):
        game.say("There is no view from here. Climb a hill by the river: the panel says when you are on top.")
        return
    from levelgen.view.spots import viewpoint_over  # launching need not wait for these
    from riverdelve.ui.flight import FlightScreen

    assert isinstance(game.mode, Quest)
    land = game.mode.land
    eye = partial(viewpoint_over, land, *game.player.cell, above=_ABOVE_THE_TREES, hour=_hour(game))
    when_compiled(app, "view", "The view", lambda: app.push(FlightScreen(app, land, eye())))
