"""From typed text to keys."""

from riverdelve.events import Key, Paste

LONGEST_PASTE = 2**14  # more than any text field takes, so a paste that is cut short is refused there

# What the keys of the standard ЙЦУКЕН layout type on a US one: Russian, then Ukrainian and Belarusian.
_LATIN = dict(
    zip(
        "ёйцукенгшщзхъфывапролджэячсмитьбю" + "ЁЙЦУКЕНГШЩЗХЪФЫВАПРОЛДЖЭЯЧСМИТЬБЮ" + "іїєўІЇЄЎ",
        "`qwertyuiop[]asdfghjkl;'zxcvbnm,." + '~QWERTYUIOP{}ASDFGHJKL:"ZXCVBNM<>' + "s]'oS}\"O",
        strict=True,
    )
)
_FIRST_NON_LATIN = "\u0370"
_JOINERS = "\u200c\u200d"
_ODD_SPACES = "\v\f\x1c\x1d\x1e\x1f\x85\u2028\u2029"
_UNDECODABLE = "\ufffd"


def typed_keys(text: str, keycap: str = "", repeat: bool = False) -> list[Key]:
    """A key for each printable character. `keycap` is the Latin letter on the key, if that is known."""
    return [
        Key(char, _latin(char, keycap), repeat)
        for char in text
        if char.isprintable() and char != _UNDECODABLE
    ]


def pasted(text: str) -> Paste:
    """Without the characters that could not have been typed."""
    kept = (char for char in text[:LONGEST_PASTE] if char.isprintable() or char.isspace() or char in _JOINERS)
    return Paste("".join(" " if char in _ODD_SPACES else char for char in kept))


def _latin(char: str, keycap: str) -> str:
    if keycap and char.isalpha() and char >= _FIRST_NON_LATIN:
        return keycap.upper() if char.isupper() else keycap
    return _LATIN.get(char, "")
