"""Seeds as people type them, read them off a screen, and find them in the names of files."""

import re
import unicodedata
from functools import lru_cache

from levelgen.seeds import Seed, derive

MAX_SEED_LENGTH = 200

_ESCAPE = re.compile(r"\\(u[0-9a-fA-F]{4}|U00(?:0[0-9a-fA-F]|10)[0-9a-fA-F]{4})")
_FIRST_UNSURE = "\u0530"  # past Europe's alphabets, a character may be wide, or missing from the font
_LONGEST_IN_NAME = 40  # at four bytes each, this leaves room in a name's 255
_DEVICES = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.IGNORECASE)  # on Windows


def parse_seed(text: str) -> Seed:
    r"""The seed that typed text stands for, or a ValueError. Text that looks the same is the same seed.

    A plain number is an int, but "007" stays text. `\u7a2e` is that character, as `spell_seed` writes it.
    """
    text = "".join(" " if _is_space(char) else char for char in unicodedata.normalize("NFC", text)).strip()
    text = _ESCAPE.sub(lambda found: chr(int(found[1][1:], 16)), text)
    if not 1 <= len(text) <= MAX_SEED_LENGTH:
        raise ValueError(f"a seed has 1 to {MAX_SEED_LENGTH} characters, not {len(text)}")
    for char in text:
        if unicodedata.category(char) == "Cs":
            raise ValueError(f"the seed {text!a} is not text in this system's encoding")
        if not (char.isprintable() or _is_space(char) or char in "\u200c\u200d"):  # joiners, as in emoji
            raise ValueError(f"a seed cannot hold the invisible character {char!a}; type it again")
    return as_seed(text)


def as_seed(text: str) -> Seed:
    """A seed that was kept as text: an int if it is written plainly as one."""
    return int(text) if re.fullmatch("0|-?[1-9][0-9]{0,99}", text) else text


@lru_cache(maxsize=16, typed=True)  # a screen shows its seed in every frame
def spell_seed(seed: Seed, avoiding: str = "") -> str:
    """Text that any screen can show, and that `parse_seed` reads as this seed. It has none of `avoiding`."""
    text = str(seed)

    def is_plain(index: int, char: str) -> bool:
        if char in avoiding or _ESCAPE.match(text, index):
            return False
        if char == " ":
            return 0 < index < len(text) - 1 and text[index - 1] != " "
        is_mark = unicodedata.category(char).startswith("M")
        return char < _FIRST_UNSURE and char.isprintable() and not is_mark and _is_composed(char)

    return "".join(char if is_plain(index, char) else _escaped(char) for index, char in enumerate(text))


def seed_in_name(seed: Seed) -> str:
    """A part of a file's name that every system allows. Different seeds get different ones."""
    text = str(seed)
    safe = re.sub(r'[\x00-\x1f\ud800-\udfff/\\:*?"<>|]|^[. ]|[. ]$', "_", text)[:_LONGEST_IN_NAME]
    if safe == text and not _DEVICES.fullmatch(text):
        return text
    return f"{safe.replace('.', '_')}-{derive(seed) % 16**8:08x}"


def _is_space(char: str) -> bool:
    return unicodedata.category(char) == "Zs"


def _is_composed(char: str) -> bool:
    return unicodedata.is_normalized("NFC", char)


def _escaped(char: str) -> str:
    return f"\\u{ord(char):04x}" if ord(char) < 0x10000 else f"\\U{ord(char):08x}"
