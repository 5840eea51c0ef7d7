"""From typed text to keys."""

from riverdelve.events import Key

# What the keys of the standard ЙЦУКЕН layout type on a US one: Russian, then Ukrainian and Belarusian.
_LATIN = dict(
    zip(
        "ёйцукенгшщзхъфывапролджэячсмитьбю" + "ЁЙЦУКЕНГШЩЗХЪФЫВАПРОЛДЖЭЯЧСМИТЬБЮ" + "іїєўІЇЄЎ",
        "`qwertyuiop[]asdfghjkl;'zxcvbnm,." + '~QWERTYUIOP{}ASDFGHJKL:"ZXCVBNM<>' + "s]'oS}\"O",
        strict=True,
    )
)
_FIRST_NON_LATIN = "\u0370"
_UNDECODABLE = "\ufffd"


def typed_keys(text: str, keycap: str = "") -> list[Key]:
    """A key for each printable character. `keycap` is the Latin letter on the key, if that is known."""
    return [Key(char, _latin(char, keycap)) for char in text if char.isprintable() and char != _UNDECODABLE]


def _latin(char: str, keycap: str) -> str:
    if keycap and char.isalpha() and char >= _FIRST_NON_LATIN:
        return keycap.upper() if char.isupper() else keycap
    return _LATIN.get(char, "")
