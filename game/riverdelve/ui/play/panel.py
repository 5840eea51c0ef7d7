"""The side panel and the last few messages."""

import math

from tcod.console import Console

from levelgen.geometry import Cell, Rect
from riverdelve.rules.combat import attack_of, defence_of, experience_needed
from riverdelve.rules.components import FULL_OIL, Actor
from riverdelve.rules.game import Game
from riverdelve.rules.log import Message, compass_point
from riverdelve.ui.widgets import (
    BLUE,
    FAINT,
    GOLD,
    GREEN,
    RED,
    TEXT,
    TONES,
    Line,
    bar,
    fill,
    put,
    put_lines,
    wrap_lines,
)

_HEALTH, _OIL, _EXPERIENCE = (150, 40, 44), (146, 104, 24), (56, 68, 132)
_STATES = {"asleep": BLUE, "wandering": GREEN, "hunting": RED, "fleeing": GOLD, "lurking": GOLD}
_MOST_LISTED = 10


def bearing(start: Cell, goal: Cell) -> str:
    return "here" if start == goal else f"{round(math.dist(start, goal))} {compass_point(start, goal)}"


def draw_panel(console: Console, area: Rect, game: Game, notes: list[Line], hint: str) -> None:
    """The player at the top, the level's facts at the bottom, and as many creatures between as fit."""
    fill(console, area)
    x, width = area.x + 1, area.width - 2
    facts = wrap_lines(_facts(game), width)[-9:] + [(hint, GOLD)]  # noqa: RUF005
    facts_top = area.y + area.height - len(facts)
    put_lines(console, Rect(x, facts_top, width, len(facts)), facts)
    put(console, x, area.y, game.stage.info.title, GOLD, width)
    y = _draw_player(console, x, area.y + 1, width, game)
    lines = [*_condition_lines(game), ("", TEXT), *wrap_lines(notes, width), *[("", TEXT)] * bool(notes)]
    put_lines(console, Rect(x, y, width, facts_top - y), lines)
    _draw_company(console, Rect(x, y + len(lines), width, facts_top - y - len(lines)), game)


def _facts(game: Game) -> list[Line]:
    info = game.stage.info
    seed = str(info.seed if game.route.floors_show_their_seeds else game.seed)
    height = [] if info.flat else [(f"Height {game.stage.height(*game.player.cell)}", FAINT)]
    return [
        *height,
        (f"Recipe {info.recipe:.30}", FAINT),
        (f"Seed {seed:.40}", FAINT),
        (f"FOV {game.sight.algorithm} {game.view.radius}", FAINT),
        (f"Turn {game.turn}", FAINT),
    ]


def _draw_player(console: Console, x: int, y: int, width: int, game: Game) -> int:
    hero, fighter = game.hero, game.player.fighter
    health = max(fighter.health, 0)
    earlier, needed = experience_needed(hero.level - 1), experience_needed(hero.level)
    bars = [
        (f"Health {health}/{fighter.max_health}", health / fighter.max_health, _HEALTH),
        *[(f"Oil {hero.oil}", hero.oil / FULL_OIL, _OIL)] * game.route.burns_oil,
        (f"Level {hero.level}", (hero.experience - earlier) / (needed - earlier), _EXPERIENCE),
    ]
    for row, shown in enumerate(bars):
        bar(console, x, y + row, width, *shown)
    return y + len(bars)


def _condition_lines(game: Game) -> list[Line]:
    if game.in_daylight:
        light = ("Daylight", GOLD)
    elif game.hero.lantern:
        light = ("Lantern lit", GOLD)
    else:
        light = ("Doused, but in light", TEXT) if game.view.player_lit else ("Hidden in the dark", BLUE)
    conditions = game.player.fighter.conditions.items()
    return [
        (f"Attack {attack_of(game, game.player)}  Defence {defence_of(game, game.player)}", TEXT),
        light,
        *((f"{name.capitalize()} {turns}", GREEN if name == "hasted" else RED) for name, turns in conditions),
    ]


def _draw_company(console: Console, area: Rect, game: Game) -> None:
    foes = game.view.foes
    rows_each = 2 if 2 * len(foes) <= area.height else 1
    room = min(max(area.height, 0) // rows_each, _MOST_LISTED)
    shown = foes if len(foes) <= room else foes[: max(room - 1, 0)]
    for index, foe in enumerate(shown):
        _draw_foe(console, Rect(area.x, area.y + index * rows_each, area.width, rows_each), foe)
    y = area.y + rows_each * len(shown)
    rest: list[Line] = [(f"and {len(foes) - len(shown)} more", FAINT)] * (len(shown) < len(foes))
    if not rest:
        props = game.stage.entities.props_in(game.view.area)
        others = [*(prop for prop in props if game.view.sees(*prop.cell)), *game.view.company[: area.height]]
        kinds = {other.kind.name: other.kind for other in others if other not in foes}
        rest = [(f"{kind.glyph} {kind.title}", kind.fg) for kind in kinds.values()]
    put_lines(console, Rect(area.x, y, area.width, area.y + area.height - y), rest)


def _draw_foe(console: Console, area: Rect, foe: Actor) -> None:
    state, fighter = foe.mind.state, foe.fighter
    share = fighter.health / fighter.max_health
    put(console, area.x, area.y, foe.kind.glyph, foe.kind.fg)
    if area.height == 1:
        bar(console, area.x + 2, area.y, area.width - 2, f"{foe.kind.title:<10.10} {state}", share, _HEALTH)
        return
    put(console, area.x + 2, area.y, foe.kind.title, TEXT, area.width - 2)
    bar(
        console,
        area.x + 2,
        area.y + 1,
        area.width - 12,
        f"{fighter.health}/{fighter.max_health}",
        share,
        _HEALTH,
    )
    put(console, area.x + area.width - 9, area.y + 1, state, _STATES[state])


def draw_log(console: Console, area: Rect, log: list[Message], turn: int) -> None:
    """This turn's messages are bright. If there are too many for a row each, they share rows."""
    recent = log[-3 * area.height :]
    crowded = sum(message.turn >= turn for message in recent) > area.height
    lines: list[Line] = []
    for message in recent if crowded else recent[-area.height :]:
        text, colour = str(message), TONES[message.tone] if message.turn >= turn else FAINT
        if crowded and lines and lines[-1][1] != FAINT and len(lines[-1][0]) + len(text) < area.width:
            text = f"{lines.pop()[0]} {text}"
        lines.append((text, colour))
    put_lines(console, area, wrap_lines(lines[-area.height :], area.width)[-area.height :])
