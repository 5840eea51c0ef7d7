"""The main loop: draw, present, read input, and fill the time between."""

import math
import time
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from threading import current_thread, main_thread

import numpy as np
from tcod.console import Console

from levelgen.assets import ASSETS
from levelgen.data.faults import DataError
from levelgen.jit import Missing, compile_listeners, hurry, pace
from levelgen.looks import Picture
from riverdelve.consoles import words_of
from riverdelve.content.installed import load_installed
from riverdelve.content.watch import Watcher
from riverdelve.display import Display
from riverdelve.events import Click, InputEvent, Key, Quit
from riverdelve.insets import PixelDisplay
from riverdelve.ui.app import App
from riverdelve.ui.menus.menu import tell
from riverdelve.ui.notices import TOO_SMALL, draw_aside, draw_faults, draw_notice, is_too_small
from riverdelve.ui.settings.choices import apply_settings, complain
from riverdelve.ui.waiting import Arrival, tried
from riverdelve.warmup import warm_up

_IDLE_WAIT = 0.1
_SPRITES_WAIT = 0.5  # seconds between looks at whether they are compiled
_PATIENCE = 0.15  # seconds that a job may run before it shows its progress


class _Abandoned(BaseException):
    """The player quit in the middle of a long job."""


class Loop:
    def __init__(self, app: App, display: Display, named_mods: list[Path]) -> None:
        self._app = app
        self._display = display
        self._named_mods = named_mods
        self._console = Console(*display.size())
        self._blank = words_of(self._console).copy()
        self._queued: list[InputEvent] = []
        self._last_shown = time.monotonic()
        self._compiled = 0
        self._is_presenting = False
        self._quit_unsaved = False
        self._watcher = Watcher(self._watched)
        #: Set while changed mods are waiting for the compiler.
        self._can_reload: Arrival | None = None
        app.announce, app.progress = self._announce, self._progress
        app.has_compiled, app.compile_now = warm_up.has_done, warm_up.do_here
        app.window = display if isinstance(display, PixelDisplay) else None
        app.colourless = getattr(display, "colourless", False)

    def run(self, open_first_screen: Callable[[App], object]) -> None:
        """Returns when the player quits. An OSError means that the game could not be saved."""
        stack = ExitStack()
        compile_listeners.append(self._compiling)
        stack.callback(compile_listeners.remove, self._compiling)
        stack.callback(warm_up.stop)
        stack.callback(hurry.clear)
        try:
            self._set_pace()
            self.begin(open_first_screen)
            is_running = True
            while is_running:
                warm_up.start("first", "rest")
                self._set_pace()
                is_running = self.step()
        except _Abandoned:
            self._save()
        finally:
            stack.close()

    def begin(self, open_first_screen: Callable[[App], object]) -> None:
        apply_settings(self._app)
        open_first_screen(self._app)
        self.draw()

    def step(self) -> bool:
        """One round: whatever goes on by itself, then a batch of input. False on quitting."""
        app = self._app
        if (wait := app.screens[-1].tick()) is not None or time.monotonic() >= app.redraw_at:
            self.draw()
        self._drop_typeahead()
        busy = app.screens[-1].work_ahead()
        if self._is_reload_due():
            self._reload()
            self.draw()
        timeout = 0 if busy or self._queued else _IDLE_WAIT if wait is None else wait
        events = self._display.events(timeout)
        return self.respond(events) if events or self._queued else True

    def respond(self, events: list[InputEvent]) -> bool:
        """Deal with a batch of input, and draw one frame for all of it. False on quitting."""
        self._queued += events
        self._last_shown = time.monotonic()
        while self._queued:
            if not self._handle(self._queued.pop(0)) or not self._app.screens:
                return False
            self._drop_typeahead()
        self.draw()
        return True

    def _drop_typeahead(self) -> None:
        if self._app.drop_typeahead:
            self._app.drop_typeahead, keys = False, self._app.content.keys
            self._queued = [
                event
                for event in self._queued
                if not isinstance(event, Key | Click)
                or (isinstance(event, Key) and keys.command(event) in ("quit", "help"))
            ]

    def _handle(self, event: InputEvent) -> bool:
        app, screen = self._app, self._app.screens[-1]
        if isinstance(event, Quit):
            self._save()
            return False
        if isinstance(event, Key) and not screen.typing and app.content.keys.command(event) == "quit":
            return not self._may_quit()
        if not is_too_small(*self._display.size()):
            screen.handle(event)
        return True

    def _save(self) -> None:
        try:
            for screen in self._app.screens:
                screen.save()
        except OSError as error:
            raise OSError(
                error.errno, f"{error.strerror}, so the last turns are not saved", error.filename
            ) from None

    def _may_quit(self) -> bool:
        """If saving fails, stay, so that the player can make room. A second failure quits all the same."""
        try:
            self._save()
        except OSError as error:
            if self._quit_unsaved:
                raise
            self._quit_unsaved = True
            advice = f"{error.filename}: {error.strerror}. Mend that if you can, and quit again."
            tell(self._app, "The game is not saved", advice)
            return False
        return True

    def _set_pace(self) -> None:
        """Nothing waits for a kernel that another process will compile."""
        (hurry.set if warm_up.is_busy_with("rest") else hurry.clear)()

    def draw(self) -> None:
        app = self._app
        complain(app)
        app.awaits_sprites = bool(app.window) and app.wants_sprites and not app.has_compiled("sprites")
        console, app.redraw_at = self._blank_console(), math.inf
        if is_too_small(*self._blank.shape[1::-1]):
            console.print(x=0, y=0, width=console.width, height=console.height, text=TOO_SMALL)
        else:
            lowest = max((index for index, screen in enumerate(app.screens) if screen.covers), default=0)
            for screen in app.screens[lowest:]:
                screen.draw(console)
            draw_faults(console, app.faults)
            if self._can_reload:
                draw_aside(console, "Until the changed mod is compiled, the old one is in use")
            elif app.awaits_sprites:
                draw_aside(console, "The sprites are being compiled, for the first run only")
                app.redraw_at = time.monotonic() + _SPRITES_WAIT
        self._present(console)

    def _blank_console(self) -> Console:
        if self._blank.shape[1::-1] != self._display.size():
            self._console = Console(*self._display.size())
            self._blank = words_of(self._console).copy()
        words_of(self._console)[:] = self._blank  # quicker than clear()
        return self._console

    def _present(self, console: Console) -> None:
        if self._app.theme.changes_cells:
            frame = Picture(console.ch, console.fg.astype(np.float32), console.bg.astype(np.float32))
            console = Console(console.width, console.height)
            console.ch[:], console.fg[:], console.bg[:] = self._app.theme.apply(frame)
        self._is_presenting = True  # a notice cannot be drawn in the middle of this
        try:
            self._display.present(console)
        finally:
            self._is_presenting = False
        self._last_shown = time.monotonic()

    def _announce(self, text: str, share: float | None = None) -> None:
        """Over the last frame, since the screens may be in the middle of a change."""
        console = Console(*self._display.size())
        self._console.blit(console)
        draw_notice(console, text, share)
        with pace(hurried=warm_up.is_busy_with("rest")):  # whatever the job's, which may stop at the compiler
            self._present(console)
        self._app.redraw_at = 0

    def _progress(self, step: str, share: float) -> None:
        if time.monotonic() - self._last_shown > _PATIENCE:
            self._announce(f"Generating: {step}", share)
            self._queued += self._display.events(0)
            if Quit() in self._queued:
                raise _Abandoned

    def _compiling(self, kernel: Missing) -> None:
        if warm_up.reopen():
            self._set_pace()
        if current_thread() is main_thread() and not self._is_presenting:
            warm_up.start("first")
            self._compiled, shown = self._compiled + 1, self._last_shown
            self._announce(f"Compiling, for the first run only: part {self._compiled}")
            self._last_shown = shown  # so that the job's next step looks for a wish to quit

    def _watched(self) -> list[Path]:
        images = [Path(sheet.image) for sheet in self._app.content.sheets.values()]
        return [ASSETS, *self._app.folder.mods(self._named_mods), *images]

    def _is_reload_due(self) -> bool:
        return self._watcher.changed() or bool(self._can_reload and self._can_reload())

    def _try_content(self) -> None:
        if hurry.is_set():
            for screen in self._app.screens:
                screen.try_content()

    def _reload(self) -> None:
        """Take up the changed files, or show their faults and keep the last good data."""
        app, good = self._app, self._app.content
        changed, self._can_reload = [], None
        try:
            app.content, left_out = load_installed(app.folder, self._named_mods)
            if broken := [fault for file in left_out.keys() - app.left_out for fault in left_out[file]]:
                raise DataError(broken)  # it is being edited, so its author wants to know
            if is_ready := tried(app, "recipes", self._try_content):
                app.content, app.faults, self._can_reload = good, [], is_ready
                return
            app.left_out = left_out
            for screen in list(app.screens):
                screen.content_changed()
                changed.append(screen)
            apply_settings(self._app)
            app.faults = []
        except ValueError as error:
            app.content, app.faults = good, str(error).splitlines()
            for screen in changed:
                screen.content_changed()
