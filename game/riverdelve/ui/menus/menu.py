"""A list to choose from, by letter, by arrows or by mouse."""

from collections.abc import Callable, Sequence
from string import ascii_lowercase
from typing import NamedTuple

from tcod.console import Console

from levelgen.geometry import Rect
from riverdelve.events import Key
from riverdelve.ui.app import App, Screen
from riverdelve.ui.speech.words import key_in_words, label_in_words, name_in_words, sentence
from riverdelve.ui.widgets import (
    FAINT,
    GOLD,
    RED,
    TEXT,
    Line,
    Rgb,
    box,
    centred,
    highlight,
    put,
    put_lines,
    wrap_lines,
)

_WIDTH = 66
_DETAIL_ROWS = 4
#: Letters that do not move the selection.
SHORTCUTS = [letter for letter in ascii_lowercase if letter not in "jk"]


class Option(NamedTuple):
    label: str
    choose: Callable[[], object]
    detail: str = ""
    colour: Rgb = TEXT
    shortcut: str = ""


class Menu(Screen):
    """It closes before the choice is carried out, unless it `stays_open`."""

    covers = False
    stays_open = False

    def __init__(self, app: App, title: str, options: Sequence[Option], intro: Sequence[Line] = ()) -> None:
        super().__init__(app)
        self._title = title
        self._intro = intro
        self.options = options
        self._selected = 0
        self._rows = Rect(0, 0, 0, 0)
        self._first_shown = 0

    def _shortcut(self, index: int) -> str:
        return self.options[index].shortcut or "".join(SHORTCUTS[index : index + 1])

    def draw(self, console: Console) -> None:
        width = min(_WIDTH, console.width) - 4
        intro = wrap_lines([*self._intro, ("", TEXT)] if self._intro else [], width)[: console.height - 5]
        # A detail may take the rows that the options leave, and always a few.
        most = max(console.height - len(intro) - len(self.options) - 3, _DETAIL_ROWS)
        details = [_cut(wrap_lines([(option.detail, FAINT)], width), most) for option in self.options]
        detail_rows = max((len(lines) + 1 for lines in details if lines[0][0]), default=0)
        area = centred(console, _WIDTH, len(intro) + len(self.options) + detail_rows + 2)
        inside = box(console, area, self._title, self.app.hint(confirm="choose", back="back"))
        put_lines(console, inside, intro)
        rows = min(max(inside.height - len(intro) - detail_rows, 1), len(self.options))
        self.draw_options(console, Rect(inside.x, inside.y + len(intro), inside.width, rows))
        if detail_rows:
            below = Rect(inside.x, self._rows.y + rows + 1, inside.width, detail_rows - 1).overlap(inside)
            put_lines(console, below, details[self._selected])

    def speech(self, *, details: bool = False) -> list[str]:
        """With `details`, each option's is read too."""
        options = [self._option_in_words(index, details=details) for index in range(len(self.options))]
        more = {"help": "details"} if any(option.detail for option in self.options) and not details else {}
        return [
            sentence(self._title or self.title or f"{name_in_words(type(self).__name__)} menu"),
            *(text for text, _ in self._intro),
            *options,
            sentence(self.app.hint(**more, back="back")),
        ]

    def speech_of_focus(self) -> str:
        return self._option_in_words(self._selected, details=True) if self.options else ""

    def _option_in_words(self, index: int, *, details: bool) -> str:
        option, key = self.options[index], key_in_words(self._shortcut(index))
        label = sentence(label_in_words(option.label))
        return f"{key}{': ' * bool(key)}{label} {option.detail * details}".strip()

    def draw_options(self, console: Console, rows: Rect) -> None:
        self._rows, self._first_shown = rows, max(self._selected - rows.height + 1, 0)
        for row, index in zip(range(rows.height), range(self._first_shown, len(self.options)), strict=False):
            option, y = self.options[index], rows.y + row
            put(console, rows.x, y, self._shortcut(index), GOLD)
            put(console, rows.x + 3, y, option.label, option.colour, rows.width - 3)
            if index == self._selected:
                highlight(console, Rect(rows.x - 1, y, rows.width + 2, 1))

    def on_key(self, key: Key) -> None:
        shortcuts = [self._shortcut(index) for index in range(len(self.options))]
        if (letter := key.latin or key.name) in shortcuts:
            self._choose(shortcuts.index(letter))
        else:
            super().on_key(key)

    def on_command(self, command: str) -> None:
        if command in ("north", "south"):
            self.on_scroll(1 if command == "south" else -1)
        elif command == "confirm" and self.options:
            self._choose(self._selected)
        else:
            super().on_command(command)

    def on_scroll(self, lines: int) -> None:
        self._selected = (self._selected + (1 if lines > 0 else -1)) % max(len(self.options), 1)

    def on_hover(self, x: int, y: int) -> None:
        if self._rows.contains(x, y):
            self._selected = min(self._first_shown + y - self._rows.y, len(self.options) - 1)

    def on_click(self, x: int, y: int) -> None:
        if self._rows.contains(x, y):
            self.on_hover(x, y)
            self._choose(self._selected)

    def _choose(self, index: int) -> None:
        if self.stays_open:
            self._selected = index
        else:
            self.dismiss()
        self.options[index].choose()


def _cut(lines: list[Line], most: int) -> list[Line]:
    if len(lines) <= most:
        return lines
    text, colour = lines[most - 1]
    return [*lines[: most - 1], (f"{text}…", colour)]


def tell(app: App, title: str, text: str) -> None:
    """Something went wrong, and the game goes on."""
    app.push(Menu(app, title, [Option("Go on", lambda: None)], [(text, RED)]))
