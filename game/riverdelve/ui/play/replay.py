"""Watching a recorded run."""

from riverdelve.events import Key
from riverdelve.saves.replay import Playback
from riverdelve.ui.app import App
from riverdelve.ui.play.adventure import quest_notes
from riverdelve.ui.play.screen import PlayScreen
from riverdelve.ui.widgets import BLUE, FAINT, Line

_SPEEDS = (2, 5, 15, 50, 200, 1000)  # actions a second
_FASTEST_FRAME_RATE = 50


class ReplayScreen(PlayScreen):
    def __init__(self, app: App, playback: Playback) -> None:
        super().__init__(app, playback.game)
        self._playback = playback
        self._speed = 2
        self._paused = self._broken = False

    def notes(self) -> list[Line]:
        playback = self._playback
        state = "ended" if playback.finished else "paused" if self._paused else f"{_SPEEDS[self._speed]}/s"
        hints = (self.app.hint(confirm="pause", wait="step"), self.app.hint(more="faster", less="slower"))
        status = f"Replay {playback.position}/{len(playback.recording.actions)}, {state}"
        return [*quest_notes(self.game), (status, BLUE), *((hint, FAINT) for hint in hints)]

    def on_key(self, key: Key) -> None:
        command = self.app.content.keys.command(key)
        if command == "confirm":
            self._paused = not self._paused
        elif command in ("wait", "east"):
            self._paused = True
            self._step_on()
        elif command in ("more", "less"):
            self._speed = min(max(self._speed + (1 if command == "more" else -1), 0), len(_SPEEDS) - 1)
        elif command == "back":
            self.dismiss()
        elif command in ("help", "messages", "theme"):
            self.on_command(command)

    def on_click(self, x: int, y: int) -> None: ...

    def _step_on(self) -> None:
        if self._playback.finished or self._broken:
            return
        try:
            self._playback.advance()
        except ValueError as error:
            self._paused = self._broken = True
            self.game.say(f"Stopped: {error}.", "bad")
        if self._playback.finished and self.game.ending:
            self.game.say(self.game.ending.cause, "story")

    def tick(self) -> float | None:
        if self._paused or self._playback.finished:
            return None
        speed = _SPEEDS[self._speed]
        for _ in range(max(speed // _FASTEST_FRAME_RATE, 1)):
            self._step_on()
        return 1 / min(speed, _FASTEST_FRAME_RATE)
