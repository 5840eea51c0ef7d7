"""On a first launch, portable kernels run as plain Python. A run must come out just as it would compiled."""

import json
import subprocess
import sys
from functools import partial
from pathlib import Path

import numpy as np
import pytest
from msgspec.structs import replace
from tcod.console import Console

from benchmarks.play import keep_crowd, workshop
from levelgen import Rng, distances, exits, find_path, fov, generate, jit, jit_cache, sound_map
from levelgen.geometry import Rect
from levelgen.layout.squeezing import squeeze
from levelgen.layout.sweeping import sweep
from riverdelve.consoles import words_of
from riverdelve.display.terminal.encoder import FrameEncoder
from riverdelve.display.terminal.glyphs import GlyphTable
from riverdelve.display.terminal.palettes import TrueColour
from riverdelve.rules.modes.workshop import Plan
from riverdelve.ui.play.board import Board
from riverdelve.ui.play.flicker import flickering
from tests.levelgen.test_seed_catalogue import digest


def levels(seed):
    for name in ("buds", "maze", "walk", "warren", "caves", "undertown"):
        yield name, digest(generate(name, seed, size=(70, 30)))
    pairs = np.array([(0, 1), (1, 2), (2, 3), (3, 0), (0, 4), (2, 4), (3, 5)])
    drawing = sweep([(0, 0), (9, 1), (10, 9), (1, 10), (5, 4), (3, 14)], [(5, 3), (3, 6)] * 3, pairs)
    squeeze(drawing)
    yield drawing.boxes, drawing.lines


def senses(seed):
    rng = Rng(seed)
    clear, costs = rng.floats(14, 19) < 0.75, (rng.floats(14, 19) * 9).astype(np.uint8)
    places = [(rng.below(19), rng.below(14)) for _ in range(5)]
    cones = {"facing": [(rng.below(3) - 1, 1) for _ in places], "arc": 100}
    for gaps in (True, False):
        for algorithm in fov.ALGORITHMS:
            yield fov.visible(clear, *places[0], 9, algorithm=algorithm, gaps=gaps, facing=(1, 0), arc=250)
        yield fov.illuminate(clear, places, (1, 0.7, 0.3), 6.5, viewer=places[1], gaps=gaps)
        yield fov.who_sees(clear, places, (9, 7), 9.5, gaps=gaps, **cones)
        yield fov.visible_from_any(clear, places, 7.5, gaps=gaps, **cones)
    yield sound_map(costs, [(*place, 25) for place in places])
    yield exits(clear, (costs // 3).astype(np.int16))
    for prices in (clear, costs, costs * 1.3):
        yield distances(exits(clear), places[:2], prices)
        yield from (np.array(find_path(prices, places[0], goal, diagonal=1.01) or ()) for goal in places)


def turns(seed):
    ui, rng = workshop(Plan("caves", seed, (44, 24)), size=(60, 20)), Rng(seed)
    for key in "..hjkl" * 2:
        keep_crowd(ui, rng, 4)
        ui.game.stage.entities.actors_in(ui.game.view.area)[-1].mind.state = "searching"
        ui.press(key)
        yield repr([(actor, actor.health, actor.mind) for actor in ui.game.view.actors])
    yield repr(ui.game.log)


def frames(seed):
    for display in ("terminal", "sprites"):
        ui = workshop(Plan("caves", seed, (44, 24)), display, (60, 20))
        ui.screen.draw = partial(Board.draw, ui.screen)  # less the command, which depends on the folder
        keep_crowd(ui, Rng(seed), 4)
        ui.app.animated, ui.app.settings = False, replace(ui.app.settings, flicker="never")
        ui.press(".")
        yield ui.display.rgb[::7, ::7] if display == "sprites" else words_of(ui.loop._console).view(np.uint8)
    flame = np.full((3, 3, 3), (0.9, 0.5, 0.2))
    yield flickering(flame, Rect(5, 5, 3, 3), 7) * 255
    console = Console(9, 4)
    words_of(console)[:] = Rng(seed).floats(36, 3).reshape(4, 9, 3) * (0x2FF, 2**24, 2**24)
    yield list(FrameEncoder(9, 4, TrueColour(), GlyphTable("utf-8")).encode(console))


def outcome(work, seeds):
    found = [each for seed in seeds for each in globals()[work](seed)]
    return json.dumps(found, default=np.ndarray.tolist)


def plain_and_compiled(work, seeds):
    compiled, command = outcome(work, seeds), [sys.executable, "-m", __spec__.name, work, seeds]
    return map(json.loads, (subprocess.check_output(command, cwd=Path(__file__).parents[2]), compiled))


@pytest.mark.parametrize(("work", "seeds"), [("levels", "a"), ("senses", "abcdef"), ("turns", "a")])
def test_plain_python_gives_what_machine_code_does(work, seeds):
    plain, compiled = plain_and_compiled(work, seeds)
    assert plain == compiled


def test_frames_differ_only_by_rounding():
    for plain, compiled in zip(*plain_and_compiled("frames", "a"), strict=True):
        assert np.abs(np.subtract(plain, compiled)).max() <= 2 < np.ptp(plain)


if __name__ == "__main__":
    jit_cache._DiskCache.holds = lambda *_: False
    jit.hurry.set()
    print(outcome(*sys.argv[1:]))
    assert "levelgen.jit_plain" in sys.modules and jit.hurry.is_set()
