"""The keys that a line of input names."""

import re

from riverdelve.content.keys import COMMANDS, MOVES, OTHER_KEY_NAMES, RUNS, Keymap
from riverdelve.events import NAMED_KEYS, Key
from riverdelve.ui.speech.words import PUNCTUATION

LONGEST_LINE = 2000
_NAMES = {
    **{name: name for name in NAMED_KEYS},
    **{name: key for key, name in PUNCTUATION.items()},
    **OTHER_KEY_NAMES,
}


def keys_named(line: str, keymap: Keymap) -> list[Key]:
    """An empty line is Enter. A ValueError names the first word that is neither a key nor a command."""
    if len(line) > LONGEST_LINE:
        raise ValueError(f"A line may have at most {LONGEST_LINE} characters.")
    words = re.sub(r"(?i)\bcapital (\w)\b", lambda found: found[1].upper(), line).split()
    return [Key(name) for word in words or ["enter"] for name in _names_in(word, keymap)]


def _names_in(word: str, keymap: Keymap) -> list[str]:
    if name := _NAMES.get(word.lower()):
        return [name]
    if (command := word.lower().replace("-", "_")) in COMMANDS:
        if not (bound := keymap.keys(command)):
            raise ValueError(f"No key is bound to {command}.")
        return [_NAMES.get(bound[0], bound[0])]
    # Only steps may be run together, or a mistyped word would be played letter by letter.
    letters = "".join(re.findall(r"[^\W\d_]{2,}", word))
    if any(keymap.command(Key(letter)) not in (*MOVES, *RUNS, "quit") for letter in letters):
        raise ValueError(f"{word[:40]} is not a key or a command. Put spaces between keys, or send help.")
    return list(word)
