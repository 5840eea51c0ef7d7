"""Nothing that the game writes destroys a file, or keeps the game from starting."""

import json
import os
import stat

import pytest

from levelgen import DataError
from riverdelve.content.folders import DataFolder
from riverdelve.content.starter import write_starter
from riverdelve.rules.modes.workshop import Plan
from riverdelve.ui.workshop.screen import WorkshopScreen
from tests.drivers.headless import Headless
from tests.drivers.programs import posix_only


def files_in(folder):
    return {path.name: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    ("words", "file"),
    [
        ("map walk --out notes.txt", "notes.txt"),
        ("map walk --out level.tmx", "level.tileset.png"),
        ("map walk --seeds 1-3 --out {seed}.json", "3.json"),
        ("map walk --seeds 1-2 --out sheet.png", "sheet.png"),
        ("mod schemas .", "schemas/vaults.schema.json"),
    ],
)
def test_only_force_replaces_a_file(riverdelve, tmp_path, words, file):
    mine = tmp_path / file
    mine.parent.mkdir(exist_ok=True)
    mine.write_text("mine")
    code, _, errors = riverdelve(*words.split())
    assert (code, files_in(tmp_path)) == (1, {mine.name: b"mine"})
    assert f"{mine.name} already exists; add --force" in errors
    assert riverdelve(*words.split(), "--force")[0] == 0
    assert mine.read_bytes() != b"mine"


@posix_only
def test_a_rewritten_file_keeps_its_link_and_its_mode(riverdelve, tmp_path):
    (real := tmp_path / "real").write_text("mine")
    real.chmod(0o600)
    (tmp_path / "link.txt").symlink_to("real")
    assert riverdelve("map", "walk", "--out", "link.txt", "--force")[0] == 0
    assert (tmp_path / "link.txt").is_symlink()
    assert ("@" in real.read_text(), stat.S_IMODE(real.stat().st_mode)) == (True, 0o600)
    os.mkfifo(tmp_path / "pipe.txt")
    assert "Not a regular file" in riverdelve("map", "walk", "--out", "pipe.txt", "--force")[2]


@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_a_setting_changes_and_the_rest_of_its_file_does_not(tmp_path, end):
    file, text = tmp_path / "settings.toml", f'# mine{end}{end}theme   = "ascii" # for ssh{end}'
    file.write_bytes(text.encode())
    DataFolder(tmp_path).change_settings(theme="contrast")
    assert file.read_bytes().decode() == text.replace("ascii", "contrast")


@pytest.mark.parametrize(("text", "changes"), [("theme = ", {"theme": "ascii"}), ("", {"theem": "ascii"})])
def test_settings_that_could_not_be_read_are_never_written(tmp_path, text, changes):
    (tmp_path / "settings.toml").write_text(text)
    with pytest.raises(DataError):
        DataFolder(tmp_path).change_settings(**changes)
    assert files_in(tmp_path) == {"settings.toml": text.encode()}


def test_a_design_that_needs_a_mod_waits_for_it(riverdelve, tmp_path):
    write_starter(mod := tmp_path / "my_mod")
    for recipe in ("garden", "walk"):
        ui = Headless(
            tmp_path / "data" / "riverdelve",
            lambda app, recipe=recipe: app.push(WorkshopScreen(app, Plan(recipe, 1))),
            mods=[mod],
        )
        ui.press("D", "S", "enter")
    code, _, errors = riverdelve("map", "my_walk")
    assert code == 0
    assert all(word in errors for word in ("left out", "my_garden.toml", "clover"))
    assert riverdelve("check", "--seeds", "0")[0] == 0
    assert "--mod" in riverdelve("workshop", "my_garden")[2]
    assert riverdelve("map", "my_garden", "--mod", mod, "--seed", 1)[::2] == (0, "")


def test_no_command_leaves_something_among_the_mods_that_stops_the_game(riverdelve):
    assert riverdelve("mod", "schemas", "data/riverdelve/mods/new")[0] == 0
    assert riverdelve("map", "walk", "--out", "data/riverdelve/mods/level.json")[0] == 1
    assert riverdelve("recipes")[0] == 0


@pytest.mark.parametrize("seed", ["..", "a/b", "nul", 'a:*?"', "種" * 200, "a\xa0b"], ids=range(6))
def test_any_seed_makes_one_file_that_tells_it(riverdelve, tmp_path, seed):
    assert riverdelve("map", "walk", "--seed", seed, "--out", "out/{seed}.json")[0] == 0
    (file,) = (tmp_path / "out").iterdir()
    assert json.loads(file.read_bytes())["seed"] == seed.replace("\xa0", " ")
