"""Cuts the terminal's bytes into text and whole escape sequences, so that no part of one is a key."""

import codecs
import math
import re

from riverdelve.display.terminal.sequences import SEQUENCES, Input, mouse_event
from riverdelve.display.typed import LONGEST_PASTE, pasted, typed_keys

ESCAPE_DELAY = 0.03  # seconds for which a lone ESC may still be the start of a sequence
SEQUENCE_DELAY = 0.5  # and for which the rest of a sequence may be held up, as on a slow link
PASTE_DELAY = 2.0  # and after which silence a paste is taken to have lost its end
_PASTE_START, _PASTE_END = b"\x1b[200~", b"\x1b[201~"
_LONGEST_KEPT = 256  # bytes of an unfinished sequence: no key or mouse report comes near it

_TOKEN = re.compile(
    rb"""
      (?P<text> [^\x00-\x1f\x7f]+ )
    | \x1b\[< (?P<mouse> \d{1,4};\d{1,4};\d{1,4} ) M
    | \x1b\[M (?P<old_mouse> [\x00\x20-\xff]{3} )
    | \x1b\[[2-8]\$                                          # rxvt's shifted keys
    | (?P<unfinished> \x1b (?: \[M[\x00\x20-\xff]{0,2} | \[\[ | \[[ -?]* | O[0-9;]* | [()\#%]
                             | [\]PX^_][\x20-\xff]* )? \Z )
    | \x1b\[M[\x20-\xff]{0,2}
    | \x1b\[\[[@-~]                                          # Linux's function keys
    | \x1b\[[ -?]*[@-~]?                                     # CSI, perhaps cut short
    | \x1bO[0-9;]*[@-~]?                                     # SS3
    | \x1b[\]PX^_][\x20-\xff]*                               # a reply's string...
    | \x1b\\                                                 # ...and its end
    | \x1b[()\#%][ -~]
    | [\x00-\x1f\x7f]
    """,
    re.VERBOSE,
)
_STRING_THEN_BELL = re.compile(rb"\x1b[\]PX^_][\x20-\xff]*\x07")


class InputParser:
    """ESC before an ordinary key is Esc and then that key, as when they are typed in quick succession."""

    def __init__(self, encoding: str = "utf-8") -> None:
        self._decoder = codecs.getincrementaldecoder(encoding)(errors="replace")
        self._encoding = encoding
        self._unfinished = b""
        self._paste: bytes | None = None  # what has come of a paste that is still arriving
        self.deadline = math.inf  # when to call `feed` again, even with no bytes

    def feed(self, data: bytes, now: float) -> list[Input]:
        """What these bytes complete. No bytes means that the terminal was silent until `now`."""
        if not data:
            return self._give_up() if now >= self.deadline else []
        found: list[Input] = []
        continued = len(self._unfinished) > 1
        data, position = self._unfinished + data, 0
        deadline, self._unfinished, self.deadline = self.deadline, b"", math.inf
        while position < len(data):
            if self._paste is not None:
                position = self._read_paste(data, position, now, found)
                continue
            token = _STRING_THEN_BELL.match(data, position) or _TOKEN.match(data, position)
            assert token  # every byte begins one
            if token[0] == _PASTE_START:
                self._paste, self.deadline = b"", now + PASTE_DELAY
            elif token.lastgroup == "unfinished":
                self._unfinished = token[0][:_LONGEST_KEPT]
                delay = ESCAPE_DELAY if len(token[0]) == 1 else SEQUENCE_DELAY
                self.deadline = deadline if continued and position == 0 else now + delay
            else:
                found += self._meaning(token)
            position = token.end()
        return found

    def _read_paste(self, data: bytes, position: int, now: float, found: list[Input]) -> int:
        end = data.find(_PASTE_END, position)
        # The last few bytes may be the start of the end, so they are looked at again with the next.
        last = end if end >= 0 else max(len(data) - len(_PASTE_END), position)
        self._paste = ((self._paste or b"") + data[position:last])[:LONGEST_PASTE]
        if end >= 0:
            found += self._end_paste()
            return end + len(_PASTE_END)
        self._unfinished, self.deadline = data[last:], now + PASTE_DELAY
        return len(data)

    def _end_paste(self) -> list[Input]:
        text = ((self._paste or b"") + self._unfinished).decode(self._encoding, "ignore")
        self._paste, self._unfinished, self.deadline = None, b"", math.inf
        return [pasted(text)]

    def _give_up(self) -> list[Input]:
        if self._paste is not None:
            return self._end_paste()
        lone_escape = SEQUENCES.get(self._unfinished)
        self._unfinished, self.deadline = b"", math.inf
        return [lone_escape] if lone_escape else []

    def _meaning(self, token: re.Match[bytes]) -> list[Input]:
        meaning: Input | None
        match token.lastgroup:
            case "text":
                return [*typed_keys(self._decoder.decode(token[0]))]
            case "mouse":
                meaning = mouse_event(*map(int, token["mouse"].split(b";")))
            case "old_mouse":
                meaning = mouse_event(*(byte - 32 for byte in token["old_mouse"]))
            case _:
                meaning = SEQUENCES.get(token[0])
        return [meaning] if meaning else []
