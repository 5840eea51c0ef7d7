"""The callback routines.

tests/data/fov.jsonl holds outputs recorded from Jeremy Mates's Game::RaycastFOV 2.02 (BSD licence).
"""

import json
import math
from collections import Counter
from pathlib import Path

import numpy as np
import pytest

from levelgen import fov
from tests.levelgen.fov.maps import INSIDE, letters, random_views

RECORDS = Path(__file__).parents[2] / "data" / "fov.jsonl"
CASES = [json.loads(line) for line in RECORDS.read_text().splitlines()]


def recorded(*names):
    return pytest.mark.parametrize(
        "case", [case for case in CASES if case["fn"] in names], ids=lambda case: case["fn"]
    )


def points_of(routine, *args, answer=None):
    points = []
    routine(lambda x, y: points.append([x, y]) or answer, *args)
    return points


class LitMap:
    """A map, with callbacks that block on its walls and outside it, and that record what is lit."""

    def __init__(self, clear):
        self.clear, self.seen = clear, np.zeros_like(clear)

    def holds(self, x, y):
        return 0 <= x < self.clear.shape[1] and 0 <= y < self.clear.shape[0]

    def is_blocked(self, x, y, *_):
        return not (self.holds(x, y) and self.clear[y, x])

    def light(self, x, y, *_):
        if self.holds(x, y):
            self.seen[y, x] = True
        return fov.ABORT if self.is_blocked(x, y) else None


def shadowcast(clear, x, y, radius, shape):
    canvas = LitMap(clear)
    fov.shadowcast(x, y, radius, canvas.is_blocked, canvas.light, INSIDE[shape])
    return canvas.seen


@recorded("line", "circle", "cached_circle", "swing_circle", "sub_circle")
def test_recorded_points(case):
    assert points_of(getattr(fov, case["fn"]), *case["args"]) == case["points"]


@recorded("raycast")
def test_recorded_raycasts(case):
    canvas = LitMap(letters(case["map"]) != "#")
    fov.raycast(getattr(fov, case["circle"]), canvas.light, *case["args"])
    assert np.array_equal(canvas.seen, letters(case["lit"]) == "*")


@recorded("shadowcast")
def test_recorded_shadowcasts(case):
    clear, lit = letters(case["map"]) != "#", letters(case["lit"]) == "*"
    assert np.array_equal(shadowcast(clear, *case["args"], case["shape"]), lit)
    assert np.array_equal(fov.visible(clear, *case["args"], algorithm="shadowcast", shape=case["shape"]), lit)


@pytest.mark.parametrize("shape", fov.SHAPES)
def test_both_forms_of_shadowcast_agree(shape):
    for clear, x, y, radius in random_views(f"forms {shape}", 300, largest=50):
        expected = shadowcast(clear, x, y, 10**9 if radius is None else radius, shape)
        assert np.array_equal(fov.visible(clear, x, y, radius, algorithm="shadowcast", shape=shape), expected)


def test_shadowcast_passes_true_offsets_and_the_radius():
    origins, radii = Counter(), set()

    def note(x, y, dx, dy):
        origins[x - dx, y - dy] += 1

    fov.shadowcast(10, -20, 2.5, note, note, lambda dx, dy, radius: radii.add(radius) or True)
    assert origins == {(10, -20): 1 + 2 * 8 * 5}
    assert radii == {2.5}


def test_shadowcast_goes_deeper_than_python_recurses():
    clear = np.ones((3, 5000), bool)
    clear[::2] = False
    assert shadowcast(clear, 0, 1, 5000, "square")[1].all()


def test_abort_stops_only_lines_and_bypair():
    assert points_of(fov.bypair, 1, 2, 3, 4) == [[1, 2], [3, 4]]
    assert points_of(fov.bypair, 1, 2, 3, 4, answer=fov.ABORT) == [[1, 2]]
    assert points_of(fov.line, 0, 0, 10**12, 5, answer=fov.ABORT) == [[0, 0]]
    assert points_of(fov.bypairall, 1, 2, 3, 4, answer=fov.ABORT) == [[1, 2], [3, 4]]
    for routine, *args in [(fov.circle, 3), (fov.cached_circle, 3), (fov.swing_circle, 3, 0.1)]:
        assert points_of(routine, 0, 0, *args, answer=fov.ABORT) == points_of(routine, 0, 0, *args)


@pytest.mark.parametrize("points", [[(2, 0), (0, -3)], [2, 0, 0, -3], np.array([[2, 0], [0, -3]])])
def test_the_circle_table_can_be_changed(monkeypatch, points):
    assert points_of(fov.cached_circle, 10, 10, 40) == []
    monkeypatch.setitem(fov.circle_points, 40, points)
    assert points_of(fov.cached_circle, 10, 10, 40) == [[12, 10], [10, 7]]


@pytest.mark.parametrize(
    ("routine", "args", "name"),
    [
        (fov.bypair, (print, 1, 2, 3), "values"),
        (fov.line, (None, 0, 0, 1, 1), "callback"),
        (fov.line, (print, 0, 0, 1.5, 1), "x1"),
        (fov.circle, (print, 0, 0, -1), "radius"),
        (fov.swing_circle, (print, 0, 0, 3, 0), "swing"),
        (fov.swing_circle, (print, 0, 0, 3, -0.1), "swing"),
        (fov.swing_circle, (print, 0, 0, 3, 1e-300), "swing"),
        (fov.sub_circle, (print, 0, 0, 3, 1, 1e17, 1e17 + 64), "swing"),
        (fov.sub_circle, (print, 0, 0, 3, 1, 0, math.inf), "max_angle"),
        (fov.raycast, ("circle", print, 0, 0, 3), "circle_fn"),
        (fov.shadowcast, (0, 0, -1, print, print, print), "radius"),
        (fov.shadowcast, (0, 0, 1, print, None, print), "lit"),
    ],
)
def test_mistakes_are_named_before_any_callback(routine, args, name, capsys):
    with pytest.raises((TypeError, ValueError), match=name):
        routine(*args)
    assert capsys.readouterr().out == ""
