"""The manual's code runs, and its links lead somewhere."""

import os
import re
import runpy
import shlex
import subprocess
import sys
from pathlib import Path
from types import ModuleType

import esper
import pytest
import tcod.event

from levelgen import generate
from riverdelve.content.load import load_content

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


@pytest.fixture(autouse=True)
def a_world_of_its_own():
    before = esper.current_world
    esper.switch_world("docs")
    yield
    esper.switch_world(before)
    esper.delete_world("docs")


def blocks(page, language):
    return re.findall(
        rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.DOTALL | re.MULTILINE
    )


@pytest.mark.parametrize(
    "page", [page for page in PAGES if blocks(page, "python")], ids=lambda page: page.name
)
def test_a_page_s_python_runs(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (script := tmp_path / "page.py").write_text("\n".join(blocks(page, "python")), encoding="utf-8")
    monkeypatch.setattr("sys.argv", [str(script)])
    assert runpy.run_path(str(script), run_name="__main__")


@pytest.mark.parametrize("example", sorted((ROOT / "examples").glob("*.py")), ids=lambda path: path.name)
def test_an_example_runs_and_shows_something(example, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sys.argv", [str(example)])
    runpy.run_path(str(example), run_name="__main__")
    assert capsys.readouterr().out.strip()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files(page):
    targets = re.findall(r"\]\((?!http)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_reference_is_what_the_code_says():
    reference = runpy.run_path(str(ROOT / "docs" / "make_reference.py"))
    assert reference["PAGE"].read_text(encoding="utf-8") == reference["page"]()


def test_the_api_reference_is_what_the_docstrings_say():
    api = runpy.run_path(str(ROOT / "docs" / "make_api.py"))
    assert [name for name, entry in api["entries"]() if not entry.text] == []
    assert api["PAGE"].read_text(encoding="utf-8") == api["page"](), "run python docs/make_api.py"


def test_the_tutorial_is_short_and_its_game_can_be_won_lost_and_saved(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    source = "\n".join(blocks(ROOT / "docs" / "tutorial.md", "python"))
    assert len(source.splitlines()) < 400
    game = ModuleType("crawl")
    monkeypatch.setitem(sys.modules, "crawl", game)  # pickle looks for its classes there
    exec(compile(source, "crawl.py", "exec"), vars(game))
    keys = tcod.event.KeySym

    run = game.Run(seed=1)
    assert "@" in str(game.draw(run)) and "Floor 1" in str(game.draw(run))
    for _ in range(30):
        game.press(run, keys.O)
    game.save(run)
    before = str(game.draw(run))
    game.Run(seed=2)
    run = game.load()
    assert str(game.draw(run)) == before
    for _ in range(3000):
        esper.component_for_entity(run.player, game.Fighter).health = game.FULL_HEALTH
        game.press(run, keys.O)
    assert (run.ending, run.depth) == ("You have won!", 3) and any(" dies" in line for line in run.log)

    run = game.Run(seed=1)
    esper.component_for_entity(run.player, game.Fighter).power = 0
    for _ in range(3000):
        game.press(run, keys.O)
    assert run.ending == "You have died." and run.ending in str(game.draw(run))


def test_the_modding_guide_works_word_for_word(tmp_path):
    """Each shell block is run, and each TOML block is added to the file that its first line names."""
    guide = (ROOT / "docs" / "modding.md").read_text(encoding="utf-8")
    for language, text in re.findall(r"^```(sh|toml)\n(.*?)^```", guide, re.DOTALL | re.MULTILINE):
        if language == "toml":
            file = tmp_path / text.split()[1]
            file.parent.mkdir(exist_ok=True)
            with file.open("a", encoding="utf-8") as opened:
                opened.write(f"\n{text}")
            continue
        for line in text.splitlines():
            argv = [sys.executable, "-m", "riverdelve", *shlex.split(line.replace("workshop", "map"))[1:]]
            argv += ["--seeds", "1"] * (" check " in line)
            environment = os.environ | {"XDG_DATA_HOME": str(tmp_path / "data")}
            subprocess.run(argv, cwd=tmp_path, env=environment, check=True, capture_output=True)
    catalog = load_content([tmp_path / "my_mod"]).catalog
    assert catalog.tiles.id_of("embers") in generate("garden", 1, catalog=catalog).level.ids
