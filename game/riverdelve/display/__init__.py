"""Three displays: the real terminal, a window, and plain text. Only the chosen one is imported."""

import os
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from typing import Literal

from riverdelve.display.base import Display, DisplayError, Speaker
from riverdelve.display.signals import Signals, caught_signals

__all__ = ["Display", "DisplayError", "Speaker", "open_display"]

Kind = Literal["terminal", "window", "text"]
_ADVICE = "`--display text` works anywhere."


@contextmanager
def open_display(kind: Kind | None = None) -> Iterator[Display]:
    """Open the display asked for, or the one that suits. Call it from the main thread.

    While it is open, the signals that would end the program arrive as `Quit` events.
    """
    reasons = []
    with caught_signals() as signals, ExitStack() as stack:
        for candidate in [kind] if kind else _kinds_to_try():
            try:
                display = stack.enter_context(_opener(candidate, signals))
            except DisplayError as error:
                reasons.append(str(error))
            else:
                yield display
                return
    raise DisplayError(f"There is nowhere to show the game: {', and '.join(reasons)}. {_ADVICE}")


def _kinds_to_try() -> list[Kind]:
    if any(os.environ.get(name) for name in ("SSH_CONNECTION", "SSH_CLIENT", "SSH_TTY")):
        return ["terminal", "window"]
    return ["window", "terminal"]


def _opener(kind: Kind, signals: Signals) -> AbstractContextManager[Display]:
    if kind == "text":
        from riverdelve.display.text.display import open_text

        return open_text(signals)
    if kind == "terminal":
        from riverdelve.display.terminal.display import open_terminal

        return open_terminal(signals)
    if sys.platform == "linux" and not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
        raise DisplayError("there is no desktop for a window (DISPLAY is not set)")
    from riverdelve.display.window.display import open_window

    return open_window(signals)
