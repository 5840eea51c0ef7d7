"""What the game may ask of a display."""

from __future__ import annotations

from typing import TYPE_CHECKING, Protocol

from riverdelve.events import Event

if TYPE_CHECKING:
    from tcod.console import Console


class DisplayError(ValueError):
    """A display cannot be opened, or cannot use a file. The message is for the player."""


class Display(Protocol):
    def size(self) -> tuple[int, int]:
        """Columns and rows: at least 1 of each."""

    def present(self, console: Console) -> None:
        """Show a C-order console. One of another size is cropped, or padded with black."""

    def events(self, timeout: float) -> list[Event]:
        """Wait up to `timeout` seconds for an event, then return all that are queued."""
