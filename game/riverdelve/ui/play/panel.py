"""The side panel, of a game or of a replay."""

import math
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any

from tcod.console import Console

from levelgen.geometry import Cell, Rect
from levelgen.seed_text import spell_seed
from levelgen.seeds import Seed
from riverdelve.rules.game import Game
from riverdelve.rules.log import compass_point
from riverdelve.rules.world.vision import SightRules
from riverdelve.saves.footage import Gauge
from riverdelve.saves.gauges import foe_gauges, player_gauges
from riverdelve.ui.play.describe import is_drawn
from riverdelve.ui.rows import DrawnRow, blank_row, put_rows, text_row
from riverdelve.ui.widgets import (
    BLUE,
    FAINT,
    GOLD,
    GREEN,
    RED,
    TEXT,
    TONES,
    Line,
    Rgb,
    bar,
    put,
    wrap,
    wrap_lines,
)

PANEL_WIDTH = 23
_BARS = {"health": (150, 40, 44), "oil": (146, 104, 24), "level": (56, 68, 132)}
_INKS: dict[Any, Rgb] = {
    **TONES,
    "faint": FAINT,
    "calm": BLUE,
    "asleep": BLUE,
    "unaware": GREEN,
    "suspicious": GOLD,
    "searching": (248, 160, 72),
    "hunting": RED,
    "fleeing": GOLD,
    "lurking": GOLD,
}


def bearing(start: Cell, goal: Cell) -> str:
    return "here" if start == goal else f"{round(math.dist(start, goal))} {compass_point(start, goal)}"


def seed_line(seed: Seed) -> Line:
    """For the foot of the panel."""
    return f"Seed {spell_seed(seed)}", FAINT


def facts(game: Game) -> list[Line]:
    """The foot of a game's panel. An adventure leaves out what only the workshop changes."""
    info, sight, in_workshop = game.stage.info, game.sight, game.mode.floors_show_their_seeds
    return [
        *([] if info.flat else [(f"Height {game.stage.height(*game.player.cell)}", FAINT)]),
        *[(f"Recipe {info.recipe}", FAINT)] * in_workshop,
        seed_line(info.seed if in_workshop else game.seed),
        *[(f"FOV {sight.algorithm} {game.view.radius}", FAINT)]
        * (in_workshop or sight.algorithm != SightRules().algorithm),
        (f"Turn {game.turn}", FAINT),
    ]


def draw_game_panel(console: Console, area: Rect, game: Game, notes: list[Line], hint: str) -> None:
    """`notes` go below the player's lines, and `hint` at the foot."""
    said = [Gauge(text, fg=colour) for text, colour in notes]
    gauges = [*player_gauges(game), Gauge(""), *said, *[Gauge("")] * bool(said), *foe_gauges(game)]
    foot = [*facts(game), (hint, GOLD)]
    draw_panel(console, area, game.stage.info.title, gauges, len(game.view.foes), foot, lambda: _others(game))


def draw_panel(
    console: Console,
    area: Rect,
    title: str,
    gauges: Sequence[Gauge],
    foe_count: int,
    foot: list[Line],
    others: Callable[[], list[Line]] = list,
) -> None:
    """The player at the top, the `foot` at the bottom, and between them what fits of foes and `others`."""
    width = area.width - 2
    first_foe = next((index for index, gauge in enumerate(gauges) if gauge.glyph), len(gauges))
    rows = [
        (text, gauge)
        for gauge in gauges[:first_foe]
        for text in (wrap(gauge.text, width) if len(gauge.text) > width else (gauge.text,))
    ]
    foes = list(zip(gauges[first_foe::2], gauges[first_foe + 1 :: 2], strict=False))
    foot = _fitted(foot, width, area.height - 1 - len(rows) - 2 * len(foes))
    room = max(area.height - len(foot), 0)
    body = [text_row(area.width, title, GOLD)]
    for text, gauge in rows:
        if gauge.share is None:
            body.append(text_row(area.width, text, gauge.fg or _INKS.get(gauge.role, TEXT)))
        else:
            body.append(_bar_row(area.width, text, gauge.share, _BARS.get(gauge.role, FAINT)))
    body += _company_rows(area.width, room - len(body), foes, foe_count, others)
    body += [text_row(area.width, "", TEXT)] * (room - len(body))
    drawn = [*body[:room], *(text_row(area.width, *line) for line in foot)][-area.height :]
    put_rows(console, area, drawn)


def _fitted(lines: list[Line], width: int, rows: int) -> list[Line]:
    """A long line, such as a seed, takes the rows that nothing else needs. If it is cut, it ends in "…"."""
    spare, fitted = max(rows - len(lines), 1), list[Line]()
    for line in lines:
        parts = wrap_lines([line], width)
        if len(parts) > spare + 1:
            parts[spare:] = [(f"{parts[spare][0]:.{width - 1}}…", line[1])]
        spare -= len(parts) - 1
        fitted += parts
    return fitted


def _company_rows(
    width: int, height: int, foes: list[tuple[Gauge, Gauge]], count: int, others: Callable[[], list[Line]]
) -> list[DrawnRow]:
    roomy = 2 * count <= height
    room = max(height, 0) // (1 + roomy)
    shown, rows = foes if count <= room else foes[: max(room - 1, 0)], []
    for foe, mood in shown:
        beside = foe.figure if roomy else mood.text
        rows.append(_foe_row(width, foe.glyph, foe.fg or TEXT, foe.text, beside, foe.share or 0))
        if roomy:
            words = f"   {mood.text} {mood.figure}".rstrip()
            rows.append(text_row(width, words, _INKS.get(mood.role, TEXT)))
    rest = [(f"and {count - len(shown)} more", FAINT)] if len(shown) < count else others()
    return rows + [text_row(width, *line) for line in rest[: max(height - len(rows), 0)]]


@lru_cache(maxsize=64)
def _bar_row(width: int, text: str, hundredths: int, colour: Rgb) -> DrawnRow:
    bar(row := blank_row(width), 1, 0, width - 2, text, hundredths / 100, colour)
    return row.rgba.tobytes()


@lru_cache(maxsize=256)
def _foe_row(width: int, glyph: str, ink: Rgb, name: str, beside: str, hundredths: int) -> DrawnRow:
    put(row := blank_row(width), 1, 0, glyph, ink)
    room = max(width - 6 - len(beside), 1)
    bar(row, 3, 0, width - 4, f"{name:<{room}.{room}} {beside}", hundredths / 100, _BARS["health"])
    return row.rgba.tobytes()


def _others(game: Game) -> list[Line]:
    """Each kind of thing or of harmless creature in sight."""
    view = game.view
    props = (
        prop for prop in game.stage.entities.props_in(view.area) if prop.sighting.seen and is_drawn(prop)
    )
    others = [
        *(prop for prop in props if view.sees(*prop.cell)),
        *(actor for actor in view.company if not actor.hostile),
    ]
    kinds = {other.kind.name: other.kind for other in others}
    return [(f"{kind.glyph} {kind.title}", kind.fg) for kind in kinds.values()]
