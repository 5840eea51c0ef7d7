"""Spoilt files of the player's own. One that is accepted must show on the screen."""

import json
import shutil
import zipfile
from functools import cache
from itertools import islice

import msgspec

from levelgen.assets import FONT
from riverdelve.content.fonts import load_typeface
from riverdelve.content.load import load_content
from riverdelve.saves.footage import Reels, frames_in
from riverdelve.saves.history import read_chronicle
from riverdelve.saves.replay import Playback, read_recording
from riverdelve.saves.run import Run
from riverdelve.ui.menus.history import open_history
from riverdelve.ui.menus.journal import JournalPage
from riverdelve.ui.menus.title import TitleScreen
from riverdelve.ui.play.adventure import AdventureScreen
from riverdelve.ui.play.replay import ReplayScreen
from riverdelve.ui.settings.menu import SettingsMenu
from tests.drivers.fonts import write_cp437, write_outlines
from tests.drivers.headless import Headless
from tests.fuzzing.mutations import (
    FIXTURES,
    mutated,
    mutated_bytes,
    mutated_json,
    mutated_text,
    mutated_toml,
    zipped,
)
from tests.fuzzing.verdicts import Refused, may_refuse

_SETTINGS = {
    "format": 1, "theme": "default", "look": "glyphs", "square": True, "font": "", "zoom": 2,
    "animation": False, "flicker": "never", "keys": {"wait": ["ctrl+w", "."], "help": ["f1"]},
}  # fmt: skip


def _at_title(folder):
    return Headless(folder, lambda app: app.push(TitleScreen(app)))


def _books(ui):
    book = cache(lambda edition: ui.app.content.book_for(edition, []))
    return lambda edition, _: book(edition)


def saves(folder):
    samples, ui = [], _at_title(folder)
    for version in (1, 2):
        with zipfile.ZipFile(FIXTURES / f"save-format-{version}.zip") as archive:
            samples.append({name: archive.read(name) for name in archive.namelist()})
    books = _books(ui)

    def attempt(rng):
        good, file = rng.choice(samples), folder / f"{rng.below(10**9)}.zip"
        name = rng.choice(["game.json"] * 8 + list(good))
        is_json = name.endswith(".json")
        data = mutated_json(json.loads(good[name]), rng) if is_json else mutated_bytes(good[name], rng)
        file.write_bytes(zipped(good | {name: data}))
        with may_refuse(file):
            run = Run.load(file, books, folder)
        ui.app.screens[1:] = [AdventureScreen(ui.app, run)]
        ui.press(*"hjkl.i", "escape", "m", "escape", "<", ">")
        run.close()

    return attempt


def action_logs(folder):
    """A spoilt line may lose the turns from there on, but never the save."""
    ui, file = _at_title(folder), folder / "run.zip"
    books, log = _books(ui), file.with_suffix(".actions")
    shutil.copy(FIXTURES / "save-format-2.zip", file)
    ui.app.push(AdventureScreen(ui.app, run := Run.load(file, books, folder)))
    ui.press(*"hjdkl.")
    run.wait()
    deeds, last_turn = [json.loads(line) for line in log.read_bytes().split()], run.game.turn
    run.close()

    def attempt(rng):
        shutil.copy(FIXTURES / "save-format-2.zip", file)
        spoilt = rng.choice([*deeds, None])
        lines = [mutated_json(deed, rng) if deed is spoilt else json.dumps(deed).encode() for deed in deeds]
        log.write_bytes(b"\n".join(lines))
        run = Run.load(file, books, folder)
        run.close()
        assert not any("itself failed" in message.text for message in run.game.log), run.game.log[-1]
        if run.game.turn != last_turn:
            assert spoilt
            raise Refused

    return attempt


def replays(folder):
    file, book = folder / "fuzzed.json", load_content().book_for(1, [])
    good = json.loads((FIXTURES / "replay-format-1.json").read_text())

    def attempt(rng):
        file.write_bytes(mutated_json(good | {"actions": good["actions"][:20]}, rng))
        with may_refuse(file):
            recording = read_recording(file)
        with may_refuse():
            playback = Playback(recording, lambda *_: book)
            for _ in recording.actions[:-1]:
                playback.advance()

    return attempt


def footage(folder):
    recording, ui = read_recording(FIXTURES / "replay-format-2.json"), _at_title(folder)
    good = msgspec.to_builtins(list(islice(frames_in(recording.footage), 3)), builtin_types=[bytes])
    good = msgspec.msgpack.decode(msgspec.msgpack.encode(good))  # lists all the way down

    def attempt(rng):
        frames = [mutated(good[0], rng), *good[1:]]
        try:
            recording.footage = Reels().extended(map(msgspec.msgpack.encode, frames))
        except OverflowError:  # MessagePack cannot hold it
            raise Refused from None
        with may_refuse():
            ui.app.screens[1:] = [ReplayScreen(ui.app, recording)]
        ui.press("l", "l", "h", "h")

    return attempt


def settings(folder):
    ui = _at_title(folder)

    def attempt(rng):
        (file := folder / "settings.toml").write_bytes(mutated_toml(_SETTINGS, rng))
        with may_refuse(file):
            ui.app.settings = ui.folder.settings()
        ui.folder.change_settings(zoom=3, keys={"rest": ["ctrl+r"]})
        assert ui.folder.settings().zoom == 3
        ui.app.screens[1:] = [SettingsMenu(ui.app)]
        ui.press("down", "down")

    return attempt


def histories(folder):
    ui, good = _at_title(folder), json.loads((FIXTURES / "history-format-1.json").read_bytes())
    (file := folder / "history" / "run.json").parent.mkdir()

    def attempt(rng):
        file.write_bytes(mutated_json(good, rng))
        ui.app.screens[1:] = [JournalPage(ui.app)]
        ui.press("down")
        open_history(ui.app)
        for key in ("down", "enter", "C", "escape", "W"):
            ui.press(key)
            assert "\x1b" not in ui.text
        with may_refuse(file):
            read_chronicle(file)

    return attempt


def fonts(folder):
    files = (
        write_cp437(folder / "a.png"),
        write_cp437(folder / "a.bmp", cell=(4, 6)),
        write_outlines(folder / "a"),
    )
    heading, *glyphs = FONT.read_text("ascii").split("STARTCHAR")
    heading = f"{heading.rpartition('CHARS ')[0]}CHARS 3\n"
    bdf = "STARTCHAR".join([heading, *glyphs[33:36]]) + "ENDFONT\n"
    samples = [file.read_bytes() for file in files] + [bdf.encode()]

    def attempt(rng):
        data = mutated_text(bdf, rng).encode() if rng.chance(0.3) else mutated_bytes(rng.choice(samples), rng)
        (file := folder / "fuzzed").write_bytes(data)
        with may_refuse(file):
            font = load_typeface(file).font
        for char in "@AB─é":
            assert font.glyph(ord(char)).shape == (*font.cell[::-1], 4)

    return attempt
