"""Random input for the screens and the parsers. The tests run a little of it; this runs a lot:

python -m tests.fuzzing EVENTS FILES
"""

import json
import shutil
import sys
import tempfile
import tomllib
import zipfile
from collections import Counter
from functools import cache, partial
from itertools import islice
from pathlib import Path

import msgspec

from levelgen import DIRECTIONS, Rng
from levelgen.assets import ASSETS
from levelgen.recipes.recipe import toml_value
from riverdelve.content.keys import COMMANDS
from riverdelve.content.load import load_content
from riverdelve.events import NAMED_KEYS, Click, Hover, Key, Redraw, Scroll
from riverdelve.rules.actions import Move
from riverdelve.rules.game import Game
from riverdelve.rules.modes.workshop import Plan, WorkshopMode
from riverdelve.rules.turns import play
from riverdelve.rules.world.vision import SightRules
from riverdelve.saves.footage import Reels, frames_in
from riverdelve.saves.replay import Playback, read_recording
from riverdelve.saves.run import Run
from riverdelve.ui.menus.title import TitleScreen
from riverdelve.ui.play.adventure import AdventureScreen
from riverdelve.ui.play.replay import ReplayScreen
from tests.drivers.headless import Headless

FIXTURES = Path(__file__).parent / "data"
ODD_VALUES = [
    0,
    -1,
    1,
    2,
    300,
    10**6,
    2**70,
    0.5,
    -0.5,
    1e308,
    True,
    "",
    " ",
    "wall",
    "player",
    "air",
    "é漢\x1b[2J",
]
ODD_VALUES += [[], [0, 0], [1], [[]], ["x"], [10**6, -1], {}, {"a": 1}]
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


def mutated(value, rng):
    """A copy with one part, at any depth, replaced or removed."""
    if not isinstance(value, dict | list) or not value or rng.chance(0.04):
        return rng.choice(ODD_VALUES)
    copy, key = value.copy(), rng.choice(list(value) if isinstance(value, dict) else range(len(value)))
    if rng.chance(0.06):
        del copy[key]
    else:
        copy[key] = mutated(copy[key], rng)
    return copy


def _tally(attempt, count):
    """Anything but a clear ValueError is a finding, and is raised."""
    outcomes = Counter()
    for _ in range(count):
        try:
            attempt()
            outcomes["accepted"] += 1
        except ValueError as error:
            if type(error.__cause__ or error).__module__.startswith("numpy") or not str(error):
                raise
            outcomes["refused"] += 1
    return outcomes


def _stumble(game, rng):
    for _ in range(15):
        play(game, Move(*rng.choice(DIRECTIONS)))


def fuzz_mods(folder, seed, count):
    rng = Rng(seed, "mods")
    sources = sorted(
        path for path in ASSETS.rglob("*.toml") if not {"starter_mod", "first_edition"} & {*path.parts}
    )
    sources += [ASSETS / "tiles.toml", ASSETS / "entities.toml"] * 8

    def attempt():
        source = rng.choice(sources)
        table = mutated(tomllib.loads(source.read_text(encoding="utf-8")), rng)
        pairs = table.items() if isinstance(table, dict) else []
        data = bytearray(
            "".join(f"{toml_value(key)} = {toml_value(value)}\n" for key, value in pairs).encode()
        )
        if data and rng.chance(0.1):
            data[rng.below(len(data))] = rng.below(256)
        file = Path(folder) / source.relative_to(ASSETS)
        file.parent.mkdir(exist_ok=True)
        file.write_bytes(data)
        book = load_content([file]).book
        recipe = source.stem if source.parent.name == "recipes" else rng.choice(sorted(book.catalog.recipes))
        route = WorkshopMode(book, Plan(recipe, rng.below(99), (60, 40)))
        game = Game(book, 1, route, SightRules())
        game.begin(route.build(1))
        _stumble(game, rng)

    return _tally(attempt, count)


def fuzz_saves(folder, seed, count):
    """The zip's checksums are right, so only the reader's own checks stand in the way."""
    rng, saves = Rng(seed, "saves"), []
    for version in (1, 2):
        with zipfile.ZipFile(FIXTURES / f"save-format-{version}.zip") as archive:
            saves.append({name: archive.read(name) for name in archive.namelist()})
    ui = Headless(folder, lambda app: app.push(TitleScreen(app)))
    books = cache(lambda edition: ui.app.content.book_for(edition, []))

    def attempt():
        good, file = rng.choice(saves), Path(folder) / f"{rng.below(10**9)}.zip"
        name = rng.choice(["game.json"] * 8 + ["heading.json", "replay.json"])
        with zipfile.ZipFile(file, "w") as archive:
            for member, data in (good | {name: json.dumps(mutated(json.loads(good[name]), rng))}).items():
                archive.writestr(member, data)
        run = Run.load(file, lambda edition, _: books(edition), Path(folder))
        ui.app.screens[1:] = [AdventureScreen(ui.app, run)]
        ui.press(*"hjkl.i", "escape", "m", "escape", "<", ">")
        run.wait()

    return _tally(attempt, count)


def fuzz_replays(folder, seed, count):
    rng, file, book = Rng(seed, "replays"), Path(folder) / "fuzzed.json", load_content().book_for(1, [])
    good = json.loads((FIXTURES / "replay-format-1.json").read_text())

    def attempt():
        file.write_text(json.dumps(mutated(good | {"actions": good["actions"][:20]}, rng)))
        playback = Playback(read_recording(file), lambda *_: book)
        for _ in playback.recording.actions[:-1]:
            playback.advance()

    return _tally(attempt, count)


def fuzz_footage(folder, seed, count):
    rng, recording = Rng(seed, "footage"), read_recording(FIXTURES / "replay-format-2.json")
    good = msgspec.to_builtins(list(islice(frames_in(recording.footage), 3)), builtin_types=[bytes])
    good = msgspec.msgpack.decode(msgspec.msgpack.encode(good))  # lists all the way down
    ui = Headless(folder, lambda app: app.push(TitleScreen(app)))

    def attempt():
        frames = [mutated(good[0], rng), *good[1:]]
        try:
            recording.footage = Reels().extended(map(msgspec.msgpack.encode, frames))
        except OverflowError:  # MessagePack cannot hold it
            return
        ui.app.screens[1:] = [ReplayScreen(ui.app, recording)]
        ui.press("l", "l", "h", "h")

    return _tally(attempt, count)


if __name__ == "__main__":
    import resource

    resource.setrlimit(resource.RLIMIT_AS, (4 * 2**30, 4 * 2**30))
    resource.setrlimit(resource.RLIMIT_CPU, (3000, 3000))
    events, files = map(int, sys.argv[1:3])
    counts = {
        fuzz_mods: files,
        fuzz_saves: files,
        fuzz_replays: files // 5,
        fuzz_footage: files,
        mash: events,
    }
    for fuzz, count in counts.items():
        with tempfile.TemporaryDirectory() as scratch:
            print(fuzz.__name__, dict(fuzz(scratch, "long", count)), flush=True)
