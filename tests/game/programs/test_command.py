import json
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

from tests.drivers.programs import linux_only

FIXTURES = Path(__file__).parents[2] / "data"


def test_map_prints_the_level_and_tells_a_fresh_seed(riverdelve):
    code, level, note = riverdelve("map", "buds", "--size", "40x20")
    assert (code, [len(line) for line in level.splitlines()], level.count("@")) == (0, [40] * 20, 1)
    assert riverdelve("map", "buds", "--size", "40x20", "--seed", note.split()[1]) == (0, level, "")


def test_map_writes_a_file_for_each_seed_or_one_sheet(riverdelve, tmp_path):
    assert riverdelve("map", "walk", "--seeds", "-1-1", "--out", "out/{seed}.json")[0] == 0
    assert sorted(json.loads(path.read_text())["seed"] for path in (tmp_path / "out").iterdir()) == [-1, 0, 1]
    assert riverdelve("map", "walk", "--seeds", "1-4", "--out", "sheet.png")[0] == 0
    assert Image.open(tmp_path / "sheet.png").width > 500


def test_map_draws_worlds_at_a_pixel_a_cell(riverdelve, tmp_path):
    assert riverdelve("map", "miniworld", "--palette", "lava", "--size", "90x70", "--out", "a.png")[0] == 0
    assert (
        riverdelve("map", "rivers", "--size", "90x70", "--at", "-5,1000000", "--lod", "2", "--out", "b.png")[
            0
        ]
        == 0
    )
    assert {Image.open(tmp_path / name).size for name in ("a.png", "b.png")} == {(90, 70)}


def test_a_lone_file_of_any_name_is_a_tile_mod(riverdelve, tmp_path):
    (tmp_path / "mine.toml").write_text('[wall]\nglyph = "X"')
    assert riverdelve("map", "caves", "--mod", "mine.toml")[1].startswith("X" * 80)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("map cavs", "did you mean 'caves'"),
        ("map caves --size big", "WxH"),
        ("map caves --size 9000x10", "8192"),
        ("map caves --size 2x2", "2x2"),
        ("map caves --out level.doc", ".png"),
        ("map caves --seeds 1-3 --out level.txt", "{seed}"),
        ("map caves --seeds 3-1", "rising"),
        ("map caves --mod nowhere", "nowhere: there is no such file"),
        ("map caves --set 1.opennes=0.5", "1.openness"),
        ("map caves --set entity=rta", "'rat'"),
        ("map caves --at 1,1", "endless"),
        ("map miniworld --palette lvaa", "'lava'"),
        ("map caves --theme asci", "'ascii'"),
        ("workshop --fov shadow", "'shadowcast'"),
        ("workshop cavs", "'caves'"),
        pytest.param("workshop", "nowhere to show the game", marks=linux_only),
        ("play --terminal --window", "not both"),
        ("play --seed \udcff", "not text"),
        ("--seed 1 play", "after the command"),
        ("replay nothing.json --verify", "nothing.json"),
        ("map \x1b[2J", "\\x1b"),
    ],
)
def test_a_mistake_gets_a_plain_message(riverdelve, words, cause):
    code, out, errors = riverdelve(*words.split())
    assert (code, out) == (1, "")
    assert cause in errors
    assert "\x1b" not in errors


def test_check_passes_a_new_mod_and_fails_a_broken_one(riverdelve, tmp_path):
    assert riverdelve("check")[0] == 0
    assert riverdelve("mod", "new", "my mod")[0] == 0
    assert riverdelve("check", "--mod", "my mod", "--seeds", "1")[0] == 0
    (tmp_path / "my mod" / "tiles.toml").write_text("[clover]\nwalkabel = true\nfg = [300, 0, 0]")
    code, _, errors = riverdelve("check", "--mod", "my mod")
    assert (code, errors.splitlines()[-1]) == (1, "2 faults.")


@pytest.mark.parametrize("name", ["replay-format-1.json", "save-format-1.zip"])
def test_a_run_is_verified_with_no_display(riverdelve, name):
    code, out, _ = riverdelve("replay", FIXTURES / name, "--verify")
    assert (code, out[:9]) == (0, "Verified:")


@pytest.mark.parametrize(
    ("code", "absent"),
    [
        ("import levelgen", ["numba", "numpy"]),
        (
            "import levelgen as l; [getattr(l, name) for name in l.__all__]",
            ["numba", "tcod", "esper", "riverdelve"],
        ),
        (
            "from riverdelve.cli import app; app(['--help'], standalone_mode=False)",
            ["numba", "numpy", "tcod"],
        ),
        (
            "from riverdelve.cli import app; app(['check', '--data-dir', 'none'], standalone_mode=False)",
            ["numba", "tcod"],
        ),
        ("import riverdelve.cli.screens", ["numba", "termios", "fcntl", "resource"]),
    ],
)
def test_what_is_not_imported(code, absent):
    probe = f"import sys; sys.modules.update(dict.fromkeys({absent}))\n{code}"
    ended = subprocess.run([sys.executable, "-c", probe], capture_output=True, text=True, check=False)
    assert (ended.returncode, ended.stderr) == (0, "")
