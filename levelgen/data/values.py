"""The kinds of value that data files hold, beyond numbers and plain text."""

import re
import unicodedata
from numbers import Integral
from typing import Annotated, Any, Self

from msgspec import Meta, field, json

from levelgen.arguments import unknown


def naming(kind: str) -> Meta:
    """Marks a text field as the name of another entry, so that it is checked and suggested."""
    return Meta(
        description=f"the name of {'an' if kind[0] in 'aeiou' else 'a'} {kind}", extra={"names": kind}
    )


#: A step's field of this type is checked against the catalog's tiles.
TileName = Annotated[str, naming("tile")]
#: A step's field of this type is checked against a game's entities.
EntityName = Annotated[str, naming("entity")]
Share = Annotated[float, Meta(ge=0, le=1)]


class Colour(tuple[int, int, int]):
    """Red, green and blue, from "#rgb", "#rrggbb", a CSS colour's name, or three numbers 0-255."""

    def __new__(cls, value: Any) -> Self:
        if isinstance(value, str):
            value = _parse_colour(value.strip().lower())
        if not isinstance(value, tuple | list) or len(value) != 3:
            raise ValueError(f'a colour is "#rrggbb", a name or [red, green, blue], not {value!r:.80}')
        for channel in value:
            if isinstance(channel, bool) or not isinstance(channel, Integral) or not 0 <= int(channel) <= 255:
                raise ValueError(f"red, green and blue are whole numbers from 0 to 255, not {channel!r:.80}")
        return super().__new__(cls, map(int, value))

    @property
    def hex(self) -> str:
        return "#" + bytes(self).hex()


def _parse_colour(text: str) -> tuple[int, ...]:
    if re.fullmatch("#[0-9a-f]{3}", text):
        return tuple(17 * int(digit, 16) for digit in text[1:])
    if re.fullmatch("#?[0-9a-f]{6}", text):
        return tuple(bytes.fromhex(text[-6:]))
    if text.startswith("#"):
        raise ValueError(f"{text!r:.80} should have 3 or 6 hexadecimal digits after the #")
    from PIL import ImageColor

    name = re.sub("[ _-]", "", text)
    if name not in ImageColor.colormap:
        raise ValueError(unknown("colour", text, ImageColor.colormap))
    return ImageColor.getrgb(name)


class Glyphs(str):
    """Characters that each fill exactly one cell."""

    def __new__(cls, value: Any) -> Self:
        if not isinstance(value, str):
            raise ValueError(f"a glyph is a character in quotes, not {value!r:.80}")
        for char in value:
            if unicodedata.east_asian_width(char) in "WF":
                raise ValueError(f"{char!r} is double-width; choose a character that fills one cell")
            if not char.isprintable() or unicodedata.category(char) in ("Mn", "Me"):
                raise ValueError(f"{char!a} cannot be drawn on its own; choose a printable character")
        return super().__new__(cls, value)


class Glyph(Glyphs):
    """One character that fills exactly one cell."""

    def __new__(cls, value: Any) -> Self:
        glyph = super().__new__(cls, value)
        if len(glyph) != 1:
            raise ValueError(f"a glyph is one character, but {value!r:.80} has {len(glyph)}")
        return glyph


def decode_value(kind: type, value: Any) -> Any:
    """msgspec's `dec_hook` for the types above."""
    return kind(value)


def encode_value(value: Any) -> str:
    """msgspec's `enc_hook` for the types above."""
    return value.hex if isinstance(value, Colour) else str(value)


def as_plain(value: Any) -> Any:
    """As a file would give it: only tables, lists, text, numbers and truth values."""
    return json.decode(json.encode(value, enc_hook=encode_value))


def default(kind: type, text: str) -> Any:
    """A field's default of one of the types above, in a form that msgspec can make a schema of."""
    value = kind(text)
    return field(default_factory=lambda: value)
