import os
import signal
import sys

import pytest

from riverdelve.saves.archive import read_heading
from riverdelve.saves.choosing import list_saves
from tests.drivers.terminal import Terminal
from tests.game.programs import tour


@pytest.fixture
def riverdelve(tmp_path):
    def start(*words, **options):
        return Terminal(
            [sys.executable, "-m", "riverdelve", *words, "--terminal", "--data-dir", tmp_path], **options
        )

    return start


def test_the_tour_ends_in_a_clean_shell(riverdelve):
    with riverdelve(*tour.ARGUMENTS) as game:
        tour.take_tour(game.press, lambda: game.text, game.wait_until)
        game.resize(1, 1)
        game.settle()
        game.resize(100, 30)
        game.wait_for("FOV shadowcast")
        game.press("Q")
        assert game.wait_for_exit() == 0
        game.assert_restored()


@pytest.mark.parametrize("how", ["ctrl+c", "SIGTERM", "hang up"])
def test_the_adventure_is_saved_however_it_is_stopped(riverdelve, tmp_path, how):
    with riverdelve("play", "--seed", "1") as game:
        game.wait_for("Turn 0")
        game.press(".", ".", ".")
        game.wait_for("Turn 3")
        {
            "ctrl+c": lambda: game.press(how),
            "SIGTERM": lambda: game.signal(signal.SIGTERM),
            "hang up": game.hang_up,
        }[how]()
        assert game.process.wait(60) == 0 if how == "hang up" else game.wait_for_exit() == 0
    (save,) = list_saves(tmp_path)
    assert read_heading(save).summary.endswith("turn 3")


def test_the_title_leads_to_the_workshop_and_a_saved_mod_shows(riverdelve, tmp_path):
    with riverdelve("--seed", "1", env={"NO_COLOR": "1"}) as game:
        game.wait_for("New adventure")
        game.press("w")
        game.wait_for("Turn 0")
        (tmp_path / "mods").mkdir()
        (tmp_path / "mods" / "tiles.toml").write_text('[wall]\nglyph = "X"')
        game.wait_for("XXX")
        assert b"38;2" not in game.output


def test_with_nowhere_to_cache_a_command_compiles_and_says_so(tmp_path):
    nowhere = {
        "NUMBA_CACHE_LOCATOR_CLASSES": "UserProvidedCacheLocator",
        "NUMBA_CACHE_DIR": f"{os.devnull}/x",
    }
    command = [sys.executable, "-m", "riverdelve", "map", "walk", "--data-dir", tmp_path]
    with Terminal(command, env=nowhere | {"HOME": os.devnull}) as program:
        program.wait_for("compiling")
        assert program.wait_for_exit() == 0


def test_a_first_launch_says_that_it_compiles_and_then_plays(riverdelve, tmp_path):
    with riverdelve("workshop", "cisterns", env={"NUMBA_CACHE_DIR": tmp_path / "cache"}) as game:
        game.wait_for("Compiling")
        game.wait_for("Turn 0")
        game.press(".")
        game.wait_for("Turn 1")
        game.press("Q")
        assert game.wait_for_exit() == 0
