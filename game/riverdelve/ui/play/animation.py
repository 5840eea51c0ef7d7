"""A few frames drawn over the map, to show what the last turn's events did. Any key skips them."""

from typing import NamedTuple

from levelgen.geometry import Cell
from riverdelve.rules import events
from riverdelve.rules.aiming import gap
from riverdelve.rules.game import Game
from riverdelve.ui.widgets import GOLD, RED, Rgb

SECONDS_A_FRAME = 0.025
_LONGEST = 16
_BLAST, _ALARM_FRAMES = (170, 130, 60), 6


class Mark(NamedTuple):
    cell: Cell
    glyph: str = ""
    fg: Rgb | None = None
    bg: Rgb | None = None


def frames_of(game: Game) -> list[list[Mark]]:
    """Only on cells that the player sees."""
    frames: list[list[Mark]] = []
    for event in game.events:
        match event:
            case events.Threw(_, kind, path):
                frames += [[Mark(cell, kind.glyph, kind.fg)] for cell in path]
            case events.Invoked(actor, _, path) if len(path) > 1:
                frames += [[Mark(cell, "*", actor.kind.fg)] for cell in path[:-1]]
            case events.Swept(cells):
                middle = min(cells, key=lambda cell: max(gap(cell, cells[0]), gap(cell, cells[-1])))
                rings = range(max(gap(middle, cell) for cell in cells) + 1)
                frames += [
                    [Mark(cell, bg=_BLAST) for cell in cells if gap(middle, cell) <= ring] for ring in rings
                ]
            case events.Roused(actor):
                hunting = actor.mind.state == "hunting"
                frames += [
                    [Mark(actor.cell, "!" if hunting else "?", RED if hunting else GOLD)]
                ] * _ALARM_FRAMES
        if len(frames) >= 4 * _LONGEST:
            break
    seen = ([mark for mark in frame if game.view.sees(*mark.cell)] for frame in frames)
    frames = [frame for frame in seen if frame]
    return frames[:: len(frames) // _LONGEST + 1]
