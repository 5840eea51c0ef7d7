import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from types import SimpleNamespace

import pytest

from levelgen.jit import Missing, compile_listeners, hurry, pace
from riverdelve import loop
from riverdelve.events import Key, Quit
from riverdelve.rules.modes.workshop import Plan
from riverdelve.ui.flight import FlightScreen
from riverdelve.ui.workshop.screen import WorkshopScreen
from riverdelve.warmup import WarmUp, warm_marker
from tests.drivers.headless import Headless
from tests.drivers.memory_window import MemoryWindow
from tests.game.ui.test_speech import Ear, Talk

DIG = Missing("dig", lambda: False)
PLAY = """
import sys
from pathlib import Path
from levelgen import jit_cache
from riverdelve.rehearsal import rehearse
from riverdelve.rules.modes.workshop import Plan
from riverdelve.ui.play.adventure import new_adventure
from riverdelve.ui.settings.choices import switch_look
from riverdelve.ui.workshop.screen import WorkshopScreen
from tests.drivers.headless import Headless
from tests.drivers.memory_window import MemoryWindow

load, rehearsed = jit_cache._DiskCache.load_overload, set()
note = lambda cache: rehearsed.update(jit_cache._dependencies(cache._py_func, {}))
jit_cache._DiskCache.load_overload = lambda cache, *more: note(cache) or load(cache, *more)
rehearse("rest")
Path(sys.argv[1], "rehearsed").write_text("\\n".join(rehearsed))
jit_cache._DiskCache.load_overload = lambda cache, *more: print(cache._py_func, more[0]) or load(cache, *more)
plans = [Plan(name, 2) for name in ("buds", "rivers", "island")]
starts = [lambda app, plan=plan: app.push(WorkshopScreen(app, plan)) for plan in plans]
for start in (*starts, lambda app: new_adventure(app, 2)):
    ui = Headless(sys.argv[1], start, display=MemoryWindow)
    for key in [*".hjklo", "tab", *(key for screen in "xmAGD" for key in (screen, "escape")), *"OOOOOOOOOV"]:
        ui.press(key)
    switch_look(ui.app)
    ui.press(".")
"""


