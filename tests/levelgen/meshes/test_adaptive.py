import numpy as np
import pytest

from levelgen.meshes.adaptive import adaptive_mesh
from levelgen.rivers.landscape import Landscape
from tests.levelgen.meshes.surfaces import check_mesh

HILLS = 96 * Landscape(3).window(-400, -300, 150, 150, 2).altitude


@pytest.mark.parametrize(
    "shape", [(2, 2), (2, 9), (7, 2), (3, 3), (64, 64), (129, 129), (50, 131), (150, 34)]
)
@pytest.mark.parametrize("error", [0, 0.3, 2, 1000])
def test_a_mesh_is_open_only_at_its_rim_and_keeps_to_its_error(shape, error):
    heights = HILLS[: shape[0], : shape[1]]
    check_mesh(*adaptive_mesh(heights, error), heights, error)


@pytest.mark.parametrize("kind", ["f4", "f8", "u1", ">i2"])
def test_noise_of_any_type_keeps_to_its_error(kind):
    rng = np.random.default_rng(1)
    for _ in range(10):
        heights = rng.integers(0, 200, rng.integers(2, 40, 2)).astype(kind)
        check_mesh(*adaptive_mesh(heights, 150), heights, 150)


def test_a_plane_needs_triangles_only_for_its_rim():
    slope = np.add.outer(np.arange(257), 2 * np.arange(257))
    assert len(adaptive_mesh(slope, 0).triangles) < 6 * 1024


def test_a_larger_error_needs_fewer_triangles():
    fine, middling, coarse = (len(adaptive_mesh(HILLS, error).triangles) for error in (0.1, 0.5, 3))
    assert fine > middling > 2 * coarse


def test_kept_points_are_vertices():
    keep = np.random.default_rng(2).random(HILLS.shape) < 0.01
    vertices, triangles = adaptive_mesh(HILLS, 50, keep=keep)
    check_mesh(vertices, triangles, HILLS, 50)
    assert keep[vertices[:, 1], vertices[:, 0]].sum() == keep.sum()


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"heights": np.zeros(9)}, "heights must be indexed"),
        ({"heights": np.zeros((1, 9))}, "at least 2 × 2"),
        ({"heights": [[0, np.nan], [0, 0]]}, "heights must all be finite"),
        ({"heights": [["a", "b"], ["c", "d"]]}, "heights must be real"),
        ({"heights": np.broadcast_to(0.0, (9000, 9000))}, "the limit is"),
        ({"error": -1}, "error must be at least 0"),
        ({"keep": np.zeros((2, 2), bool)}, "keep must be"),
    ],
)
def test_bad_arguments_are_named(changes, message):
    with pytest.raises((ValueError, TypeError), match=message):
        adaptive_mesh(**{"heights": HILLS, "error": 1} | changes)
