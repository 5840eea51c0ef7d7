import numpy as np
import pytest

from levelgen import Rng, find_regions
from tests.levelgen.paths.plain import dijkstra, layouts


@pytest.mark.parametrize("shape", [(0, 0), (3, 0), (1, 1), (40, 1), (9, 63), (9, 64), (9, 65), (7, 200)])
@pytest.mark.parametrize("openness", [0.3, 0.6, 0.95])
@pytest.mark.parametrize("sloped", [False, True])
def test_regions_are_those_of_a_flood_fill_in_reading_order(shape, openness, sloped):
    walls, rise = Rng(*shape).floats(2, *shape)
    walkable, heights = walls < openness, (rise * 3.5).astype(int) if sloped else None
    expected, total = np.zeros(shape, np.int32), 0
    for y, x in np.argwhere(walkable).tolist():
        if not expected[y, x]:
            total += 1
            for cell in dijkstra(walkable, {(x, y): 0}, None, heights=heights):
                expected[cell[::-1]] = total
    for laid_out in layouts(walkable) if walkable.size else [walkable]:
        regions = find_regions(laid_out, heights)
        assert regions.total == total
        assert np.array_equal(regions.labels, expected)


@pytest.mark.parametrize("share", [0, 0.1, 0.7, 1])
def test_meeting_tells_which_regions_have_any_of_some_cells(share):
    walls, rise, marks = Rng("meeting").floats(3, 30, 70)
    regions = find_regions(walls < 0.6, (rise * 3.5).astype(int))  # cliffs put regions side by side
    met = set(regions.labels[marks < share].tolist()) - {0}
    assert regions.meeting(marks < share).tolist() == [label in met for label in range(regions.total + 1)]
