import numpy as np
import pytest

from levelgen.geometry import Room
from levelgen.rivers.grid import SquareGrid, Squares, pair_up

SIDES = {
    False: [(0.5, 0), (0, 0.5), (-0.5, 0), (0, -0.5)],
    True: [(0.25, 0.25), (-0.25, 0.25), (-0.25, -0.25), (0.25, -0.25)],
}
GRIDS = [SquareGrid(level, Room(-3, 11, 7, 5)) for level in (4, 3)]


def centres(grid):
    """In tiles, flat."""
    return np.stack(grid.centres(), -1).reshape(-1, 2) * 2**grid.lod


def to_sides(grid):
    return np.array(SIDES[grid.tilted]) * 2**grid.lod


@pytest.mark.parametrize("grid", GRIDS)
def test_each_new_square_sits_on_the_edge_that_its_two_triangles_share(grid):
    finer, pairs = pair_up(grid)
    edges = (centres(grid)[:, None] + to_sides(grid)).reshape(-1, 2)
    assert finer.area == grid.area / 2 and finer.tilted != grid.tilted
    assert len(np.unique(pairs)) == pairs.size
    for half in range(2):
        assert (edges[pairs[..., half].ravel()] == centres(finer)).all()


@pytest.mark.parametrize("grid", GRIDS)
def test_strides_cross_each_side(grid):
    for at in (np.ravel_multi_index((2, column), grid.shape) for column in (2, grid.shape[1] - 3)):
        assert (centres(grid)[at + grid.strides] - centres(grid)[at] == 2 * to_sides(grid)).all()


@pytest.mark.parametrize("grid", GRIDS)
def test_towards_leads_to_the_square_on_the_adjacent_side(grid):
    for side in range(4):
        for other in ((side + 1) % 4, (side - 1) % 4):
            step = to_sides(grid)[other] - to_sides(grid)[side]
            assert (2 * to_sides(pair_up(grid)[0])[grid.towards(side, other)] == step).all()


@pytest.mark.parametrize("grid", GRIDS)
def test_dice_belong_to_the_place(grid):
    part = Squares(grid, grid.dice(5)).cropped(Room(-1, 12, 3, 2))
    assert (part.values == part.grid.dice(5)).all()
    assert len(np.unique([grid.dice(5), grid.dice(6)])) == 2 * grid.dice(5).size
