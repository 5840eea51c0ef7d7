"""Putting off what needs kernels that a first launch is still compiling, so that play can go on."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import partial
from itertools import filterfalse

from levelgen.jit import compile_listeners, hurry, pace
from riverdelve.rules.world.stage import Stage
from riverdelve.ui.app import App
from riverdelve.ui.menus.menu import Menu, Option, tell
from riverdelve.ui.widgets import TEXT

Act = Callable[[], object]

_LOOK_EVERY = 0.2  # seconds
#: The most cells of a level that plain Python is to make, and to play.
_MOST_TO_MAKE, _MOST_TO_PLAY = 6_000, 16_000


class Waiting(Menu):
    """It closes, and does what was put off, once that `part` of the rehearsal is compiled."""

    def __init__(self, app: App, part: str, noun: str, act: Act) -> None:
        why = f"{noun} is being compiled, for the first run only. This goes on by itself."
        super().__init__(app, "Not ready yet", [Option("Play on instead", lambda: None)], [(why, TEXT)])
        self._part, self._act = part, act

    def tick(self) -> float | None:
        if self.app.has_compiled(self._part):
            self.dismiss()
            try:
                self._act()
            except ValueError as error:  # whatever asked for it, and would have said so, has moved on
                tell(self.app, "That cannot be done", str(error))
        return _LOOK_EVERY


def when_compiled(app: App, part: str, noun: str, act: Act) -> None:
    if app.is_scripted or app.has_compiled(part):
        act()
    else:
        app.push(Waiting(app, part, noun, act))


class _Uncompiled(BaseException):
    """Not an Exception, which numba would take for a fault in the kernel. It may name the part it lacks."""


def _refuse(kernel: str) -> None:
    raise _Uncompiled


@contextmanager
def _refusing() -> Iterator[None]:
    compile_listeners.insert(0, _refuse)
    try:
        yield
    finally:
        compile_listeners.remove(_refuse)


def unless_compiling(app: App, part: str, noun: str, act: Act, then: Act = lambda: None) -> None:
    """As `when_compiled`, for what may need no compiler. If `part` proves too little, it waits for the rest.

    `act` may be cut short and begun again, so it must change nothing before its last kernel. `then` follows.
    """
    try:
        with _refusing() if hurry.is_set() and not app.is_scripted else nullcontext():
            act()
    except _Uncompiled as refusal:
        if lacking := next(filterfalse(app.has_compiled, (*refusal.args, part, "rest")), None):
            app.push(Waiting(app, lacking, noun, partial(unless_compiling, app, part, noun, act, then)))
            return
        act()
    then()


def pace_for(width: int, height: int) -> AbstractContextManager[None]:
    """For the first level of a recipe. The next can then use the same kernels."""
    return pace(hurried=False) if width * height > _MOST_TO_MAKE else nullcontext()


def make_ready(app: App, stage: Stage) -> None:
    """Compile whatever a turn on it may need and plain Python cannot do, since a turn cannot be put off."""
    if stage.world or stage.bounds.width * stage.bounds.height > _MOST_TO_PLAY:
        part = "land" if stage.world else "large"
        try:
            app.compile_now(part)
        except _Uncompiled:
            raise _Uncompiled(part) from None
