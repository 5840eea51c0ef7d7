"""From SDL's key and text events to keys.

Printable keys come from text events, which follow the layout through Shift, AltGr and dead keys.
"""

from dataclasses import dataclass

from tcod.event import KeyDown, KeySym, Modifier, Scancode

from riverdelve.display.typed import typed_keys
from riverdelve.events import NAMED_KEYS, Key, Quit


@dataclass(frozen=True, slots=True)
class Zoom:
    steps: int


@dataclass(frozen=True, slots=True)
class ToggleFullScreen:
    pass


_KEYPAD = {Scancode[f"KP_{digit}"]: digit for digit in "0123456789"} | {Scancode.KP_PERIOD: "."}
_NAMES = {KeySym[name.upper()]: name for name in NAMED_KEYS if name.upper() in KeySym.__members__}
_NAMES |= {KeySym.RETURN: "enter", KeySym.KP_ENTER: "enter"}
_ZOOMS = {KeySym.PLUS: 1, KeySym.EQUALS: 1, KeySym.KP_PLUS: 1, KeySym.MINUS: -1, KeySym.KP_MINUS: -1}


class Keyboard:
    def __init__(self) -> None:
        self._keycap = ""  # the Latin letter on the last key pressed
        self._reported = False  # whether that key has been dealt with, so that its text must not be

    def press(self, event: KeyDown) -> Key | Quit | Zoom | ToggleFullScreen | None:
        self._keycap = chr(event.sym) if ord("a") <= event.sym <= ord("z") else ""
        # Windows reports AltGr as Ctrl and Alt together.
        control = bool(event.mod & Modifier.CTRL) and not event.mod & (Modifier.ALT | Modifier.MODE)
        self._reported = control or event.scancode in _KEYPAD
        if control:
            return self._with_control(event)
        if event.scancode in _KEYPAD:
            return Key(_KEYPAD[event.scancode])
        name = _NAMES.get(event.sym)
        if name and event.mod & Modifier.ALT:
            return ToggleFullScreen() if name == "enter" and not event.repeat else None
        if event.mod & Modifier.SHIFT and f"shift+{name}" in NAMED_KEYS:
            return Key(f"shift+{name}")
        return Key(name) if name else None

    def type(self, text: str) -> list[Key]:
        reported, self._reported = self._reported, False
        return [] if reported else typed_keys(text, self._keycap)

    def _with_control(self, event: KeyDown) -> Key | Quit | Zoom | None:
        if event.sym in _ZOOMS:
            return Zoom(_ZOOMS[event.sym])
        name = f"ctrl+{self._keycap}"
        return Quit() if name == "ctrl+c" else Key(name) if name in NAMED_KEYS else None
