"""The title menu."""

from functools import partial

import numpy as np
from tcod.console import Console

from levelgen.geometry import Rect
from levelgen.looks import Looks
from levelgen.seeds import Seed, chance_grid, resolve_seed
from riverdelve.rules.data.values import spoken
from riverdelve.rules.modes.workshop import DEFAULT_RECIPE, Plan
from riverdelve.saves.choosing import daily_seed, list_saves
from riverdelve.saves.replay import challenges_in
from riverdelve.ui.app import App
from riverdelve.ui.menus.history import open_history
from riverdelve.ui.menus.journal import JournalPage
from riverdelve.ui.menus.menu import Menu, Option
from riverdelve.ui.menus.pages import HelpPage
from riverdelve.ui.menus.saves import open_save, save_label
from riverdelve.ui.play.adventure import new_adventure
from riverdelve.ui.settings.menu import SettingsMenu
from riverdelve.ui.widgets import FAINT, GOLD, box, centred, put
from riverdelve.ui.workshop.screen import open_workshop

_BANNER = (
    "╦═╗╦╦  ╦╔═╗╦═╗╔╦╗╔═╗╦ ╦  ╦╔═╗",
    "╠╦╝║╚╗╔╝║╣ ╠╦╝ ║║║╣ ║ ╚╗╔╝║╣ ",
    "╩╚═╩ ╚╝ ╚═╝╩╚══╩╝╚═╝╩═╝╚╝ ╚═╝",
)
_MOTTO = "The river has turned black."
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
        self._start = ""
        self._challenges: list[str] = []
        self._stale = True

    def _refresh(self) -> None:
        app, saves = self.app, list_saves(self.app.folder.root, self._seed)
        others = [Option(save_label(path), partial(open_save, app, path)) for path in saves]
        self.options = [
            *(newest._replace(label=f"Continue: {newest.label}", shortcut="c") for newest in others[:1]),
            Option("New adventure", lambda: self._begin(self._seed), shortcut="n"),
            Option(f"Daily adventure: {daily_seed().removeprefix('daily-')}", self._daily, shortcut="d"),
            *self._choices(),
            Option("Workshop", self._open_workshop, shortcut="w"),
            *(
                [Option("Other saves", lambda: app.push(Menu(app, "Saves", others)), shortcut="s")]
                * (len(saves) > 1)
            ),
            Option("History", lambda: open_history(app), shortcut="h"),
            Option("Journal", lambda: app.push(JournalPage(app)), shortcut="o"),
            Option("Settings", lambda: app.push(SettingsMenu(app)), shortcut="e"),
            Option("Help", lambda: app.push(HelpPage(app)), shortcut="?"),
            Option("Quit", app.screens.clear, shortcut="q"),
        ]
        self._selected, self._stale = 0, False

    def _choices(self) -> list[Option]:
        """They hold for the next adventure. A mod that has gone takes its own with it."""
        book = self.app.content.book
        challenges = challenges_in(book)
        self._start = self._start if self._start in book.starts else next(iter(book.starts), "")
        self._challenges = [name for name in self._challenges if name in challenges]
        taken = ", ".join(map(spoken, self._challenges)) or "none"
        return [
            *[Option(f"  Begin as: {spoken(self._start)}", self._open_starts, shortcut="b")]
            * (len(book.starts) > 1),
            *[Option(f"  Challenges: {taken}", self._open_challenges, shortcut="x")] * bool(challenges),
        ]

    def _open_starts(self) -> None:
        options = [
            Option(start.title.capitalize(), partial(setattr, self, "_start", name), start.description)
            for name, start in self.app.content.book.starts.items()
        ]
        self.app.push(Menu(self.app, "Begin as", options))

    def _open_challenges(self, selected: int = 0) -> None:
        def toggle(index: int, name: str) -> None:
            self._challenges = sorted({*self._challenges} ^ {name})
            self._open_challenges(index)

        options = [
            Option(
                f"[{'x' if name in self._challenges else ' '}] {talent.title.capitalize()}",
                partial(toggle, index, name),
                talent.description or "; ".join(talent.sentences()),
            )
            for index, (name, talent) in enumerate(challenges_in(self.app.content.book).items())
        ]
        self.app.push(menu := Menu(self.app, "Challenges", options))
        menu._selected = selected

    def _begin(self, seed: Seed | None) -> None:
        new_adventure(self.app, seed, self._start, self._challenges)

    def _daily(self) -> None:
        if saves := list_saves(self.app.folder.root, daily_seed()):
            open_save(self.app, saves[0])
        else:
            self._begin(daily_seed())

    def content_changed(self) -> None:
        self._stale = True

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
        put(console, inside.x, inside.y + 4, _MOTTO.center(inside.width), FAINT, inside.width)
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
