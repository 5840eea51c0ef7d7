"""Asking for one line of text."""

import re
from collections.abc import Callable

from tcod.console import Console

from levelgen.geometry import Rect
from riverdelve.events import Key
from riverdelve.ui.app import App, Screen
from riverdelve.ui.speech.words import sentence
from riverdelve.ui.widgets import RED, box, centred, put, put_lines, wrap_lines

_WIDTH = 60
_LONGEST = 2000


class Prompt(Screen):
    """If `accept` raises a ValueError or an OSError, its message is shown and the text can be mended."""

    covers = False
    typing = True

    def __init__(self, app: App, title: str, accept: Callable[[str], object], text: str = "") -> None:
        super().__init__(app)
        self._title = title
        self._accept = accept
        self._text = self._first_text = text
        self._complaint = ""

    def draw(self, console: Console) -> None:
        complaint = (
            wrap_lines([(self._complaint, RED)], min(_WIDTH, console.width) - 4) if self._complaint else []
        )
        inside = box(
            console, centred(console, _WIDTH, 3 + len(complaint)), self._title, "enter accept   escape cancel"
        )
        put(console, inside.x, inside.y, (self._text + "_")[-inside.width :])
        put_lines(console, Rect(inside.x, inside.y + 1, inside.width, inside.height - 1), complaint)

    def speech(self) -> list[str]:
        advice = "Type, then enter: accept, escape: cancel."
        return [
            sentence(self._title),
            self._complaint,
            *[f"Now: {self._first_text}"] * bool(self._first_text),
            advice,
        ]

    def speech_of_focus(self) -> str:
        return self._text or "Blank."

    def on_key(self, key: Key) -> None:
        if key.name == "escape" or (key.name == "enter" and not self._text.strip()):
            self.dismiss()
        elif key.name == "enter":
            try:
                self._accept(self._text.strip())
            except (ValueError, OSError) as error:
                self._complaint = str(error)
            else:
                self.dismiss()
        elif key.name in ("backspace", "ctrl+u"):
            self._text = self._text[:-1] if key.name == "backspace" else ""
        elif len(key.name) == 1:
            self._add(key.name)

    def on_paste(self, text: str) -> None:
        self._add(re.sub(r"\s*[\r\n\t]\s*", " ", text.strip("\r\n")))

    def _add(self, text: str) -> None:
        if len(self._text + text) > _LONGEST:
            self._complaint = f"That is too long: the limit is {_LONGEST} characters."
        else:
            self._text += text
