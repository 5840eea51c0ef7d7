"""The side panel."""

import math

from tcod.console import Console

from levelgen.geometry import Cell, Rect
from levelgen.seed_text import spell_seed
from riverdelve.rules.awareness import ON_WATCH
from riverdelve.rules.components.light import FULL_OIL
from riverdelve.rules.game import Game
from riverdelve.rules.growth import experience_needed
from riverdelve.rules.log import compass_point
from riverdelve.rules.stepping import step_loudness
from riverdelve.rules.watching import is_exposed
from riverdelve.rules.world.entity import Actor
from riverdelve.ui.play.describe import is_drawn
from riverdelve.ui.play.sightings import facing
from riverdelve.ui.play.sky import sky_lines
from riverdelve.ui.widgets import (
    BLUE,
    FAINT,
    GOLD,
    GREEN,
    RED,
    TEXT,
    Line,
    bar,
    fill,
    put,
    put_lines,
    wrap_lines,
)

_HEALTH, _OIL, _EXPERIENCE = (150, 40, 44), (146, 104, 24), (56, 68, 132)
_STATES = {
    "asleep": BLUE,
    "unaware": GREEN,
    "suspicious": GOLD,
    "searching": (248, 160, 72),
    "hunting": RED,
    "fleeing": GOLD,
    "lurking": GOLD,
}
_MOST_LISTED = 10


def bearing(start: Cell, goal: Cell) -> str:
    return "here" if start == goal else f"{round(math.dist(start, goal))} {compass_point(start, goal)}"


def draw_panel(console: Console, area: Rect, game: Game, notes: list[Line], hint: str) -> None:
    """The player at the top, the level's facts at the bottom, and as many creatures between as fit."""
    fill(console, area)
    x, width = area.x + 1, area.width - 2
    footer = wrap_lines(facts(game), width)[-9:] + [(hint, GOLD)]  # noqa: RUF005
    facts_top = area.y + area.height - len(footer)
    put_lines(console, Rect(x, facts_top, width, len(footer)), footer)
    put(console, x, area.y, game.stage.info.title, GOLD, width)
    y = _draw_player(console, x, area.y + 1, width, game)
    lines = [*condition_lines(game), ("", TEXT), *wrap_lines(notes, width), *[("", TEXT)] * bool(notes)]
    put_lines(console, Rect(x, y, width, facts_top - y), lines)
    _draw_company(console, Rect(x, y + len(lines), width, facts_top - y - len(lines)), game)


def facts(game: Game) -> list[Line]:
    info = game.stage.info
    seed = spell_seed(info.seed if game.mode.floors_show_their_seeds else game.seed)
    height = [] if info.flat else [(f"Height {game.stage.height(*game.player.cell)}", FAINT)]
    return [
        *height,
        (f"Recipe {info.recipe:.30}", FAINT),
        (f"Seed {seed:.40}", FAINT),
        (f"FOV {game.sight.algorithm} {game.view.radius}", FAINT),
        (f"Turn {game.turn}", FAINT),
    ]


def _draw_player(console: Console, x: int, y: int, width: int, game: Game) -> int:
    growth, full, oil = game.growth, game.player.health.full, game.lantern.oil
    health = max(game.player.health.now, 0)
    earlier, needed = experience_needed(growth.level - 1), experience_needed(growth.level)
    bars = [
        (f"Health {health}/{full}", health / full, _HEALTH),
        *[(f"Oil {oil}", oil / FULL_OIL, _OIL)] * game.mode.burns_oil,
        (f"Level {growth.level}", (growth.experience - earlier) / (needed - earlier), _EXPERIENCE),
    ]
    for row, shown in enumerate(bars):
        bar(console, x, y + row, width, *shown)
    return y + len(bars)


def light_line(game: Game) -> Line:
    if game.view.daylight:
        return "Daylight", GOLD
    if game.lantern.lit:
        return "Lantern lit", GOLD
    if not game.view.player_lit:
        return "Hidden in the dark", BLUE
    return ("Doused, but in light", TEXT) if is_exposed(game) else ("Hidden in cover", BLUE)


def noise_line(game: Game) -> Line:
    """How far a step on this ground is heard by ordinary ears."""
    carries = step_loudness(game, game.player, game.player.cell) - 1
    if carries < 1:
        return "Steps silent", BLUE
    return f"Steps heard {carries} off", TEXT if carries < game.rules.step_loudness else RED


def condition_lines(game: Game) -> list[Line]:
    player, statuses = game.player, game.book.statuses
    return [
        (f"Attack {player.attack}  Defence {player.defence}", TEXT),
        *sky_lines(game),
        light_line(game),
        *([noise_line(game)] if game.rules.step_loudness else []),
        *(
            (f"{statuses[name].title} {turns or ''}", statuses[name].colour)
            for name, turns in player.statuses.items()
        ),
    ]


def _draw_company(console: Console, area: Rect, game: Game) -> None:
    foes = game.view.foes
    rows_each = 2 if 2 * len(foes) <= area.height else 1
    room = min(max(area.height, 0) // rows_each, _MOST_LISTED)
    shown = foes if len(foes) <= room else foes[: max(room - 1, 0)]
    for index, foe in enumerate(shown):
        _draw_foe(console, Rect(area.x, area.y + index * rows_each, area.width, rows_each), game, foe)
    y = area.y + rows_each * len(shown)
    rest: list[Line] = [(f"and {len(foes) - len(shown)} more", FAINT)] * (len(shown) < len(foes))
    if not rest:
        props = [
            prop
            for prop in game.stage.entities.props_in(game.view.area)
            if prop.sighting.seen and is_drawn(prop)
        ]
        others = [*(prop for prop in props if game.view.sees(*prop.cell)), *game.view.company[: area.height]]
        kinds = {other.kind.name: other.kind for other in others if other not in foes}
        rest = [(f"{kind.glyph} {kind.title}", kind.fg) for kind in kinds.values()]
    put_lines(console, Rect(area.x, y, area.width, area.y + area.height - y), rest)


def _draw_foe(console: Console, area: Rect, game: Game, foe: Actor) -> None:
    state, health, x, y = foe.mind.state, foe.health, area.x + 2, area.y
    share, mood = health.now / health.full, f"{state} {facing(game, foe)}".strip()
    put(console, area.x, y, foe.kind.glyph, foe.kind.fg)
    if area.height == 1:
        room = area.width - 4 - len(mood)
        bar(console, x, y, area.width - 2, f"{foe.kind.title:<{room}.{room}} {mood}", share, _HEALTH)
        return
    points = str(health.now)
    room = area.width - 4 - len(points)
    bar(console, x, y, area.width - 2, f"{foe.kind.title:<{room}.{room}} {points}", share, _HEALTH)
    alarm = f" {foe.mind.alarm}%" if state in ON_WATCH and foe.mind.alarm else ""
    put(console, x + 1, y + 1, mood + alarm, _STATES[state], area.width - 3)
