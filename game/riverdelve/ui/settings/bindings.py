"""Changing the keys of commands."""

from collections.abc import Sequence
from functools import partial

from levelgen.data.faults import printable
from riverdelve.content.keys import ASKING, COMMANDS, MOVES, PLAYING, RUNS, WORKSHOP, key_name
from riverdelve.events import Key
from riverdelve.ui.app import App
from riverdelve.ui.menus.menu import Menu, Option
from riverdelve.ui.menus.prompt import Prompt
from riverdelve.ui.settings.choices import change
from riverdelve.ui.speech.words import key_in_words
from riverdelve.ui.widgets import FAINT, RED, TEXT

#: Without these, the player could not get back here to mend the mistake.
_VITAL = "confirm", "back", "settings", "quit"
_EDITING = "enter", "escape", "backspace", "ctrl+u"
_GROUPS = {
    "Moving": [*MOVES, *RUNS],
    "Playing": [*PLAYING],
    "Workshop": [*WORKSHOP],
    "Text display": [*ASKING],
}


def open_bindings(app: App) -> None:
    """A menu of the groups of commands."""
    options = [Option(title, partial(_open_group, app, title, group)) for title, group in _GROUPS.items()]
    restore = Option("Restore every default key", lambda: change(app, keys=dict.fromkeys(app.settings.keys)))
    keyless = [_title(command) for command in COMMANDS if not app.content.keys.keys(command)]
    intro = [(f"With no key: {'; '.join(keyless)}.", RED)] if keyless else []
    app.push(Menu(app, "Keys", [*options, restore], intro))


def _open_group(app: App, title: str, commands: Sequence[str]) -> None:
    app.push(_CommandMenu(app, title, commands))


def _title(command: str) -> str:
    return (PLAYING | WORKSHOP | ASKING).get(command) or command.replace("_", " ")


class _CommandMenu(Menu):
    """A group of commands, each with its keys."""

    stays_open = True

    def __init__(self, app: App, title: str, commands: Sequence[str]) -> None:
        super().__init__(app, title, [], [("Choose a command, then edit its list of keys.", FAINT)])
        self._commands = commands
        self._refresh()

    def _refresh(self) -> None:
        self.options = list(map(self._option, self._commands))

    def _option(self, command: str) -> Option:
        names = self.app.content.keys.keys(command)
        keys = " ".join(names)
        shown = ", ".join(map(key_in_words, names)) if self.app.spoken else keys
        label = f"{_title(command)}: {shown or 'no key'}"
        return Option(label, partial(self._ask, command, keys), colour=TEXT if keys else RED)

    def _ask(self, command: str, keys: str) -> None:
        self.app.push(
            _KeysPrompt(self.app, f"Keys for: {_title(command)}", partial(self._bind, command), keys)
        )

    def _bind(self, command: str, typed: str) -> None:
        keymap = self.app.content.keys
        names = list(dict.fromkeys(key_name(word) for word in typed.split()))
        keys = ["space" if name == " " else name for name in names]
        owners = {key: keymap.command(Key(name)) for key, name in zip(keys, names, strict=True)}
        clashes = {key: owner for key, owner in owners.items() if owner not in ("", command)}
        left = {owner: [key for key in keymap.keys(owner) if key not in keys] for owner in clashes.values()}
        if stranded := [owner for owner in _VITAL if left.get(owner) == []]:
            raise ValueError(f"That would leave no key for: {_title(stranded[0])}. Give it another first.")

        def bind() -> None:
            change(self.app, keys={command: keys, **left})
            self._refresh()

        if not clashes:
            bind()
            return
        named = key_in_words if self.app.spoken else printable
        intro = [
            (f"{named(key)} is {'a' if left[owner] else 'the only'} key for: {_title(owner)}.", RED)
            for key, owner in clashes.items()
        ]
        options = [
            Option("Leave the keys as they are", lambda: None),
            Option(f"Use for: {_title(command)}", bind),
        ]
        self.app.push(Menu(self.app, "Keys clash", options, intro))


class _KeysPrompt(Prompt):
    """Keys' names with spaces between. A key that types nothing, such as F5, types its name."""

    def on_key(self, key: Key) -> None:
        if len(key.name) > 1 and key.name not in _EDITING:
            self.on_paste(f" {key.name} ")
        else:
            super().on_key(key)
