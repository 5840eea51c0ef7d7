"""The interface's colours, and its small pieces: text, bars and boxes."""

import textwrap
from collections.abc import Iterable
from functools import lru_cache

from tcod.console import Console

from levelgen.data.faults import printable
from levelgen.geometry import Rect
from riverdelve.rules.data.values import Tone

Rgb = tuple[int, int, int]
Line = tuple[str, Rgb]

BLACK = (0, 0, 0)
PANEL = (16, 15, 22)
EDGE = (84, 80, 104)
TEXT = (216, 212, 204)
FAINT = (134, 130, 148)
GOLD = (244, 204, 108)
GREEN = (136, 216, 128)
RED = (248, 116, 104)
BLUE = (132, 188, 248)
TONES: dict[Tone, Rgb] = {"plain": TEXT, "good": GREEN, "bad": RED, "story": GOLD}


def put(console: Console, x: int, y: int, text: str, fg: Rgb = TEXT, width: int | None = None) -> None:
    """One line, cut to `width`. Control characters are spelt out: tcod takes them for colour codes."""
    text = text if text.isprintable() else printable(text)
    width = console.width - x if width is None else width
    if width > 0:
        console.print(x=x, y=y, text=text if len(text) <= width else text[: width - 1] + "…", fg=fg)


@lru_cache(maxsize=1024)
def wrap(text: str, width: int) -> tuple[str, ...]:
    return tuple(textwrap.wrap(text[:4000], max(width, 1), break_on_hyphens=False)) or ("",)


def wrap_lines(lines: Iterable[Line], width: int) -> list[Line]:
    return [
        (part, colour)
        for text, colour in lines
        for part in ((text,) if len(text) <= width and text.isprintable() else wrap(text, width))
    ]


def put_lines(console: Console, area: Rect, lines: Iterable[Line]) -> None:
    for y, (text, colour) in zip(range(area.y, area.y + area.height), lines, strict=False):
        put(console, area.x, y, text, colour, area.width)


def fill(console: Console, area: Rect, bg: Rgb = PANEL) -> None:
    console.draw_rect(*area, ch=ord(" "), fg=TEXT, bg=bg)


def highlight(console: Console, area: Rect) -> None:
    """Dark on bright, which a terminal with no colours shows as reverse video."""
    console.draw_rect(*area, ch=0, fg=BLACK, bg=GOLD)


def bar(console: Console, x: int, y: int, width: int, label: str, share: float, colour: Rgb) -> None:
    filled = min(max(round(share * width), share > 0), width)
    if y < console.height:
        row = console.bg[y, x : x + width]
        row[:filled], row[filled:] = colour, (colour[0] // 4, colour[1] // 4, colour[2] // 4)
    put(console, x + 1, y, label, (255, 255, 255), width - 1)


def box(console: Console, area: Rect, title: str = "", footer: str = "") -> Rect:
    """Draw a framed panel, and return the room inside it."""
    console.draw_frame(*area, fg=EDGE, bg=PANEL, decoration="┏━┓┃ ┃┗━┛")
    for y, text, colour in ((area.y, title, GOLD), (area.y + area.height - 1, footer, FAINT)):
        if text:
            put(console, area.x + 2, y, f" {text} ", colour, area.width - 4)
    return Rect(area.x + 2, area.y + 1, area.width - 4, area.height - 2)


def centred(console: Console, width: int, height: int) -> Rect:
    width, height = min(width, console.width), min(height, console.height)
    return Rect((console.width - width) // 2, (console.height - height) // 2, width, height)
