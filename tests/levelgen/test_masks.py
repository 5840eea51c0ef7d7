import numpy as np
import pytest

from levelgen.geometry import Rect
from levelgen.masks import clouds, fill


@pytest.mark.parametrize("scale", [1, 3, 18])
def test_clouds_have_no_seams_between_their_bands(scale):
    assert np.array_equal(clouds(5, (300, 900), scale)[:, :40], clouds(5, (300, 40), scale))


def test_fill_changes_just_the_cells_of_its_mask():
    grid = np.array([[0, 65534, 7], [300, 9, 7]], np.uint16)
    fill(grid[:, 1:], np.array([[True, False], [False, True]]), 260)
    assert grid.tolist() == [[0, 260, 7], [300, 9, 260]]


def test_a_rect_grows_to_include_another():
    assert Rect(-2, 3, 2, 2).including(Rect(4, 1, 1, 3)) == Rect(-2, 1, 7, 4)
    assert Rect(0, 0, 9, 9).including(Rect(2, 2, 1, 1)) == Rect(0, 0, 9, 9)
