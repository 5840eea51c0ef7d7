import pytest

from levelgen import distances, exits
from riverdelve.rules.ai.leads import NO_LEAD, leads_to, steps_of
from tests.levelgen.paths.plain import mask

ROWS = (
    "@..#.",
    "...#.",
    ".#.##",
    ".....",
)


def lead_at(x, y):
    ways = exits(mask(*ROWS))
    return leads_to((0, 0), ways, distances(ways, [(0, 0)]))[y * len(ROWS[0]) + x]


@pytest.mark.parametrize(
    ("cell", "steps"),
    [
        ((2, 1), [(-1, -1), (-1, 0), (0, -1), (0, 1)]),
        ((1, 1), [(-1, -1), (0, -1), (-1, 0)]),
        ((4, 3), [(-1, 0)]),
    ],
)
def test_steps_that_go_nearer_come_before_those_that_keep_level(cell, steps):
    assert [(move.dx, move.dy) for _, _, move in steps_of(lead_at(*cell))] == steps


def test_a_cell_that_is_walled_off_has_no_lead():
    assert lead_at(4, 0) == NO_LEAD
