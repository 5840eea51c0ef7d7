"""Watching, checking and exporting replays."""

import json
import shutil
from pathlib import Path

import numpy as np
import pyte
import pytest
from PIL import Image
from tcod.console import Console
from typer.testing import CliRunner

from riverdelve.cli import app as command
from riverdelve.rules.actions import Wait
from riverdelve.rules.world.vision import SightRules
from riverdelve.saves.archive import recording_in
from riverdelve.saves.replay import read_recording
from riverdelve.saves.run import Run
from riverdelve.ui.play.adventure import AdventureScreen
from riverdelve.ui.play.replay import ReplayScreen
from tests.drivers.headless import Headless
from tests.game.arena import content
from tests.game.saves.test_saves import FIXTURES, load, start


def viewer(root, recording):
    ui = Headless(root, lambda app: app.push(ReplayScreen(app, recording)))
    ui.screen.on_command("confirm")
    return ui


def replay(root, *words):
    return CliRunner().invoke(
        command, ["replay", *map(str, words), "--data-dir", root], catch_exceptions=False
    )


@pytest.fixture
def modded(tmp_path):
    """A replay whose mod has gone, and whose one message holds an escape code."""
    (mod := tmp_path / "entities.toml").write_text('[player]\nglyph = "&"\nhealth = 77')
    run = start(tmp_path, [mod])
    run.game.say("a\x1b]0;title\x07b")
    assert all(run.act(Wait()) for _ in range(3))
    run.close()
    mod.unlink()
    return next((tmp_path / "replays").iterdir())


@pytest.mark.parametrize("name", ["replay-format-1.json", "replay-format-2.json", "save-format-2.zip"])
def test_a_stored_run_is_wound_both_ways(tmp_path, name):
    recording = (read_recording if name.endswith("json") else recording_in)(FIXTURES / name)
    ui = viewer(tmp_path, recording)
    film = ui.screen.film
    ui.press("down", "right", "right", "left")
    assert film.position == 26
    early = film.ground(area := ui.screen._projector._camera.world)
    ui.press("b")
    assert (film.position, film.fault) == (len(recording.actions), "")
    assert all(text in ui.text for text in ("ended", "Old Mine 2/", "Health", "@"))
    ui.press("y", "down", ".")
    assert "26/" in ui.text
    assert np.array_equal(film.ground(area), early)
    ui.press("+", "enter")
    assert "50/s" in ui.text


def test_a_whole_winning_run_is_small_and_looks_as_it_did(tmp_path):
    won = read_recording(FIXTURES / "format-1" / "replay-otter-won.json")
    run = Run.start(content().book_for(1, []), won.seed, won.sight, tmp_path, [])
    live, shown = Headless(tmp_path, lambda app: app.push(AdventureScreen(app, run))), {}
    for count, action in enumerate(won.actions, 1):
        assert run.act(action)
        if count % 450 == 50:
            live.screen.camera.__init__()
            live.screen.unread_from = run.game.turn
            live.screen.draw(console := Console(100, 32))
            shown[count] = console.rgb[:22, 23:]
    file = tmp_path / "replays" / run.finish().replay
    assert file.stat().st_size < 10**6
    screen = viewer(tmp_path, read_recording(file)).screen
    for count, then in reversed(shown.items()):
        screen.film.seek(count)
        screen._projector._camera.__init__()
        screen.draw(console := Console(100, 32))
        now = console.rgb[:22, 23:]
        assert (now["ch"] != then["ch"]).sum() <= 3  # the marks of foes that were last seen
        assert (np.abs(now["bg"].astype(int) - then["bg"]).max(axis=2) > 6).sum() <= 3


def test_a_run_that_began_in_format_1_is_watched_from_its_start(tmp_path):
    run = load(Path(shutil.copy(FIXTURES / "format-1" / "save-305-river0.zip", tmp_path)), tmp_path)
    run.act(Wait())
    run.close()
    film = viewer(tmp_path, recording_in(run.file)).screen.film
    assert film.frame.turn == 0
    film.seek(10**6)
    assert (film.position, film.frame.turn) == (len(run.recording.actions), run.game.turn)


def test_a_cast_needs_no_mod_and_holds_no_escape_code_of_the_user(tmp_path, modded):
    (tmp_path / "mods").mkdir()
    (tmp_path / "mods" / "tiles.toml").write_text("[broken")
    replay(tmp_path, modded, "--out", out := tmp_path / "run.cast")
    header, *events = map(json.loads, out.read_text().splitlines())
    screen = pyte.Screen(header["width"], header["height"])
    pyte.Stream(screen).feed("".join(text for _, _, text in events))
    assert all(text in "\n".join(screen.display) for text in ("&", "/81", "Turn 3", "0;title"))
    assert not screen.title


def test_a_gif_replaces_a_file_only_by_force(tmp_path, modded):
    (out := tmp_path / "run.gif").write_text("mine")
    with pytest.raises(FileExistsError):
        replay(tmp_path, modded, "--out", out)
    assert out.read_text() == "mine"
    replay(tmp_path, modded, "--out", out, "--force")
    with Image.open(out) as gif:
        assert gif.n_frames == 4


def test_verify_prints_the_turn_or_says_that_the_rules_differ(tmp_path, modded):
    with pytest.raises(ValueError, match=r"the rules differ.*entities\.toml.*can still be watched"):
        replay(tmp_path, modded, "--verify")
    run = Run.start(content().book, 1, SightRules(), tmp_path, [])
    run.act(Wait())
    run.close()
    assert "turn 1." in replay(tmp_path, run.file, "--verify").output
