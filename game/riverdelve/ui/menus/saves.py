"""Opening a save, and what to offer when that fails."""

from functools import partial
from pathlib import Path

from riverdelve.saves.archive import DamagedSave, SaveError, read_heading
from riverdelve.saves.run import Run
from riverdelve.saves.slot import previous_of
from riverdelve.ui.app import App
from riverdelve.ui.menus.menu import Menu, Option, tell
from riverdelve.ui.play.adventure import AdventureScreen, new_adventure
from riverdelve.ui.widgets import RED


def save_label(path: Path) -> str:
    """Its summary, or its name and what is wrong with it."""
    try:
        return read_heading(path).summary or path.name
    except SaveError as error:
        return f"{path.name} ({'damaged' if isinstance(error, DamagedSave) else 'cannot be read'})"


def open_save(app: App, path: Path) -> None:
    """Go on with an adventure, or say why not and offer what can be done instead."""
    books, root = app.content.book_for, app.folder.root
    app.announce("Loading…")
    app.compile_now("land")  # or the stairs up from a delve would wait for it
    try:
        app.push(AdventureScreen(app, Run.load(path, books, root)))
    except SaveError as error:
        options = [Option("Start a new adventure", partial(new_adventure, app, None), shortcut="n")]
        if isinstance(error, DamagedSave) and previous_of(path).exists():
            label = f"Open the previous save: {save_label(previous_of(path))}"
            options.insert(0, Option(label, partial(_recover, app, path), shortcut="p"))
        faulty = [(f"This mod was left out, for a fault: {own[0]}", RED) for own in app.left_out.values()]
        intro = [(f"{error} The file is kept.", RED), *faulty[:2]]
        app.push(Menu(app, "This save cannot be opened", options, intro))


def _recover(app: App, damaged: Path) -> None:
    try:
        app.push(AdventureScreen(app, Run.recover(damaged, app.content.book_for, app.folder.root)))
    except SaveError as error:
        tell(app, "The previous save cannot be opened", f"{error} The file is kept.")
