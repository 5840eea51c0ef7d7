"""What a stage keeps about its locks, besides their tiles and wires."""

from msgspec import Struct

from levelgen.geometry import Cell
from levelgen.tiles import Tile
from riverdelve.rules.data.values import Positive


def is_part(tile: Tile) -> bool:
    """Whether the rules of locks say anything about it."""
    return bool(tile.set_off_by or tile.signal_to or tile.gives or tile.elevation)


class Lockwork(Struct, omit_defaults=True):
    #: False on a stage that has no locks, where their rules are never run.
    active: bool = False
    #: The keys that the player holds. They belong to the stage, so nothing that empties a pack can take them.
    ring: dict[str, Positive] = {}
    #: Each machine's entrance and what is written there, and the entrances that the player has come to.
    cues: list[tuple[Cell, str]] = []
    visited: list[Cell] = []
    secrets: list[Cell] = []
    #: The last cell that the player came to by moves that the proof covers.
    foothold: Cell | None = None
    #: A part has been changed by something that the proof does not cover.
    meddled: bool = False

    def note_change(self, old: Tile, new: Tile) -> None:
        self.active |= is_part(new)
        self.meddled |= is_part(old)
