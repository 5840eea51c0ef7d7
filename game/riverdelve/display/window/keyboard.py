"""From SDL's key and text events to keys.

Printable keys come from text events, which follow the layout through Shift, AltGr and dead keys.
"""

from dataclasses import dataclass, replace

from tcod.event import KeyDown, KeySym, KeyUp, Modifier, Scancode

from riverdelve.display.typed import typed_keys
from riverdelve.events import NAMED_KEYS, SHIFTED_KEYPAD, Key, Quit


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
_SAME_MOMENT = 10**7  # nanoseconds: closer than a finger could make two events


def asks_to_paste(event: KeyDown) -> bool:
    """Ctrl+V, a Mac's Command+V, or Shift+Insert."""
    if event.sym == KeySym.INSERT:
        return bool(event.mod & Modifier.SHIFT)
    return (
        event.sym == KeySym.V
        and bool(event.mod & (Modifier.CTRL | Modifier.GUI))
        and not event.mod & Modifier.ALT
    )


class Keyboard:
    def __init__(self) -> None:
        self._keycap = ""  # the Latin letter on the last key pressed
        self._reported = False  # whether that key has been dealt with, so that its text must not be
        self._repeat = False
        self._shift_lifted_at = -_SAME_MOMENT
        self._hidden_shift = False

    def press(self, event: KeyDown) -> Key | Quit | Zoom | ToggleFullScreen | None:
        self._repeat = event.repeat
        if not event.repeat:
            # With NumLock on, Windows pretends that Shift is let go just as a key of the keypad goes down.
            at_once = event.timestamp_ns - self._shift_lifted_at < _SAME_MOMENT
            self._hidden_shift = at_once and bool(event.mod & Modifier.NUM)
        meaning = self._meaning(event)
        return replace(meaning, repeat=event.repeat) if isinstance(meaning, Key) else meaning

    def release(self, event: KeyUp) -> None:
        if event.scancode in (Scancode.LSHIFT, Scancode.RSHIFT):
            self._shift_lifted_at = event.timestamp_ns

    def _meaning(self, event: KeyDown) -> Key | Quit | Zoom | ToggleFullScreen | None:
        self._keycap = chr(event.sym) if ord("a") <= event.sym <= ord("z") else ""
        # Windows reports AltGr as Ctrl and Alt together.
        control = bool(event.mod & Modifier.CTRL) and not event.mod & (Modifier.ALT | Modifier.MODE)
        self._reported = control or event.scancode in _KEYPAD
        if control:
            return self._with_control(event)
        if digit := _KEYPAD.get(event.scancode):
            shifted = event.mod & Modifier.SHIFT or self._hidden_shift
            return Key(SHIFTED_KEYPAD.get(digit, digit) if shifted else digit)
        name = _NAMES.get(event.sym)
        if name and event.mod & Modifier.ALT:
            return ToggleFullScreen() if name == "enter" and not event.repeat else None
        if event.mod & Modifier.SHIFT and f"shift+{name}" in NAMED_KEYS:
            return Key(f"shift+{name}")
        return Key(name) if name else None

    def type(self, text: str) -> list[Key]:
        reported, self._reported = self._reported, False
        return [] if reported else typed_keys(text, self._keycap, self._repeat)

    def _with_control(self, event: KeyDown) -> Key | Quit | Zoom | None:
        if event.sym in _ZOOMS:
            return Zoom(_ZOOMS[event.sym])
        name = f"ctrl+{self._keycap}"
        return Quit() if name == "ctrl+c" else Key(name) if name in NAMED_KEYS else None
