"""The time of day."""

from riverdelve.rules.components.land import Past
from riverdelve.rules.data.sky import Hour, hour_at
from riverdelve.rules.game import Game


def has_sky(game: Game) -> bool:
    """Only where oil is burnt does night fall: a workshop's level keeps the light of its recipe."""
    return game.stage.info.outdoors and bool(game.rules.day) and game.mode.burns_oil


def clock(game: Game) -> int:
    """It runs on underground, so that the player may come out at any hour."""
    past = game.player.get(Past)
    return game.turn + (past.slept if past else 0)


def hour_now(game: Game) -> tuple[Hour, int]:
    """With the turns that are left of it."""
    index, gone = hour_at(game.rules.day, clock(game))
    return game.rules.day[index], game.rules.day[index].turns - gone
