"""Putting the player's settings into effect, and remembering changes to them."""

from typing import Any

from msgspec.structs import replace

from riverdelve.ui.app import App
from riverdelve.ui.menus.menu import tell


def apply_settings(app: App) -> None:
    """At the start, and whenever the content is loaded afresh."""
    settings = app.settings
    app.animated = settings.animation
    app.content.keys.rebind(settings.keys)
    if app.window:
        app.window.adjusted = lambda name, value: change(app, **{name: value})
        try:
            app.window.configure(app.font_file, settings.zoom, settings.full_screen)
        except ValueError as error:  # it may be on a drive that is only absent this once
            app.font, app.settings = None, replace(settings, font="")
            app.window.configure(None, settings.zoom, settings.full_screen)
            app.complaints.append(("The built-in font is in use", str(error)))


def change(app: App, **changes: Any) -> None:
    """They hold for this run even if they cannot be saved. In `keys`, None gives back a command's own."""
    keys = {
        name: own for name, own in (app.settings.keys | changes.get("keys", {})).items() if own is not None
    }
    app.settings = replace(app.settings, **changes | {"keys": keys})
    app.theme_name = changes.get("theme", app.theme_name)
    apply_settings(app)
    try:
        app.folder.change_settings(**changes)
    except (OSError, ValueError) as error:
        app.complaints.append(("The setting could not be saved", str(error)))


def complain(app: App) -> None:
    """Show what went wrong with the settings, over whatever screen is now on top."""
    while app.complaints:
        tell(app, *app.complaints.pop())


def switch_look(app: App) -> None:
    """From glyphs to sprites, or back."""
    if app.window:
        change(app, look="glyphs" if app.wants_sprites else "sprites")
    else:
        tell(app, "Sprites need the window", "Start the game with --window to see them.")
