"""The whole game, loop and all, on a display that exists only in memory."""

from pathlib import Path

from riverdelve.content.folders import DataFolder
from riverdelve.content.installed import load_installed
from riverdelve.events import Key
from riverdelve.loop import Loop
from riverdelve.ui.app import App


class MemoryDisplay:
    def __init__(self, width, height):
        self.columns, self.rows = width, height
        self.queue = []
        self.frame = None

    def size(self):
        return self.columns, self.rows

    def present(self, console):
        self.frame = console

    def events(self, timeout):
        events, self.queue = self.queue, []
        return events


class Headless:
    """`open_screen` takes the App, and pushes the first screen."""

    def __init__(
        self, folder, open_screen, *, size=(100, 32), mods=(), theme="default", display=MemoryDisplay
    ):
        self.folder, mods = DataFolder(Path(folder)), [Path(mod) for mod in mods]
        content, left_out = load_installed(self.folder, mods)
        options = [word for mod in mods for word in ("--mod", str(mod))]
        self.app = App(content, self.folder, theme, mod_options=options, left_out=left_out)
        self.app.settings = self.folder.settings()
        self.display = display(*size)
        self.loop = Loop(self.app, self.display, mods)
        self.loop.begin(open_screen)
        self.running = True

    def send(self, *events):
        for event in events:
            self.display.queue.append(event)
            self.running = self.loop.step()

    def press(self, *keys):
        self.send(*map(Key, keys))

    def settle(self):
        """Let an errand run to its end."""
        while self.screen.tick() is not None:
            self.screen.work_ahead()
        self.loop.step()
        self.loop.draw()

    @property
    def screen(self):
        return self.app.screens[-1]

    @property
    def game(self):
        return next(screen.game for screen in reversed(self.app.screens) if hasattr(screen, "game"))

    @property
    def text(self):
        return "\n".join("".join(map(chr, row)) for row in self.display.frame.ch.tolist())
