"""The settings menu. It is made of plain menus and prompts, so every display can show it."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from riverdelve.content.fonts import load_typeface
from riverdelve.insets import LARGEST_ZOOM
from riverdelve.ui.app import App
from riverdelve.ui.menus.menu import Menu, Option
from riverdelve.ui.menus.prompt import Prompt
from riverdelve.ui.notices import is_too_small
from riverdelve.ui.settings.bindings import open_bindings
from riverdelve.ui.settings.choices import change
from riverdelve.ui.widgets import FAINT, TEXT

_SWITCH: dict[object, str] = {True: "on", False: "off"}
_FLICKERS: dict[object, str] = {"window": "in the window", "always": "always", "never": "never"}


class SettingsMenu(Menu):
    """Choosing a setting moves it on to its next value."""

    stays_open = True

    def __init__(self, app: App) -> None:
        super().__init__(app, "Settings", [])
        self._refresh()

    def _refresh(self) -> None:
        app, settings = self.app, self.app.settings
        zooms: dict[object, str] = {0: "to suit the desktop"}
        for zoom in range(1, LARGEST_ZOOM + 1):
            if zoom in (1, settings.zoom) or (app.window and not is_too_small(*app.window.room(zoom))):
                zooms[zoom] = f"{zoom} times"
        looks: dict[object, str] = {"glyphs": "glyphs", "sprites": "sprites"}
        look = "sprites" if app.wants_sprites else "glyphs"
        font = Path(app.font or settings.font).name or "built in"
        of_window = [
            self._cycle(
                "Look", "look", looks, look, f"{app.content.keys.label('sprites')} switches it in play."
            ),
            self._cycle("Square map cells", "square", _SWITCH, settings.square, "Text stays narrow."),
            Option(f"Font: {font}", self._ask_for_font, "A CP437 sheet, a BDF, a TTF or an OTF."),
            self._cycle("Zoom", "zoom", zooms, settings.zoom, "Also Ctrl with plus, minus or the wheel."),
            self._cycle("Full screen", "full_screen", _SWITCH, settings.full_screen, "Also Alt+Enter."),
        ]
        if not app.window:
            of_window = [
                own._replace(detail="Only the window shows this.", colour=FAINT) for own in of_window
            ]
        themes: dict[object, str] = {name: name for name in app.content.themes}
        self.options = [
            *of_window,
            self._cycle("Theme", "theme", themes, app.theme_name, app.theme.description),
            self._cycle("Animation", "animation", _SWITCH, settings.animation, "Missiles, blasts and blows."),
            self._cycle("Flicker", "flicker", _FLICKERS, settings.flicker, "Torchlight wavers gently."),
            Option("Keys", partial(open_bindings, app), "Change the keys of any command."),
        ]

    def _cycle(self, label: str, field: str, names: dict[object, str], value: object, detail: str) -> Option:
        values = list(names)
        following = values[(values.index(value) + 1) % len(values) if value in values else 0]
        return Option(f"{label}: {names.get(value, value)}", self._setter(field, following), detail, TEXT)

    def _setter(self, field: str, value: object) -> Callable[[], None]:
        def set_it() -> None:
            change(self.app, **{field: value})
            self._refresh()

        return set_it

    def _ask_for_font(self) -> None:
        app = self.app
        ask = Prompt(app, "The font's file", self._use_font, app.settings.font)
        options = [
            Option("Type or paste a file's name", lambda: app.push(ask)),
            Option("The built-in font", lambda: self._use_font("")),
        ]
        app.push(Menu(app, "Font", options))

    def _use_font(self, typed: str) -> None:
        path = Path(typed.strip("\"'")).expanduser().absolute() if typed else None  # file managers add quotes
        load_typeface(path)
        self.app.font = None
        self._setter("font", str(path or ""))()
