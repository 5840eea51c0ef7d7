import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

from levelgen.jit import hurry
from riverdelve import loop
from riverdelve.rules.modes.workshop import Plan
from riverdelve.ui.flight import FlightScreen
from riverdelve.ui.workshop.screen import WorkshopScreen
from riverdelve.warmup import WarmUp, warm_marker
from tests.drivers.headless import Headless

PLAY = """
import sys
from levelgen import jit_cache
from riverdelve.rehearsal import rehearse
from riverdelve.rules.modes.workshop import Plan
from riverdelve.ui.play.adventure import new_adventure
from riverdelve.ui.settings.choices import switch_look
from riverdelve.ui.workshop.screen import WorkshopScreen
from tests.drivers.headless import Headless
from tests.drivers.memory_window import MemoryWindow

rehearse("rest")
load = jit_cache._DiskCache.load_overload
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


def test_the_view_waits_in_a_dialog_until_its_part_is_done(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.setattr(subprocess, "Popen", lambda *_, **__: process)
    monkeypatch.setattr(loop, "warm_up", cold := WarmUp())
    process = SimpleNamespace(poll=lambda: None)
    ui = Headless(tmp_path, lambda app: app.push(WorkshopScreen(app, Plan("rivers", 2))))
    cold.start("rest")
    for way_out, then in ((lambda: ui.press("escape"), WorkshopScreen), (ui.loop.step, FlightScreen)):
        ui.screen.fly_from(ui.game.player.cell)
        ui.loop.step()
        assert "The view is being compiled" in ui.text and hurry.is_set()
        if then is FlightScreen:
            process.poll = lambda: 0
        way_out()
        assert type(ui.screen) is then
    assert not hurry.is_set()


def test_nothing_is_left_to_a_process_that_cannot_start(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.setattr(sys, "executable", str(tmp_path / "no python"))
    (cold := WarmUp()).start("first")
    assert cold.has_done("rest")
