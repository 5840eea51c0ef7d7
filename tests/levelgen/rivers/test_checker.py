import numpy as np
import pytest

from levelgen.rivers.checker import RiverFault, check_rivers
from levelgen.rivers.landscape import Landscape, Window


@pytest.mark.parametrize("seed", range(100))
def test_no_fault_after_any_half_step(seed):
    landscape, far = Landscape(seed), (0, 10**12, -(10**12), 123_456)[seed % 4]
    for level in range(17):
        lod = (level + 1) // 2
        assert check_rivers(landscape.patch((far >> lod) - 24, (-far >> lod) - 20, 48, 40, level)) == []


def plant(kind, squares, at, below):
    field, where, value = {
        "no exit": ("exit", at, 7),
        "exits clash": ("exit", below, squares["exit"][at] ^ 2),
        "not downhill": ("altitude", at, squares["altitude"][below]),
        "flow drops": ("flow", at, squares["flow"][below] + 1),
        "no flow": ("flow", at, 0),
        "ends on land": ("exit", at, 4),
    }[kind]
    squares[field][where] = value


@pytest.mark.parametrize("level", [0, 1, 6, 7])
@pytest.mark.parametrize("side", range(4))
@pytest.mark.parametrize(
    "kind", ["no exit", "exits clash", "not downhill", "flow drops", "no flow", "ends on land"]
)
def test_a_planted_fault_is_found_where_it_is(kind, side, level):
    patch = Landscape(1, land=1).patch(0, 0, 30, 30, level)
    squares, (x, y) = patch.values.ravel(), (axis.ravel() for axis in patch.grid.centres())
    inner = (abs(x - 15) < 12) & (abs(y - 15) < 12)
    at = np.flatnonzero(inner & (squares["altitude"] > 0) & (squares["exit"] == side))[0]
    plant(kind, squares, at, at + patch.grid.strides[side])
    assert RiverFault(kind, x[at], y[at]) in check_rivers(patch)


def test_water_that_leaves_by_the_rim_does_not_come_back_on_the_next_row():
    uphill = np.array([[1.0], [2.0]])
    assert check_rivers(Window(uphill, np.ones((2, 1)), np.array([[0], [0]]))) == []
    assert check_rivers(Window(uphill, np.ones((2, 1)), np.array([[1], [0]]))) == [("not downhill", 0.5, 0.5)]


def test_an_altitude_that_is_no_number_is_a_fault():
    assert check_rivers(Window(np.array([[np.nan]]), np.ones((1, 1)), np.array([[0]])))


def test_other_things_are_refused():
    with pytest.raises(TypeError, match="land"):
        check_rivers([1, 2, 3])
    with pytest.raises(ValueError, match="shape"):
        check_rivers(Window(np.ones((2, 2)), np.ones((2, 3)), np.ones((2, 2), int)))


def test_exits_that_are_not_whole_numbers_are_refused():
    window = Landscape(1).window(0, 0, 8, 8)
    with pytest.raises(TypeError, match="whole numbers as its exit"):
        check_rivers(window._replace(exit=window.exit + 0.5))
