"""The title menu, and opening a save."""

from functools import partial
from pathlib import Path

import numpy as np
from tcod.console import Console

from levelgen.geometry import Rect
from levelgen.looks import Looks
from levelgen.seeds import Seed, chance_grid, resolve_seed
from riverdelve.rules.modes.workshop import DEFAULT_RECIPE, Plan
from riverdelve.saves.archive import DamagedSave, SaveError, read_heading
from riverdelve.saves.run import Run, list_saves, previous_of
from riverdelve.ui.app import App
from riverdelve.ui.menus.menu import Menu, Option, tell
from riverdelve.ui.menus.pages import HelpPage
from riverdelve.ui.play.adventure import AdventureScreen, new_adventure
from riverdelve.ui.widgets import FAINT, GOLD, RED, box, centred, put
from riverdelve.ui.workshop.screen import open_workshop

_BANNER = (
    "╦═╗╦╦  ╦╔═╗╦═╗╔╦╗╔═╗╦ ╦  ╦╔═╗",
    "╠╦╝║╚╗╔╝║╣ ╠╦╝ ║║║╣ ║ ╚╗╔╝║╣ ",
    "╩╚═╩ ╚╝ ╚═╝╩╚══╩╝╚═╝╩═╝╚╝ ╚═╝",
)
#: The backdrop's tiles, outward from the middle of its river.
_BANKS = {
    "deep_black_water": 3,
    "black_water": 5,
    "marsh": 7,
    "grass": 14,
    "forest_floor": 19,
    "tree": 30,
    "pine": 9999,
}
_WIDTH = 52


class TitleScreen(Menu):
    """It stays beneath whatever it opens."""

    covers = True

    def __init__(self, app: App, seed: Seed | None = None) -> None:
        super().__init__(app, "", [])
        self._seed = seed
        self._stale = True

    def _refresh(self) -> None:
        app, saves = self.app, list_saves(self.app.folder.root, self._seed)
        others = [Option(_summary(path), partial(open_save, app, path)) for path in saves]
        self.options = [
            *(newest._replace(label=f"Continue: {newest.label}", shortcut="c") for newest in others[:1]),
            Option("New adventure", lambda: new_adventure(app, self._seed), shortcut="n"),
            Option("Workshop", self._open_workshop, shortcut="w"),
            *(
                [Option("Other saves", lambda: app.push(Menu(app, "Saves", others)), shortcut="s")]
                * (len(saves) > 1)
            ),
            Option("Help", lambda: app.push(HelpPage(app)), shortcut="?"),
            Option("Quit", app.screens.clear, shortcut="q"),
        ]
        self._selected, self._stale = 0, False

    def _open_workshop(self) -> None:
        open_workshop(self.app, Plan(DEFAULT_RECIPE, resolve_seed(self._seed)))

    def dismiss(self) -> None:
        self._stale = True  # what it opens may save, so list the saves again on the way back

    def draw(self, console: Console) -> None:
        if self._stale and self.app.screens[-1] is self:
            self._refresh()
        _draw_backdrop(console, self.app.looks(self.app.content.catalog.tiles))
        inside = box(console, centred(console, _WIDTH, len(self.options) + 9), "Riverdelve")
        for row, text in enumerate(_BANNER * (not self.app.theme.ascii)):
            put(console, inside.x + (inside.width - len(text)) // 2, inside.y + 1 + row, text, GOLD)
        put(
            console,
            inside.x,
            inside.y + 4,
            "The river has turned black.".center(inside.width),
            FAINT,
            inside.width,
        )
        self.draw_options(
            console, Rect(inside.x, inside.y + 6, inside.width, len(self.options)).overlap(inside)
        )


def _draw_backdrop(console: Console, looks: Looks) -> None:
    width, height = console.width, console.height
    rows, columns = np.indices((height, width))
    middle = width * (0.85 - 0.75 * rows / height) + 7 * np.sin(rows / 3.2)
    distance = np.abs(columns - middle)
    bank = np.searchsorted(
        list(_BANKS.values()), distance * (0.8 + 0.4 * chance_grid(0, 0, 0, width, height))
    )
    glyphs, fg, bg = looks.picture(np.array([looks.tiles.id_of(name) for name in _BANKS], np.uint16)[bank])
    dusk = np.clip(1.05 - distance / 55, 0.25, 1)[..., None]
    console.ch[:], console.fg[:], console.bg[:] = glyphs, fg * dusk, bg * dusk


def _summary(path: Path) -> str:
    try:
        return read_heading(path).summary or path.name
    except SaveError as error:
        return f"{path.name} ({'damaged' if isinstance(error, DamagedSave) else 'cannot be read'})"


def open_save(app: App, path: Path) -> None:
    """Go on with an adventure, or say why not and offer what can be done instead."""
    books, root = app.content.book_for, app.folder.root
    app.announce("Loading…")
    try:
        app.push(AdventureScreen(app, Run.load(path, books, root)))
    except SaveError as error:
        options = [Option("Start a new adventure", partial(new_adventure, app, None), shortcut="n")]
        if isinstance(error, DamagedSave) and previous_of(path).exists():
            label = f"Open the previous save: {_summary(previous_of(path))}"
            options.insert(0, Option(label, partial(_recover, app, path), shortcut="p"))
        app.push(Menu(app, "This save cannot be opened", options, [(f"{error} The file is kept.", RED)]))


def _recover(app: App, damaged: Path) -> None:
    try:
        app.push(AdventureScreen(app, Run.recover(damaged, app.content.book_for, app.folder.root)))
    except SaveError as error:
        tell(app, "The previous save cannot be opened", f"{error} The file is kept.")
