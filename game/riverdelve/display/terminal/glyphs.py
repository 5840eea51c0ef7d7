"""The bytes for each code point: always one character that fills exactly one column."""

import codecs
import unicodedata

import numpy as np

from riverdelve.display.cells import CODE_POINTS, Words

BLANK = ord(" ")

_LOOKALIKES = dict(zip("·•∙…≈∼♣♠♥▲△▼▽►▶◄◀↑↓←→×–—‘’“”°○●µ", "....~~&&*^^vv>><<^v<>x--''\"\"ooou", strict=True))


class GlyphTable:
    """Encodes each code point when it is first seen, into the four bytes of a zero-padded word."""

    def __init__(self, encoding: str) -> None:
        self._unicode = codecs.lookup(encoding).name == "utf-8"
        self._words = np.zeros(CODE_POINTS, np.uint32)

    def encode(self, codes: Words) -> Words:
        words = self._words.take(codes, mode="clip")
        if words.all():
            return words
        for code in set(np.minimum(codes[words == 0], CODE_POINTS - 1).tolist()):
            char = _one_column(chr(code))
            shown = char if self._unicode else _in_ascii(char)
            self._words[code] = int.from_bytes(shown.encode(), "little")
        return self._words.take(codes, mode="clip")


def _one_column(char: str) -> str:
    if char == "\0" or unicodedata.category(char) == "Zs":
        return " "
    if not char.isprintable() or unicodedata.category(char).startswith("M"):
        return "?"
    if char < "\u0530" or "\u2500" <= char < "\u25fd":  # Europe's alphabets, boxes and shapes are all narrow
        return char
    from wcwidth import wcwidth  # slow to import

    return char if wcwidth(char) == 1 else "?"


def _in_ascii(char: str) -> str:
    unaccented = _LOOKALIKES.get(char) or unicodedata.normalize("NFD", char)[0]
    if unaccented.isascii():
        return unaccented
    name = unicodedata.name(char, "")
    if name.startswith("BOX DRAWINGS"):
        return "+" if " AND " in name else "|" if name.endswith(("VERTICAL", "UP", "DOWN")) else "-"
    return "#" if name.endswith(("BLOCK", "SHADE", "SQUARE")) else "?"
