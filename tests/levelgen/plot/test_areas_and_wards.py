import numpy as np
import pytest
from msgspec.structs import replace

from levelgen import UNREACHED, GenerationError, Recipe, find_areas, find_regions, generate, prove
from levelgen.areas.placing import cells_by_role, dig_quiet_way, free_ground
from levelgen.catalog import built_in
from levelgen.recipes.steps.plot import Locks, Post, QuietWay
from tests.levelgen.plot.drawn import drawn, reaches_stairs

KEEP = """
#####################
#...#...#...#########
#.@.+...+...#########
#...#...#...#########
##+#######+##########
#...#####...#...#...#
#.......+...+...+.>.#
#...#####...#...#...#
##+##################
#...#################
#...#################
#...#################
#####################
"""


def test_rooms_loops_dead_ends_and_the_main_path():
    graph = find_areas(drawn(KEEP).level, (2, 2))
    at = {
        cell: graph.labels[cell[::-1]] for cell in [(2, 2), (6, 2), (10, 2), (2, 6), (6, 6), (10, 6), (2, 10)]
    }
    assert [area.kind for area in graph.areas].count("open") == 8
    assert graph.areas[at[6, 6]].kind == "passage"
    assert [set(loop) for loop in graph.loops] == [set(at.values()) - {at[2, 10]}]
    assert graph.dead_ends == [at[2, 10]]
    assert {point.cell for point in graph.bottlenecks} == {(2, 8), (12, 6), (16, 6)}
    assert graph.main_path[0] == at[2, 2] and graph.main_path[-1] == graph.labels[6, 18]
    assert (graph.trail[0], graph.trail[-1]) == ((2, 2), (18, 6))
    assert graph.areas[at[2, 2]].depth == 0 and graph.areas[at[2, 10]].depth == 7


def test_a_cave_is_parted_where_it_narrows():
    level = drawn("""
    ###############
    #.....###.....#
    #......#......#
    #.@...........#
    #.............#
    #......#....>.#
    #.....###.....#
    ###############
    """).level
    graph = find_areas(level, (2, 3))
    assert len(graph.areas) == 2
    assert [(point.cell[0], point.width) for point in graph.chokepoints] == [(7, 2)]


@pytest.mark.parametrize("name", ["caves", "maze", "stronghold", "island"])
def test_areas_cover_any_level_and_each_is_in_one_piece(name):
    draft = generate(name, 2)
    graph, (ids, heights) = find_areas(draft.level, draft.start[:2]), draft.level.surface()
    assert (graph.labels[draft.level.tiles.column("walkable")[ids]] >= 0).all()
    for index, area in enumerate(graph.areas):
        assert find_regions(graph.labels == index, heights).total == 1
        assert graph.labels[area.centre[::-1]] == index
    joined = [area for area in graph.areas if area.depth < UNREACHED]
    assert graph.main_path and len(graph.chokepoints) >= len(joined) - 1


def test_things_are_placed_by_role():
    level = drawn(KEEP).level
    graph, free = find_areas(level, (2, 2)), free_ground(level)
    assert cells_by_role(graph, free, "dead_ends", 5, clearance=0) == [(2, 10)]
    assert {*cells_by_role(graph, free, "chokepoints", 2, clearance=0)} <= {
        (11, 6),
        (13, 6),
        (15, 6),
        (17, 6),
    }


def test_a_quiet_way_is_dug_clear_of_the_main_path():
    level = drawn(f"{'#' * 24} #@{'.' * 20}># " + f"{'#' * 24} " * 7).level
    way = dig_quiet_way(level, 0, find_areas(level, (1, 1)), "floor")
    assert way[-1] == (22, 1) and all(level.walkable(0)[y, x] for x, y in way)
    assert all(y > 4 for x, y in way if 2 < x < 21)


def test_guards_keep_off_the_quiet_way():
    plain = built_in().recipe("caves")
    steps = (*plain.steps, QuietWay(), Post(entity="ogre", at="chokepoints", count=3))
    draft = generate(replace(plain, steps=steps), 1)
    assert [spawn.name for spawn in draft.spawns[-3:]] == ["ogre"] * 3
    assert len(draft.level.occupied) > len(draft.spawns) + 30


@pytest.mark.parametrize("size", [None, (56, 34)])
def test_a_stronghold_s_stairs_are_keys_deep_and_all_of_it_can_be_reached(size):
    """By flooding, and opening the doors of each key that the flood has come to."""
    for seed in range(12):
        draft = generate("stronghold", seed, size=size)
        level, keys, depth = draft.level, set(), None
        assert not draft.wires
        for rounds in range(5):
            passable = (
                level.walkable(0)
                | level.having("secret", 0)
                | np.isin(level.tiles.column("key")[level.ids[0]], list(keys))
            )
            labels = find_regions(passable).labels
            reached = labels == labels[draft.start[1::-1]]
            if depth is None and reached[level.having("stairs_down", 0)].all():
                depth = rounds
            keys |= {spawn.name for spawn in draft.spawns if reached[spawn.y, spawn.x]}
        assert depth >= 2 and (reached == passable).all()
        moves = prove(draft).solution
        assert reaches_stairs(draft, moves)


def test_locks_need_a_start():
    with pytest.raises(GenerationError, match="no start yet"):
        generate(Recipe(steps=(Locks(),)), 1)
