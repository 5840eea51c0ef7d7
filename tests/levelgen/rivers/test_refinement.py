import numpy as np
import pytest

from levelgen.geometry import Rect
from levelgen.rivers.refinement import Refinement
from levelgen.rivers.woodland import WoodlandScheme


class Plane:
    """Each square holds its centre's x + 1000 y, which a mean of the two parents keeps true."""

    dtype, root_lod, halo = np.dtype(np.float64), 4, 1

    def root(self, grid):
        x, y = grid.centres()
        return (x + 1000 * y) * 2**grid.lod

    def split(self, grid, squares):
        return np.repeat(squares, 4)

    def fuse(self, grid, triangles, pairs):
        return triangles[pairs].mean(-1)


@pytest.mark.parametrize("level", range(9))
def test_a_scheme_of_ones_own_runs_on_the_geometry(level):
    patch = Refinement(Plane()).patch(-21, 40, 45, 37, level)
    assert (patch.values == Plane().root(patch.grid)).all()


def test_a_window_of_several_blocks_has_no_seams():
    y, x = np.mgrid[-5:295, 3:533] + 0.5
    assert (Refinement(Plane()).window(3, -5, 530, 300) == x + 1000 * y).all()


def test_the_cache_stays_under_its_cap_and_dropped_chunks_come_back_the_same():
    woods = Refinement(WoodlandScheme(1), cache_bytes=100_000)
    first = woods.window(0, 0, 50, 50)
    for step in range(1, 30):
        woods.window(1000 * step, 0, 50, 50)
        assert 0 < woods.cache.size <= 100_000
    assert (woods.window(0, 0, 50, 50) == first).all()


def test_woodland_is_the_same_at_a_distance():
    woods = Refinement(WoodlandScheme("oak"))
    fine = woods.window(0, 0, 512, 512).reshape(64, 8, 64, 8).mean((1, 3))
    assert np.corrcoef(fine.ravel(), woods.window(0, 0, 64, 64, 3).ravel())[0, 1] > 0.9


def test_a_prepared_block_is_kept_without_what_is_coarser():
    prepared, plain = Refinement(WoodlandScheme(1)), Refinement(WoodlandScheme(1))
    prepared.prepare(Rect(-20, 5, 50, 40), 1)
    kept = prepared.cache.size
    assert (prepared.window(-20, 5, 50, 40, 1) == plain.window(-20, 5, 50, 40, 1)).all()
    assert prepared.cache.size == kept < plain.cache.size