def test_play_calls_no_kernel_that_was_not_rehearsed(tmp_path):
    root = Path(__file__).parents[2]
    done = subprocess.run([sys.executable, "-c", PLAY, tmp_path], cwd=root, capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("", "")
    kernels = {
        f"{'.'.join(path.relative_to(root).with_suffix('').parts).removeprefix('game.')}:{name}"
        for path in (*root.glob("levelgen/**/*.py"), *root.glob("game/**/*.py"))
        for name in re.findall(r"^@\w*kernel\ndef (\w+)", path.read_text("utf-8"), re.MULTILINE)
    }
    unrehearsed = kernels - set((tmp_path / "rehearsed").read_text().split())
    assert {name for name in unrehearsed if not re.search("meshes|scan_each", name)} == set() != unrehearsed


def test_each_part_starts_once_and_none_after_the_job_is_done(tmp_path, monkeypatch):
    started = []
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.setattr(subprocess, "Popen", lambda command, **_: started.append(command[-1]))
    cold = WarmUp()
    cold.start("first")
    cold.start("first", "rest")
    warm_marker().touch()
    WarmUp().start("first", "rest")
    assert started == ["first", "rest"]
    assert warm_marker().parent == tmp_path / "cache"


@pytest.fixture
def first_launch(tmp_path, monkeypatch):
    """Opens the workshop while the background processes are at work. `finish` ends them."""
    process, started, cold = SimpleNamespace(poll=lambda: None), [], WarmUp()
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.setattr(subprocess, "Popen", lambda command, **_: started.append(command[-1]) or process)
    monkeypatch.setattr(loop, "warm_up", cold)

    def finish():
        process.poll = lambda: 0
        hurry.clear()

    def opened(recipe, **options):
        ui = Headless(tmp_path, lambda app: app.push(WorkshopScreen(app, Plan(recipe, 2))), **options)
        cold.start("rest")
        hurry.set()
        ui.finish, ui.started = finish, started
        return ui

    yield opened
    finish()


def test_the_view_waits_in_a_dialog_that_can_be_left(first_launch):
    ui = first_launch("rivers")
    ui.press("W")
    assert "The view is being compiled" in ui.text and ui.started == ["rest", "view"]
    ui.press("escape")
    assert type(ui.screen) is WorkshopScreen
    ui.press("W")
    ui.finish()
    ui.loop.step()
    assert type(ui.screen) is FlightScreen


def test_a_recipe_waits_only_if_it_needs_the_compiler(first_launch, monkeypatch):
    ui, generate = first_launch("buds"), Plan.generate
    ui.press("]")
    assert ui.screen.plan.recipe_name == "caves"
    with monkeypatch.context() as patch:
        patch.setattr(Plan, "generate", lambda *given: compile_listeners[0](DIG) or generate(*given))
        ui.press("]")
    assert "The chasm recipe is being compiled" in ui.text and ui.started == ["rest", "recipe chasm"]
    ui.finish()
    ui.loop.step()
    assert ui.screen.plan.recipe_name == "chasm" and not compile_listeners


def test_play_goes_on_in_glyphs_until_the_sprites_are_compiled(first_launch):
    ui = first_launch("buds", display=MemoryWindow)
    ui.press("f3", ".")
    assert "The sprites are being compiled" in ui.text and not ui.display.inset and ui.game.turn == 1
    ui.finish()
    ui.loop.draw()
    assert "compiled" not in ui.text and ui.display.inset.atlas


def test_a_notice_from_an_unhurried_job_is_still_drawn_without_the_compiler(first_launch):
    ui, hurried = first_launch("buds"), []
    ui.display.present = lambda console: hurried.append(hurry.is_set())
    with pace(hurried=False):
        ui.app.announce("Exporting…")
        assert hurried == [True] and not hurry.is_set()


def test_a_notice_goes_away_without_a_key(tmp_path):
    ui = Headless(tmp_path, lambda app: app.push(WorkshopScreen(app, Plan("buds", 2))))
    ui.app.announce("Compiling")
    assert "Compiling" in ui.text
    ui.loop.step()
    assert "Compiling" not in ui.text


@pytest.mark.parametrize("by_line", [False, True])
def test_the_text_display_puts_the_view_off_unless_its_keys_come_by_the_line(
    first_launch, tmp_path, monkeypatch, by_line
):
    finish = first_launch("buds").finish
    monkeypatch.setattr(Ear, "by_line", by_line)
    talk = Talk(tmp_path, lambda app: WorkshopScreen(app, Plan("rivers", 2)))
    talk.loop.respond([Key("W")])
    assert any("The view is being compiled" in line for line in talk.ear.heard) != by_line
    finish()
    talk.loop.step()
    assert type(talk.app.screens[-1]) is FlightScreen and "Flight." in talk.ear.heard
    talk.app.screens[-1].dismiss()


def test_with_nowhere_to_keep_kernels_the_processes_share_a_temporary_folder(tmp_path, monkeypatch):
    (tmp_path / "a file").touch()
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "a file"))
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    monkeypatch.setattr(os, "access", lambda path, mode: Path(path).is_relative_to(tmp_path))
    assert warm_marker().parent == Path(os.environ["NUMBA_CACHE_DIR"]) == next(tmp_path.glob("riverdelve-*"))
    assert warm_marker() == warm_marker()


def test_a_cache_that_was_marked_full_is_filled_again_once_a_kernel_proves_missing(tmp_path, monkeypatch):
    started, warm = [], WarmUp()
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "cache"))
    process = SimpleNamespace(poll=lambda: None, kill=lambda: None, wait=lambda: None)
    monkeypatch.setattr(subprocess, "Popen", lambda command, **_: started.append(command[-1]) or process)
    monkeypatch.setattr(loop, "warm_up", warm)
    warm_marker().touch()
    warm.start("first")
    ui = Headless(tmp_path, lambda app: app.push(WorkshopScreen(app, Plan("buds", 2))))
    ui.display.queue = [Quit()]
    assert not started
    ui.loop.run(lambda app: compile_listeners[-1](DIG) or started.append(hurry.is_set()))
    assert started == ["first", True, "rest"]


def test_nothing_is_left_to_a_process_that_cannot_start(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.setattr(sys, "executable", str(tmp_path / "no python"))
    (cold := WarmUp()).start("first")
    assert cold.has_done("rest")
