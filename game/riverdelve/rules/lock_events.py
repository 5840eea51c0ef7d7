"""What locks and machines do, as typed events, with the log's words for each."""

from collections.abc import Callable
from typing import Any

from levelgen.geometry import Cell
from levelgen.tiles import Tile
from riverdelve.rules.data.blueprint import Blueprint
from riverdelve.rules.data.values import Tone, spoken
from riverdelve.rules.events import Event
from riverdelve.rules.log import compass_point
from riverdelve.rules.world.vision import Vision


class Unlocked(Event, frozen=True):
    cell: Cell
    tile: Tile
    key: Blueprint


class Discovered(Event, frozen=True):
    """A secret tile has been found."""

    cell: Cell
    tile: Tile


class SetOff(Event, frozen=True):
    """A tile's `trigger` has happened to it."""

    cell: Cell
    tile: Tile


class Shifted(Event, frozen=True):
    """A signal has turned some tiles of one kind into another."""

    cells: list[Cell]
    old: Tile
    new: Tile


class Rescued(Event, frozen=True):
    """The player had no way left to the stairs, and has been moved."""


_SET_OFF = {
    "bump": "you put your weight to the {}.",
    "enter": "your foot sets off the {}.",
    "leave": "the {} moves as you step off.",
    "wait": "the {} answers your patience.",
    "shut": "the {} shuts with a click.",
    "throw": "your throw strikes the {}.",
    "burn": "the {} burns through.",
    "light": "the {} answers to your light.",
    "dark": "the {} answers to the dark.",
}


def _unlocked(event: Unlocked, view: Vision) -> tuple[str, Tone]:
    deed = "use up the {} on the {}." if event.tile.spends else "turn the {} in the {}."
    return "you " + deed.format(event.key.title, spoken(event.tile.name)), "good"


def _set_off(event: SetOff, view: Vision) -> tuple[str, Tone] | None:
    if event.tile.trigger in ("burn", "shut") and not view.sees(*event.cell):
        return None
    return _SET_OFF[event.tile.trigger].format(spoken(event.tile.name)), "plain"


def _shifted(event: Shifted, view: Vision) -> tuple[str, Tone]:
    old, new = event.old, event.new
    if not any(view.sees(*cell) for cell in event.cells):
        return f"something heavy moves to the {compass_point(view.player.cell, event.cells[0])}.", "story"
    if new.walkable and not old.walkable:
        return f"the {spoken(old.name)} {'opens' if old.solid else 'can be crossed now'}.", "good"
    if new.solid and not old.solid:
        return f"the {spoken(old.name)} closes.", "bad"
    return f"the {spoken(old.name)} changes. {new.description}".rstrip(), "story"


LOCK_TELLERS: dict[type[Event], Callable[[Any, Vision], tuple[str, Tone] | None]] = {
    Unlocked: _unlocked,
    Discovered: lambda event, view: (f"you find the {spoken(event.tile.name)}!", "good"),
    SetOff: _set_off,
    Shifted: _shifted,
    Rescued: lambda event, view: ("you are shut in, but you find a crawlway, and worm out.", "story"),
}
