"""Small pieces of wording."""

import re
from collections.abc import Iterable

from levelgen.geometry import Cell
from levelgen.tiles import Tile
from riverdelve.content.keys import MOVES
from riverdelve.rules.data.values import spoken

#: Screen readers pass over punctuation unless they are set not to, so these keys are said by name.
PUNCTUATION = {
    ">": "greater-than",
    "<": "less-than",
    "?": "question-mark",
    ".": "period",
    ",": "comma",
    "_": "underscore",
    "^": "caret",
    "/": "slash",
    "@": "at-sign",
    "+": "plus",
    "-": "minus",
    "=": "equals",
    "[": "left-bracket",
    "]": "right-bracket",
    ";": "semicolon",
    ":": "colon",
    "!": "exclamation-mark",
    "*": "star",
    "#": "hash",
    "$": "dollar",
    "~": "tilde",
    " ": "space",
}
#: Each step's name, clockwise from north.
WAYS = {
    MOVES[name]: name.replace("_", "-")
    for name in ("north", "north_east", "east", "south_east", "south", "south_west", "west", "north_west")
}


def key_in_words(key: str) -> str:
    """Such as "capital Q" or "greater-than"."""
    return f"capital {key}" if len(key) == 1 and key.isupper() else PUNCTUATION.get(key, key)


def name_in_words(name: str) -> str:
    """A class's name: "FovLabScreen" is "Fov lab"."""
    return " ".join(re.findall("[A-Z][a-z]*", re.sub("(Screen|Menu)$", "", name))).capitalize()


def sentence(text: str) -> str:
    """With a full stop, at which a synthesiser pauses."""
    text = text.strip()
    return text if not text or text[-1] in ".!?:" else f"{text}."


def label_in_words(label: str) -> str:
    """Without the symbol that stands before an item's name, and with a tick box spelt out."""
    if box := re.fullmatch(r"\[([ x])\] (.*)", label):
        return f"{box[2]}, {'on' if box[1] == 'x' else 'off'}"
    return re.sub(r"^[^0-9A-Za-z\s] (?=\S)", "", label)


def tile_in_words(tile: Tile) -> str:
    """A current goes first: after the name, as in "stream east", it would sound like a place."""
    if tile.current and tile.name.endswith(ending := f"_{tile.current}"):
        return f"{tile.current}-flowing {spoken(tile.name.removesuffix(ending))}"
    return spoken(tile.name)


def offset(start: Cell, goal: Cell) -> str:
    """Such as "3 north 2 east", or "here"."""
    dx, dy = goal[0] - start[0], goal[1] - start[1]
    legs = (dy, "south" if dy > 0 else "north"), (dx, "east" if dx > 0 else "west")
    return " ".join(f"{abs(steps)} {way}" for steps, way in legs if steps) or "here"


def ways_in_words(steps: Iterable[Cell]) -> str:
    """Such as "north, south-west", or "none"."""
    chosen = set(steps)
    return ", ".join(name for step, name in WAYS.items() if step in chosen) or "none"
