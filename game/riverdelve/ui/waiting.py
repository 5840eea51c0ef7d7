"""Putting off what needs kernels that a first launch is still compiling, so that play can go on."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from functools import partial

from tcod.console import Console

from levelgen.jit import MOST_FOR_PYTHON, Missing, compile_listeners, hurry, pace
from riverdelve.events import Key
from riverdelve.rules.world.stage import Stage
from riverdelve.ui.app import App, Screen
from riverdelve.ui.menus.menu import tell
from riverdelve.ui.widgets import TEXT, box, centred, put_lines, wrap_lines

Act = Callable[[], object]
#: Tells whether what was being compiled is there yet.
Arrival = Callable[[], bool]

_LOOK_EVERY = 0.2  # seconds
_WIDTH = 66
_MOST_CELLS_TO_MAKE = 6_000  # in plain Python


class Waiting(Screen):
    """It does what was put off as soon as it can. A key calls that off, and goes to the screen beneath."""

    covers = False
    title = "Not ready yet"

    def __init__(self, app: App, is_ready: Arrival, noun: str, act: Act) -> None:
        super().__init__(app)
        self._is_ready, self._act = is_ready, act
        self._why = f"{noun} is being compiled, for the first run only. Wait, or play on and ask later."

    def draw(self, console: Console) -> None:
        lines = wrap_lines([(self._why, TEXT)], min(_WIDTH, console.width) - 4)
        put_lines(console, box(console, centred(console, _WIDTH, len(lines) + 2), self.title), lines)

    def speech(self) -> list[str]:
        return [self._why]

    def on_key(self, key: Key) -> None:
        if not key.repeat:
            self.dismiss()
            if self.app.content.keys.command(key) != "back":
                self.app.screens[-1].handle(key)

    def on_click(self, x: int, y: int) -> None:
        self.dismiss()

    def tick(self) -> float | None:
        if self._is_ready():
            self.dismiss()
            try:
                self._act()
            except ValueError as error:  # whatever asked for it, and would have said so, has moved on
                tell(self.app, "That cannot be done", str(error))
        return _LOOK_EVERY


def when_compiled(app: App, part: str, noun: str, act: Act) -> None:
    """Act once that part of the rehearsal is compiled."""
    if app.is_scripted or app.has_compiled(part):
        act()
    else:
        app.push(Waiting(app, partial(app.has_compiled, part), noun, act))


def unless_compiling(app: App, part: str, noun: str, act: Act, then: Act = lambda: None) -> None:
    """As `when_compiled`, for what may need no compiler. It is `tried` until it ends, and `then` follows."""
    if is_ready := tried(app, part, act):
        app.push(Waiting(app, is_ready, noun, partial(unless_compiling, app, part, noun, act, then)))
    else:
        then()


class _Uncompiled(BaseException):
    """Not an Exception, which numba would take for a fault in the kernel."""

    def __init__(self, is_ready: Arrival) -> None:
        self.is_ready = is_ready


def _refuse(kernel: Missing) -> None:
    raise _Uncompiled(kernel.has_arrived)


def tried(app: App, part: str, act: Act) -> Arrival | None:
    """Act, but stop short of the compiler. So `act` must change nothing before its last kernel.

    If it is stopped, that part of the rehearsal is hastened, and the result tells when to try again.
    """
    if not hurry.is_set() or app.is_scripted or app.has_compiled("rest"):
        act()
        return None
    compile_listeners.insert(0, _refuse)
    try:
        act()
    except _Uncompiled as refusal:
        is_ready = refusal.is_ready
        app.has_compiled(part)
        return lambda: is_ready() or app.has_compiled("rest")
    finally:
        compile_listeners.remove(_refuse)
    return None


def pace_for(width: int, height: int) -> AbstractContextManager[None]:
    """For making so many cells. A recipe needs it only once, as its next level can use the same kernels."""
    return pace(hurried=False) if width * height > _MOST_CELLS_TO_MAKE else nullcontext()


def make_ready(app: App, stage: Stage) -> None:
    """Compile whatever a turn on it may need and plain Python cannot do, since a turn cannot be put off."""
    bordered = stage.bounds.grown(1)
    if stage.world or bordered.width * bordered.height > MOST_FOR_PYTHON:
        part = "land" if stage.world else "large"
        try:
            app.compile_now(part)
        except _Uncompiled:
            raise _Uncompiled(partial(app.has_compiled, part)) from None
