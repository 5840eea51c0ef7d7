"""The stack of screens, and what they all share."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from tcod.console import Console

from levelgen.data.faults import Fault
from levelgen.jit import hurry
from levelgen.looks import Looks
from levelgen.recipes.run import Progress
from levelgen.tiles import TileRegistry
from riverdelve.content.folders import DataFolder
from riverdelve.content.load import Content
from riverdelve.content.settings import Settings
from riverdelve.content.sprites import Sprites
from riverdelve.content.themes import Theme
from riverdelve.events import Click, Hover, InputEvent, Key, Paste, Scroll
from riverdelve.insets import PixelDisplay
from riverdelve.ui.speech.transcript import transcript
from riverdelve.ui.speech.words import key_in_words, name_in_words, sentence


class Screen:
    #: False for a dialog, which is drawn over the screen beneath it.
    covers = True
    #: True while letters are text, so that the quit key is only a letter too.
    typing = False
    #: What the text display calls it. By default, its class's name in words.
    title = ""

    def __init__(self, app: "App") -> None:
        self.app = app

    def draw(self, console: Console) -> None:
        raise NotImplementedError

    def speech(self) -> list[str]:
        """All of it, for the text display. By default: its title, what it prints, and how to leave."""
        title = self.title or name_in_words(type(self).__name__)
        printed, way_out = transcript(self.draw), self.app.hint(back="back")
        return [sentence(title), *printed, *[sentence(way_out)] * (way_out not in " ".join(printed))]

    def speech_of_focus(self) -> str:
        """What is selected. It is said after any key that leaves the rest as it was."""
        return ""

    def handle(self, event: InputEvent) -> None:
        match event:
            case Key():
                self.on_key(event)
            case Paste(text):
                self.on_paste(text)
            case Click(x, y):
                self.on_click(x, y)
            case Hover(x, y):
                self.on_hover(x, y)
            case Scroll(lines):
                self.on_scroll(lines)

    def on_key(self, key: Key) -> None:
        self.on_command(self.app.content.keys.command(key))

    def on_command(self, command: str) -> None:
        if command == "back":
            self.dismiss()

    def on_paste(self, text: str) -> None:
        """Only a text field takes pasted text. It is never a run of commands."""

    def on_click(self, x: int, y: int) -> None: ...

    def on_hover(self, x: int, y: int) -> None: ...

    def on_scroll(self, lines: int) -> None: ...

    def tick(self) -> float | None:
        """Called between frames. To be drawn again, return the seconds to wait for the next call."""
        return None

    def work_ahead(self) -> bool:
        """Do a little work that draws nothing. False if there is none."""
        return False

    def try_content(self) -> None:
        """On a first launch: call the kernels that newly loaded data will need, but change nothing."""

    def content_changed(self) -> None:
        """Take up newly loaded data, or raise a ValueError and stay as before."""

    def save(self) -> None:
        """The program is ending. Raise an OSError if something could not be kept."""

    def dismiss(self) -> None:
        self.app.screens.remove(self)


@dataclass
class App:
    content: Content
    folder: DataFolder
    theme_name: str
    #: From the command line, or None for the default.
    fov: str | None = None
    #: The command-line options that bring in the same mods again.
    mod_options: list[str] = field(default_factory=list)
    #: The installed files that could not be loaded, and were done without.
    left_out: dict[Path, list[Fault]] = field(default_factory=dict)
    screens: list[Screen] = field(default_factory=list)
    #: Shown over every screen until the files are mended.
    faults: list[str] = field(default_factory=list)
    #: Printed once the display has closed, where it is easy to copy.
    parting_words: str = ""
    settings: Settings = field(default_factory=Settings)
    #: From the command line, in place of the settings' own.
    font: Path | None = None
    #: The display, if it can show real pixels.
    window: PixelDisplay | None = None
    colourless: bool = False
    #: When the frame should next be drawn though nothing has happened, by `time.monotonic`.
    redraw_at: float = math.inf
    #: The title and text of each thing that went wrong with the settings, until it is shown.
    complaints: list[tuple[str, str]] = field(default_factory=list)
    animated: bool = True
    #: True on the text display.
    spoken: bool = False
    #: True if keys come by the line. They must mean the same on any launch, so nothing is put off.
    is_scripted: bool = False
    #: Set when danger appears, so that keys which were typed before it was seen are not acted on.
    drop_typeahead: bool = False
    progress: Progress = lambda step, share: None
    #: False while a first launch is compiling that part of the rehearsal. Asking hastens it.
    has_compiled: Callable[[str], bool] = lambda part: True
    #: On a first launch, compiles that part of the rehearsal here and now.
    compile_now: Callable[[str], None] = lambda part: None
    #: Settled before each frame, so that the look cannot change in the middle of one.
    awaits_sprites: bool = False
    #: Shows at once that something slow has begun.
    announce: Callable[[str], None] = lambda text: None
    _looks: list[tuple[tuple[object, ...], Looks]] = field(default_factory=list)

    @property
    def theme(self) -> Theme:
        return self.content.themes.get(self.theme_name) or Theme()

    @property
    def font_file(self) -> Path | None:
        """None for the built-in font."""
        chosen = self.settings.font
        return self.font or (self.folder.root / Path(chosen).expanduser() if chosen else None)

    @property
    def wants_sprites(self) -> bool:
        """Until the player chooses a look, a mod that brings sprites has them shown."""
        return self.settings.look == "sprites" or (self.settings.look == "auto" and bool(self.content.sheets))

    @property
    def sprites(self) -> Sprites | None:
        """None while the map is in glyphs, as it is until they are compiled."""
        is_shown = self.window and self.wants_sprites and not self.awaits_sprites
        return self.content.sprites if is_shown else None

    @property
    def flickers(self) -> bool:
        if hurry.is_set():  # its frames would take the compiler's time
            return False
        return self.settings.flicker == "always" or (self.settings.flicker == "window" and bool(self.window))

    def push(self, screen: Screen) -> None:
        self.screens.append(screen)

    def looks(self, tiles: TileRegistry) -> Looks:
        owners = tiles, self.content, self.content.themes.get(self.theme_name)
        for cached_owners, looks in self._looks:
            if all(a is b for a, b in zip(owners, cached_owners, strict=True)):
                return looks
        looks = Looks(self.theme.tiles(tiles), self.content.catalog.autotiles)
        self._looks = [(owners, looks), *self._looks[:2]]
        return looks

    def hint(self, **labels: str) -> str:
        """Such as "enter use   escape back", from the live bindings."""
        if self.spoken:
            keys = self.content.keys
            return ", ".join(f"{key_in_words(keys.label(name))}: {label}" for name, label in labels.items())
        return "   ".join(f"{self.content.keys.label(command)} {label}" for command, label in labels.items())
