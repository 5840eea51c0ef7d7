"""The main loop of the text display: each key is played out to its end, and then answered in words."""

from collections.abc import Callable
from pathlib import Path

from levelgen.jit import Missing
from riverdelve.display import Display, Speaker
from riverdelve.events import InputEvent, Key, Paste, Quit
from riverdelve.loop import Loop
from riverdelve.ui.app import App
from riverdelve.ui.menus.prompt import Prompt
from riverdelve.ui.play.board import Board
from riverdelve.ui.play.replay import ReplayScreen
from riverdelve.ui.speech.key_names import keys_named
from riverdelve.ui.speech.narrator import Narrator
from riverdelve.ui.speech.words import key_in_words, sentence
from riverdelve.ui.waiting import Waiting

_IDLE_WAIT = 0.1
_IDLE_TICKS = 3  # an errand that has taken no turn in so many has ended
_MOST_NAMED = 8


class Dialogue(Loop):
    """A `Loop` for a display that is a `Speaker`."""

    def __init__(self, app: App, display: Display, named_mods: list[Path]) -> None:
        assert isinstance(display, Speaker)
        super().__init__(app, display, named_mods)
        self._speaker: Speaker = display
        self._narrator = Narrator(app)
        self._last_said: list[str] = []
        self._notice = ""
        app.animated, app.spoken, app.is_scripted = False, True, display.by_line

    def begin(self, open_first_screen: Callable[[App], object]) -> None:
        keys = self._app.hint(help="help", status="status", repeat="repeat", quit="save and quit")
        self._speaker.say([f"Riverdelve. {'Send keys a line at a time. ' * self._speaker.by_line}{keys}."])
        super().begin(open_first_screen)

    def step(self) -> bool:
        screen = self._app.screens[-1]
        wait = screen.tick() if isinstance(screen, ReplayScreen) else None
        if wait is not None:
            self._say(self._narrator.news(playing=True))
        if isinstance(screen, Waiting):
            screen.tick()
            self._settle()
        if self._is_reload_due():
            self._reload()
            self.draw()
        elif self._app.screens[-1] is not screen:
            self.draw()
        if wait is not None and self._speaker.by_line:
            return True  # through a pipe, a replay is told to its end before any input is read
        events = self._display.events(0 if screen.work_ahead() else _IDLE_WAIT if wait is None else wait)
        return self.respond(events)

    def respond(self, events: list[InputEvent]) -> bool:
        self._queued += events
        while self._queued:
            event = self._queued.pop(0)
            if isinstance(event, Paste) and self._speaker.by_line:
                self._queued[:0] = self._take_line(event.text)
            elif isinstance(event, Key | Quit) and not self._take(event):
                return False
        return True

    def _take_line(self, line: str) -> list[InputEvent]:
        """Its keys. A prompt takes a line as its text, and a comment is echoed for scripts to wait on."""
        screen = self._app.screens[-1]
        if isinstance(screen, Prompt) and line.strip().lower() not in ("escape", "esc", "enter", ""):
            screen.handle(Key("ctrl+u"))
            screen.handle(Paste(line))
            return [Key("enter")]
        if line.startswith("# "):
            self._speaker.say([line])
            return []
        try:
            return list(keys_named(line, self._app.content.keys))
        except ValueError as error:
            self._speaker.say([f"{error} Nothing on that line was done."])
            return []

    def _take(self, event: Key | Quit) -> bool:
        app = self._app
        command = "" if isinstance(event, Quit) or app.screens[-1].typing else app.content.keys.command(event)
        if command == "repeat":
            self._speaker.say(self._last_said)
        elif (answer := self._narrator.answer(command)) is not None:
            self._say(answer or ([] if self._is_passing() else self._changes()))
        elif not self._handle(event) or not app.screens:
            self._speaker.say([*self._narrator.status(), "Goodbye."])
            return False
        else:
            self._settle()
            held = isinstance(event, Key) and event.repeat
            if self._is_passing():
                self._fill_in()
                self._narrator.pass_through()
                self._say(self._narrator.news())
            else:
                self._say(self._changes() or (["Held key ignored."] if held else self._narrator.unchanged()))
            self._drop_typeahead()
        return True

    def _is_passing(self) -> bool:
        """Whether the next key for this menu has been given already, so that it need not be read out."""
        waiting = bool(self._queued) and isinstance(self._queued[0], Key) and not self._app.drop_typeahead
        return waiting and not isinstance(self._app.screens[-1], Board)

    def _settle(self) -> None:
        """Let an errand run to its end. Screens may tick for ever, so it is the turns that are watched."""
        idle = 0
        while idle < _IDLE_TICKS and isinstance(board := self._app.screens[-1], Board):
            board.frames, turn = [], board.game.turn
            if board.tick() is None:
                return
            idle = idle + 1 if board.game.turn == turn else 0

    def _drop_typeahead(self) -> None:
        """Only the rest of a line, or of what was typed at once, is ever waiting here."""
        waiting = self._queued
        super()._drop_typeahead()
        if dropped := [key for key in waiting if isinstance(key, Key) and key not in self._queued]:
            names = ", ".join(key_in_words(key.name) for key in dropped[:_MOST_NAMED])
            names += " and more" * (len(dropped) > _MOST_NAMED)
            self._speaker.say([f"Danger, so these keys were not played: {names}."])

    def draw(self) -> None:
        self._say(self._changes())

    def _fill_in(self) -> None:
        super().draw()  # for nobody, but some screens fill themselves in as they are drawn

    def _changes(self) -> list[str]:
        self._fill_in()
        return self._narrator.changes()

    def _say(self, lines: list[str]) -> None:
        if lines:
            self._last_said, self._notice = lines, ""
            self._speaker.say(lines)

    def _announce(self, text: str, share: float | None = None) -> None:
        """Once for each slow job, and not for each step of it."""
        if (job := text.split(":")[0]) != self._notice:
            self._notice = job
            self._speaker.say([sentence(job.rstrip("…"))])

    def _compiling(self, kernel: Missing) -> None:
        if not self._compiled:  # once is enough to explain every pause
            super()._compiling(kernel)

    def _progress(self, step: str, share: float) -> None:
        """It reads no input, which belongs after the job."""
