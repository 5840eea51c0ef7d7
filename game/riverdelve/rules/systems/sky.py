"""Day and night."""

from riverdelve.rules.data.sky import light_at
from riverdelve.rules.events import Arrived, Cue
from riverdelve.rules.game import Game
from riverdelve.rules.sky import clock, has_sky, hour_now
from riverdelve.rules.systems.base import System


class Sky(System):
    """The hour sets the light of the open land, and all that light does follows from that."""

    needs_time = False

    def run(self, game: Game, time: int) -> None:
        if not has_sky(game):
            return
        info, light = game.stage.info, light_at(game.rules.day, clock(game))
        hour, left = hour_now(game)
        came_out = light != info.ambient and any(type(event) is Arrived for event in game.events)
        info.ambient = light
        if hour.says and (came_out or (time and left == hour.turns)):
            game.emit(Cue(hour.says, "story"))
