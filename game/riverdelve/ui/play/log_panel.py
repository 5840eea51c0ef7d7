"""The last few messages, under the map."""

from itertools import takewhile

from tcod.console import Console

from levelgen.geometry import Rect
from riverdelve.rules.log import Message
from riverdelve.ui.rows import put_rows, text_row
from riverdelve.ui.widgets import BLACK, FAINT, GOLD, TONES, Line, fill, wrap, wrap_lines


def draw_log(
    console: Console, area: Rect, log: list[Message], unread_from: int, spare: int, how: str
) -> None:
    """Unread messages are bright. If they need more room they share rows, and then take `spare` rows above.

    If even that is too little, the top row says how many are left out, and `how` to read them.
    """
    unread = list(takewhile(lambda message: message.turn >= unread_from, reversed(log)))[::-1]
    lines = wrap_lines(
        [(str(message), TONES[message.tone]) for message in unread[-area.height - 1 :]], area.width
    )
    if len(lines) > area.height:
        lines, left_out = _packed(unread, area.width, area.height + spare)
        if left_out:
            lines, left_out = _packed(unread, area.width, area.height + spare - 1)
            lines.insert(0, (f"({left_out} more: {how})", GOLD))
    else:
        read = log[max(len(log) - len(unread) - area.height, 0) : len(log) - len(unread)]
        lines = [*wrap_lines([(str(message), FAINT) for message in read], area.width), *lines][-area.height :]
    if (extra := len(lines) - area.height) > 0:
        area = Rect(area.x, area.y - extra, area.width, len(lines))
        fill(console, Rect(area.x - 1, area.y, 1, extra), BLACK)
    put_rows(console, area, [text_row(area.width, text, ink, BLACK, 0) for text, ink in lines])


def _packed(messages: list[Message], width: int, rows: int) -> tuple[list[Line], int]:
    """The last of them that fit in so many rows, and how many do not."""
    lines: list[Line] = []
    for shown, message in enumerate(reversed(messages)):
        text, colour = str(message), TONES[message.tone]
        if lines and len(lines[0][0]) + len(text) < width:
            after, its_colour = lines[0]
            lines[0] = f"{text} {after}", colour if message.tone == "bad" else its_colour
            continue
        parts = (text,) if len(text) <= width else wrap(text, width)
        if lines and len(lines) + len(parts) > rows:
            return lines, len(messages) - shown
        lines[:0] = [(part, colour) for part in parts[:rows]]
    return lines, 0
