"""The hour, for the side panel."""

from riverdelve.rules.data.values import turns_of
from riverdelve.rules.game import Game
from riverdelve.rules.sky import has_sky, hour_now
from riverdelve.ui.widgets import BLUE, GOLD, Line


def sky_lines(game: Game) -> list[Line]:
    if not has_sky(game):
        return []
    hour, left = hour_now(game)
    return [(f"{hour.name.capitalize()}, {turns_of(left)} left", GOLD if game.view.daylight else BLUE)]
