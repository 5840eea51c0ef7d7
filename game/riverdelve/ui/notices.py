"""What is drawn over any screen: progress, a mod's faults, and a display that is too small."""

from tcod.console import Console

from levelgen.geometry import Rect
from riverdelve.insets import LEAST_HEIGHT, LEAST_WIDTH
from riverdelve.ui.widgets import GOLD, RED, bar, box, centred, fill, put, put_lines, wrap_lines

TOO_SMALL = f"Too small. Make it at least {LEAST_WIDTH}x{LEAST_HEIGHT}."


def is_too_small(width: int, height: int) -> bool:
    return width < LEAST_WIDTH or height < LEAST_HEIGHT


def draw_notice(console: Console, text: str, share: float | None) -> None:
    if is_too_small(console.width, console.height):
        return
    inside = box(console, centred(console, 64, 3), "Riverdelve")
    if share is None:
        put(console, inside.x, inside.y, text, width=inside.width)
    else:
        bar(console, inside.x, inside.y, inside.width, f"{text} {share:.0%}", share, (56, 68, 132))


def draw_aside(console: Console, text: str) -> None:
    """In the top right corner, where play can go on beside it."""
    width = min(len(text) + 2, console.width)
    fill(console, corner := Rect(console.width - width, 0, width, 1))
    put(console, corner.x + 1, 0, text, GOLD)


def draw_faults(console: Console, faults: list[str]) -> None:
    if faults:
        lines = wrap_lines([(fault, RED) for fault in faults[:20]], console.width - 4)
        area = Rect(0, 0, console.width, min(len(lines) + 2, console.height // 2))
        title = f"{len(faults)} fault{'s' * (len(faults) > 1)}; the last good data is still in use"
        put_lines(console, box(console, area, title, "riverdelve check lists them all"), lines)
