"""Putting off what needs kernels that a first launch is still compiling, so that play can go on."""

from collections.abc import Callable
from threading import current_thread, main_thread

from levelgen.jit import compile_listeners, hurry
from riverdelve.ui.app import App
from riverdelve.ui.menus.menu import Menu, Option
from riverdelve.ui.widgets import TEXT

_LOOK_EVERY = 0.2  # seconds


class Waiting(Menu):
    """It closes, and does what was put off, once that `part` of the rehearsal is compiled."""

    def __init__(self, app: App, part: str, why: str, act: Callable[[], object]) -> None:
        super().__init__(app, "Not ready yet", [Option("Play on instead", lambda: None)], [(why, TEXT)])
        self._part, self._act = part, act

    def tick(self) -> float | None:
        if self.app.has_compiled(self._part):
            self.dismiss()
            self._act()
        return _LOOK_EVERY


def when_compiled(app: App, part: str, noun: str, act: Callable[[], object]) -> None:
    why = f"{noun} is being compiled, for the first run only."
    if app.has_compiled(part):
        act()
    elif app.spoken:  # a line of keys must mean the same on any launch
        app.announce(why)
        act()
    else:
        app.push(Waiting(app, part, f"{why} It opens by itself.", act))


class _Uncompiled(BaseException):
    """Not an Exception, which numba would take for a fault in the kernel."""


def _refuse(kernel: str) -> None:
    if current_thread() is main_thread():
        raise _Uncompiled


def unless_compiling(app: App, part: str, noun: str, act: Callable[[], object]) -> None:
    """As `when_compiled`, for what may need no compiler. `act` must change nothing before its last kernel."""
    if not hurry.is_set():
        act()
        return
    compile_listeners.insert(0, _refuse)
    try:
        act()
        return
    except _Uncompiled:
        pass
    finally:
        compile_listeners.remove(_refuse)
    when_compiled(app, part, noun, act)
