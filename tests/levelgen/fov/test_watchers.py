"""A batch of watchers must agree with `visible`, called for each in turn."""

import numpy as np
import pytest

from levelgen import fov
from levelgen.seeds import Rng
from tests.levelgen.fov.maps import letters, random_views, where

every_algorithm = pytest.mark.parametrize("algorithm", fov.ALGORITHMS)
either_rule = pytest.mark.parametrize("gaps", [True, False])


def crowds(label, count, size):
    """Each is (transparent, sources, the options for each source, shape). Some stand in walls."""
    rng = Rng(label, "crowds")
    for clear, *_ in random_views(label, count):
        height, width = clear.shape
        sources = [(rng.below(width), rng.below(height)) for _ in range(size)]
        choices = {
            "radius": lambda: rng.choice([rng.below(20), rng.random() * 30, np.inf]),
            "facing": lambda: rng.choice(
                [(rng.between(-2, 2), rng.between(-2, 2)), (rng.random() - 0.5, 0.2)]
            ),
            "arc": lambda: rng.choice([0, 45, 90, 90, 180, 270, 360, rng.random() * 360]),
        }
        options = {name: [choose() for _ in sources] for name, choose in choices.items()}
        yield clear, sources, options, rng.choice(fov.SHAPES)


def one_by_one(clear, sources, options, **shared):
    each = zip(sources, *options.values(), strict=True)
    return np.array([fov.visible(clear, *at, r, facing=way, arc=arc, **shared) for at, r, way, arc in each])


@every_algorithm
@either_rule
@pytest.mark.parametrize("size", [1, 4])
def test_the_union_of_cones(algorithm, gaps, size):
    for clear, sources, options, shape in crowds("union", 1500 if algorithm == "symmetric" else 50, size):
        shared = {"algorithm": algorithm, "shape": shape, "gaps": gaps}
        expected = one_by_one(clear, sources, options, **shared).any(axis=0)
        assert np.array_equal(fov.visible_from_any(clear, sources, **options, **shared), expected)


@every_algorithm
@either_rule
def test_who_sees(algorithm, gaps):
    for clear, sources, options, shape in crowds("who", 250 if algorithm == "symmetric" else 30, 25):
        shared = {"algorithm": algorithm, "shape": shape, "gaps": gaps}
        views = one_by_one(clear, sources, options, **shared)
        for x, y in sources[:6]:
            assert np.array_equal(fov.who_sees(clear, sources, (x, y), **options, **shared), views[:, y, x])


def test_only_the_guard_who_faces_the_thief_in_range_and_in_the_open_sees():
    picture = [
        "a...@..b.....c",
        "....#.........",
        "....d.........",
    ]
    guards = [where(picture, name) for name in "abcd"]
    facing = [(1, 0), (1, 0), (-1, 0), (0, -1)]
    sees = fov.who_sees(letters(picture) != "#", guards, where(picture, "@"), 8, facing=facing)
    assert (sees.dtype, sees.tolist()) == (bool, [True, False, False, False])


def test_one_value_serves_for_all():
    clear, sources = Rng("shared").floats(20, 30) > 0.1, [(3, 4), (20, 11)]
    each = fov.visible_from_any(clear, sources, [7, 7], facing=[(1, 1), (1, 1)], arc=[60, 60])
    assert np.array_equal(fov.visible_from_any(clear, sources, 7, facing=(1, 1), arc=60), each)


def test_facing_nowhere_sees_all_round():
    clear = Rng("round").floats(20, 30) > 0.1
    assert np.array_equal(fov.visible(clear, 9, 9, facing=(0, 0), arc=10), fov.visible(clear, 9, 9))


@every_algorithm
def test_nobody_sees_nothing(algorithm):
    clear = np.ones((2, 3), bool)
    assert fov.who_sees(clear, [], (1, 1), [], facing=[], arc=[], algorithm=algorithm).shape == (0,)
    assert not fov.visible_from_any(clear, [], [], facing=[], algorithm=algorithm).any()


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("radius", [1, 2, 3]),
        ("radius", [1, -1]),
        ("radius", [1, np.nan]),
        ("radius", -1),
        ("facing", [(1, 0)]),
        ("facing", (np.inf, 0)),
        ("facing", "north"),
        ("arc", 361),
        ("arc", [90, -1]),
        ("shape", "round"),
        ("algorithm", "best"),
        ("sources", [(0, 0), (5, 0)]),
    ],
)
def test_mistakes_are_named(name, value):
    options = {"sources": [(0, 0), (1, 1)], "facing": (1, 0), name: value}
    with pytest.raises((TypeError, ValueError), match=name):
        fov.visible_from_any(np.ones((5, 5)), **options)
    with pytest.raises((TypeError, ValueError), match=name):
        fov.who_sees(np.ones((5, 5)), target=(2, 2), **options)


@pytest.mark.parametrize("target", [(5, 0), (0, -1), (1.5, 1), (1, 1, 1), 3, None])
def test_a_bad_target_is_named(target):
    with pytest.raises((TypeError, ValueError), match="target"):
        fov.who_sees(np.ones((5, 5)), [(0, 0)], target)
