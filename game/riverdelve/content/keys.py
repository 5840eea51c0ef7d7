"""The commands, and the keys that keys.toml binds to them."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from levelgen.arguments import unknown
from levelgen.data.faults import Faults, Place
from levelgen.data.files import read_toml
from levelgen.geometry import DIRECTIONS
from riverdelve.events import NAMED_KEYS, Key

COMPASS = ("north", "south", "west", "east", "north_west", "north_east", "south_west", "south_east")
MOVES = dict(zip(COMPASS, DIRECTIONS, strict=True))
RUNS = {f"run_{name}": step for name, step in MOVES.items()}

#: What the help screen says of each command, in its order.
PLAYING = {
    "wait": "wait a turn",
    "descend": "go down, or travel onward",
    "ascend": "go up, or travel back",
    "explore": "explore",
    "fight": "close with the nearest foe",
    "rest": "rest until healed",
    "lantern": "douse or light the lantern",
    "creep": "creep, or walk again",
    "hide": "hide",
    "sprint": "sprint",
    "duck": "duck past a foe",
    "peek": "peek through a door",
    "tend": "snuff or light a torch",
    "abilities": "abilities and wands",
    "talents": "talents",
    "inventory": "inventory",
    "throw": "throw",
    "pick_up": "pick up",
    "close": "shut a door",
    "look": "look",
    "map": "world map",
    "messages": "messages",
    "theme": "next colour theme",
    "sprites": "sprites, or glyphs",
    "settings": "settings",
    "help": "help",
    "confirm": "confirm",
    "back": "back",
    "quit": "save and quit",
}
WORKSHOP = {
    "new_seed": "new seed",
    "previous_seed": "back to the previous seed",
    "type_seed": "type a seed",
    "previous_recipe": "previous recipe",
    "next_recipe": "next recipe",
    "next_fov": "next FOV algorithm",
    "next_shape": "next FOV shape",
    "more": "sight radius up; zoom in",
    "less": "sight radius down; zoom out",
    "reveal": "reveal the map",
    "lab": "FOV lab",
    "overlay": "regions, distance, elevation",
    "design": "scrub and edit the steps",
    "palette": "next Mini-World palette",
    "refinement": "river refinement",
    "fly": "fly; the view from a hilltop",
    "export": "export the level",
}
#: These work on the text display.
ASKING = {
    "status": "place, health, goal, seed and turn",
    "stealth": "how lit and how loud you are, and who watches",
    "foes": "foes in sight, last seen and heard",
    "items": "items, people and fittings",
    "exits": "stairs, doors and unexplored ways",
    "hazards": "hazards and marked ground",
    "room": "the shape of the room",
    "travel": "travel to, or aim at, something listed",
    "repeat": "say the last thing again",
}
COMMANDS = (*MOVES, *RUNS, *PLAYING, *WORKSHOP, *ASKING)
#: What people call some keys, and what events call them.
OTHER_KEY_NAMES = {"space": " ", "esc": "escape", "return": "enter", "pgup": "pageup", "pgdn": "pagedown"}


class Keymap:
    """A later file replaces the keys of each command that it names, and takes them from any other."""

    def __init__(self, paths: list[Path], faults: Faults) -> None:
        self._commands: dict[str, str] = {}
        for path in paths:
            with faults.catching(Place(path)):
                self._read(path, faults)
        self._defaults = self._commands
        self._labels: dict[str, str] = {}

    def rebind(self, chosen: Mapping[str, Sequence[str]]) -> None:
        """Lay the player's own keys over those of the files, in place of any chosen before."""
        kept = {key: command for key, command in self._defaults.items() if command not in chosen}
        self._commands = kept | {key_name(key): command for command, keys in chosen.items() for key in keys}
        self._labels = {}

    def _read(self, path: Path, faults: Faults) -> None:
        bound: dict[str, str] = {}
        table = read_toml(path)
        for command, keys in table.items():
            for key in keys if isinstance(keys, list) else [keys]:
                with faults.catching(Place(path, field=command)):
                    if command not in COMMANDS:
                        raise ValueError(unknown("command", command, COMMANDS))
                    name = key_name(key)
                    if bound.setdefault(name, command) != command:
                        raise ValueError(f"the key {name!r} is also bound to {bound[name]} in this file")
        self._commands = {key: old for key, old in self._commands.items() if old not in table} | bound

    def command(self, key: Key) -> str:
        """The key's command, or "" if it has none."""
        return self._commands.get(key.name) or self._commands.get(key.latin, "")

    def keys(self, command: str) -> list[str]:
        return ["space" if key == " " else key for key, bound in self._commands.items() if bound == command]

    def label(self, command: str) -> str:
        """One key to show in a hint."""
        if command not in self._labels:
            self._labels[command] = next(iter(self.keys(command)), "(no key)")
        return self._labels[command]


def key_name(key: object) -> str:
    """The name that events give to a key, from the name that a person gives it."""
    text = str(key)
    if len(text) == 1 and text.isprintable():
        return text
    name = text.lower().replace(" ", "")
    name = OTHER_KEY_NAMES.get(name, name)
    if name not in (" ", *NAMED_KEYS):
        raise ValueError(unknown("key", key, ("space", *NAMED_KEYS)))
    return name
