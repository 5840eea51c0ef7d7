"""Random keys, clicks and resizes."""

import shutil
from collections import Counter
from functools import partial

from levelgen import Rng
from riverdelve.content.keys import COMMANDS
from riverdelve.events import NAMED_KEYS, Click, Hover, Key, Redraw, Scroll
from riverdelve.saves.replay import read_recording
from riverdelve.saves.run import Run
from riverdelve.ui.menus.title import TitleScreen
from riverdelve.ui.play.adventure import AdventureScreen
from riverdelve.ui.play.replay import ReplayScreen
from tests.drivers.headless import Headless
from tests.fuzzing.mutations import FIXTURES

SIZES = [(80, 24), (120, 40), (50, 16), (51, 17), (200, 60), (50, 70), (300, 16), (1, 1), (30, 10)]


def mash(folder, seed, count):
    """Send random events, starting from each kind of screen. Returns how many each screen got."""
    rng, reached = Rng(seed, "mash"), Counter()
    while reached.total() < count:
        ui = Headless(folder, partial(_first_screen, rng=rng))
        bound = [
            key for command in COMMANDS if command != "quit" for key in ui.app.content.keys.keys(command)
        ]
        bound += ["escape", "enter", "enter", "tab", "o", ">", *"abcdenw"] * 3
        for _ in range(min(500, count - reached.total())):
            if ui.running:
                reached[type(ui.screen).__name__] += 1
                ui.send(_random_event(rng, ui.display, bound))
    return reached


def _first_screen(app, rng):
    app.push(TitleScreen(app, rng.below(1000)))
    if rng.chance(0.1):
        app.push(ReplayScreen(app, read_recording(FIXTURES / f"replay-format-{rng.between(1, 2)}.json")))
    elif rng.chance(0.4):
        copy = app.folder.root / f"{rng.below(10**9)}.zip"
        shutil.copy(FIXTURES / f"save-format-{rng.between(1, 2)}.zip", copy)
        app.push(AdventureScreen(app, Run.load(copy, app.content.book_for, app.folder.root)))


def _random_event(rng, display, bound):
    roll, spot = rng.random(), (rng.between(-1, display.columns), rng.between(-1, display.rows))
    if roll < 0.02 or (display.columns < 50 and roll < 0.5):
        display.columns, display.rows = rng.choice(SIZES)
        return Redraw()
    if roll < 0.15:
        return rng.choice([Click(*spot), Hover(*spot), Scroll(rng.between(-3, 3))])
    return Key(rng.choice([*NAMED_KEYS, *"é漢{}\"'\\/ "] if roll < 0.2 else bound).replace("space", " "))
