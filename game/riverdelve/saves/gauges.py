"""What the side panel says, as plain data. The game draws these lines, and a replay stores them."""

from collections.abc import Iterator
from functools import lru_cache

from riverdelve.autoplay.sightings import facing
from riverdelve.rules.awareness import ON_WATCH
from riverdelve.rules.components.light import FULL_OIL
from riverdelve.rules.data.blueprint import Blueprint
from riverdelve.rules.data.values import turns_of
from riverdelve.rules.game import Game
from riverdelve.rules.growth import experience_needed
from riverdelve.rules.sky import has_sky, hour_now
from riverdelve.rules.stepping import step_loudness
from riverdelve.rules.watching import is_exposed
from riverdelve.saves.footage import Gauge

_MOST_LISTED = 10


def _hundredths(amount: int, full: int) -> int:
    return min(max(-(-100 * amount // full), 0), 100)


def player_gauges(game: Game) -> list[Gauge]:
    """The bars, and then the player's condition."""
    health, growth, oil = game.player.health, game.growth, game.lantern.oil
    earlier, needed = experience_needed(growth.level - 1), experience_needed(growth.level)
    return [
        Gauge(f"Health {max(health.now, 0)}/{health.full}", "health", _hundredths(health.now, health.full)),
        *[Gauge(f"Oil {oil}", "oil", _hundredths(oil, FULL_OIL))] * game.mode.burns_oil,
        Gauge(f"Level {growth.level}", "level", _hundredths(growth.experience - earlier, needed - earlier)),
        *condition_gauges(game),
    ]


def condition_gauges(game: Game) -> Iterator[Gauge]:
    """The player's numbers, the hour, how lit and how loud they are, and their statuses."""
    player, statuses = game.player, game.book.statuses
    yield Gauge(f"Attack {player.attack}  Defence {player.defence}")
    if has_sky(game):
        hour, left = hour_now(game)
        yield Gauge(
            f"{hour.name.capitalize()}, {turns_of(left)} left", "story" if game.view.daylight else "calm"
        )
    yield light_gauge(game)
    if game.rules.step_loudness:
        yield noise_gauge(game)
    for name, turns in player.statuses.items():
        yield Gauge(f"{statuses[name].title} {turns or ''}", fg=statuses[name].colour)


def light_gauge(game: Game) -> Gauge:
    """It never says "hidden", which is a status."""
    if game.view.daylight:
        return Gauge("Daylight", "story")
    if game.lantern.lit:
        return Gauge("Lantern lit", "story")
    if not game.view.player_lit:
        return Gauge("In the dark", "calm")
    return Gauge("Doused, but in light") if is_exposed(game) else Gauge("In cover", "calm")


def noise_gauge(game: Game) -> Gauge:
    """How far a step on this ground is heard by ordinary ears."""
    carries = step_loudness(game, game.player, game.player.cell) - 1
    if carries < 1:
        return Gauge("Steps silent", "calm")
    return Gauge(f"Steps heard {carries} off", "" if carries < game.rules.step_loudness else "bad")


def foe_gauges(game: Game) -> Iterator[Gauge]:
    """For each of the first few foes, a bar with its glyph, and then a line with its state of mind."""
    for foe in game.view.foes[:_MOST_LISTED]:
        health, mind = foe.health, foe.mind
        alarm = mind.alarm if mind.state in ON_WATCH else 0
        yield from _foe_gauges(foe.kind, health.now, health.full, mind.state, facing(game, foe), alarm)


@lru_cache(maxsize=64)
def _foe_gauges(
    kind: Blueprint, health: int, full: int, state: str, faces: str, alarm: int
) -> tuple[Gauge, Gauge]:
    return (
        Gauge(kind.title, "health", _hundredths(health, full), kind.fg, kind.glyph, str(health)),
        Gauge(f"{state} {faces}".strip(), state, figure=f"{alarm}%" if alarm else ""),
    )
