"""Pages of text that scroll: help, and the message log."""

from collections.abc import Iterable
from itertools import zip_longest

from tcod.console import Console

from riverdelve.content.keys import MOVES, PLAYING, RUNS, WORKSHOP
from riverdelve.rules.log import Message
from riverdelve.ui.app import App, Screen
from riverdelve.ui.widgets import BLUE, FAINT, GOLD, TEXT, TONES, Line, box, centred, put, wrap_lines

_COLUMN = 37
_SCROLLS = {
    "north": -1,
    "south": 1,
    "north_east": -10,
    "south_east": 10,
    "north_west": -9999,
    "south_west": 9999,
}
_ADVICE = (
    "Walk into a monster to attack it; one that has not noticed you takes far more damage. "
    "Wounds heal only in light, but light lets monsters see you from afar. "
    "Point at anything to learn what it is, and click to travel."
)

Row = list[tuple[int, Line]]  # pieces of text, each with its column


class Page(Screen):
    covers = False
    title = ""
    widest = 120

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.top = 0

    def rows(self, width: int) -> list[Row]:
        raise NotImplementedError

    def draw(self, console: Console) -> None:
        rows = self.rows(min(self.widest, console.width) - 4)
        area = centred(console, self.widest, len(rows) + 2)
        hidden = len(rows) + 2 - area.height
        self.top = min(max(self.top, 0), hidden)
        scrolling = {"north": "earlier"} if self.top else {}
        scrolling |= {"south": "more"} if self.top < hidden else {}
        inside = box(console, area, self.title, self.app.hint(**scrolling, back="back"))
        for y, row in enumerate(rows[self.top : self.top + inside.height], inside.y):
            for x, (text, colour) in row:
                put(console, inside.x + x, y, text, colour, inside.width - x)

    def on_command(self, command: str) -> None:
        if command in _SCROLLS:
            self.on_scroll(_SCROLLS[command])
        elif command in ("back", "confirm", "help", "messages"):
            self.dismiss()

    def on_scroll(self, lines: int) -> None:
        self.top += lines


class MessagesPage(Page):
    title = "Messages"
    widest = 100

    def __init__(self, app: App, log: list[Message]) -> None:
        super().__init__(app)
        self._log = log
        self.top = 10**6

    def rows(self, width: int) -> list[Row]:
        rows: list[Row] = []
        for message in self._log:
            first, *rest = wrap_lines([(str(message), TONES[message.tone])], width - 7)
            rows += [[(0, (f"{message.turn:>5}", FAINT)), (7, first)], *([(7, line)] for line in rest)]
        return rows


class HelpPage(Page):
    title = "Help"
    widest = 2 * _COLUMN + 6

    def rows(self, width: int) -> list[Row]:
        playing = self._section("Playing", PLAYING)
        workshop = self._section("Workshop", WORKSHOP)
        if width >= 2 * _COLUMN:
            workshop += [[]] * (len(playing) - len(workshop))
            shifted = [[(x + _COLUMN + 2, line) for x, line in row] for row in workshop]
            commands = [left + right for left, right in zip(playing, shifted, strict=True)]
        else:
            commands = [*playing, [], *workshop]
        moves = [(f"Move or attack: {self._directions(MOVES)}", TEXT)]
        below = [("", TEXT), (f"Run: {self._directions(RUNS)}", TEXT), ("", TEXT), (_ADVICE, TEXT)]
        return [*_paragraphs(moves, width), *commands, *_paragraphs(below, width)]

    def _directions(self, commands: Iterable[str]) -> str:
        """Each command's first key, then each one's second, and so on."""
        sets = [list(filter(None, keys)) for keys in zip_longest(*map(self.app.content.keys.keys, commands))]
        return ", ".join(("" if all(len(key) == 1 for key in keys) else " ").join(keys) for keys in sets)

    def _section(self, heading: str, commands: dict[str, str]) -> list[Row]:
        rows: list[Row] = [[(0, (heading, GOLD))]]
        for command, description in commands.items():
            first, *others = self.app.content.keys.keys(command) or ["(none)"]
            label = " ".join([first, *(key for key in others if len(first) + len(key) < 7)][:2])
            rows.append([(0, (label, BLUE)), (max(8, len(label) + 1), (description, TEXT))])
        return rows


def _paragraphs(lines: list[Line], width: int) -> list[Row]:
    return [[(0, line)] for line in wrap_lines(lines, width)]
