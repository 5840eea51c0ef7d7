import re
from random import Random

import networkx as nx
import numpy as np
import pytest

from benchmarks.layouts import GRAPHS
from levelgen import (
    Catalog,
    DataError,
    GraphRoom,
    Level,
    Link,
    RoomGraph,
    cyclic_graph,
    find_regions,
    generate,
    lay_out,
    prove,
)
from levelgen.catalog import built_in
from tests.levelgen.plot.drawn import reaches_stairs


def rock(width, height):
    return Level(width, height, tiles=built_in().tiles, fill="wall")


def room_graph(graph, sizes=None):
    rooms = {str(room): GraphRoom(size=sizes and sizes()) for room in graph}
    return RoomGraph(rooms, [(str(a), str(b)) for a, b in graph.edges])


def assert_exact(level, layout, graph):
    """Reads the links back from the tiles: each piece of corridor must touch two rooms, even at a corner."""
    owners, dug = np.zeros((level.height, level.width), int), level.ids[0] != level.tiles.id_of("wall")
    names = ["", *layout.rooms]
    for number, (name, room) in enumerate(layout.rooms.items(), 1):
        assert not owners[room.cells].any() and dug[room.grown(-1).cells].all()
        assert graph.rooms[name].size in (None, room.grown(-1)[2:])
        owners[room.grown(-1).cells] = number
    corridors = find_regions(dug & (owners == 0))
    touched = [set() for _ in range(corridors.total)]
    for y, x in np.argwhere(corridors.labels).tolist():
        near = np.s_[y - 1 : y + 2, x - 1 : x + 2]
        touched[corridors.labels[y, x] - 1] |= {names[owner] for owner in owners[near].flat if owner}
        # Only two doors at one corner of a room may touch, and there the room joins them anyway.
        assert owners[near].any() or set(corridors.labels[near].flat) <= {0, corridors.labels[y, x]}
    assert sorted(map(sorted, touched)) == sorted(sorted(link.between) for link in graph.links)
    assert not (dug[[0, -1]].any() or dug[:, [0, -1]].any())


@pytest.mark.parametrize("name", GRAPHS)
def test_a_hundred_rooms_get_exactly_their_links(name):
    graph, level = room_graph(GRAPHS[name](Random(1))), rock(400, 400)
    assert_exact(level, lay_out(level, 0, graph, seed=1), graph)


def nested_triangles(count, dice):
    graph, faces = nx.complete_graph(3), [(0, 1, 2)]
    for room in range(3, count):
        a, b, c = faces.pop(dice.randrange(len(faces)))
        graph.add_edges_from((room, corner) for corner in (a, b, c))
        faces += [(a, b, room), (a, c, room), (b, c, room)]
    return graph


@pytest.mark.parametrize("seed", range(12))
def test_any_planar_graph_fits_the_size_that_the_refusal_names(seed):
    dice = Random(seed)
    shapes = [nx.wheel_graph(25), nx.complete_bipartite_graph(2, 9), nx.empty_graph(1), nx.path_graph(2)]
    if seed < len(shapes):
        graph = room_graph(shapes[seed])
    else:
        graph = room_graph(nested_triangles(12, dice), lambda: (dice.randint(6, 12), dice.randint(7, 10)))
    level = rock(4, 4)
    with pytest.raises(ValueError, match="too small") as refusal:
        lay_out(level, 0, graph, seed=seed)
    assert not level.walkable(0).any()
    level = rock(*map(int, re.search(r"(\d+)x(\d+)", str(refusal.value)).groups()))
    assert_exact(level, lay_out(level, 0, graph, seed=seed), graph)


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: room_graph(nx.complete_graph(5)), "not planar: .* between '3' and '4' must cross"),
        (lambda: room_graph(nx.complete_bipartite_graph(3, 3)), "not planar"),
        (
            lambda: room_graph(nx.star_graph(7), lambda: (3, 3)),
            "'0' has 7 links, but at 3x3 its walls take 6",
        ),
        (lambda: RoomGraph(["a", "b", "c"], [("a", "b")]), "nothing joins 'c'"),
        (lambda: RoomGraph(["hall", "b"], [("hal", "b")]), "did you mean 'hall'"),
        (lambda: RoomGraph(["a", "b"], [("a", "b"), ("b", "a")]), "linked twice"),
        (lambda: RoomGraph(["a"], [("a", "a")]), "itself"),
        (lambda: RoomGraph(list(map(str, range(501)))), "1 to 500 rooms"),
        (lambda: RoomGraph({"a": GraphRoom(vault="nowhere")}), "unknown vault"),
        (
            lambda: RoomGraph(["a", "b"], [Link(between=("a", "b"), key_in="a", door="door")]),
            "must have a key",
        ),
    ],
)
def test_a_graph_that_cannot_be_laid_out_says_why(make, words):
    with pytest.raises(ValueError, match=words):
        lay_out(rock(120, 80), 0, make(), seed=1)


RECIPE = """
[[steps]]
do = "layout"
links = [{ between = ["hall", "goal"], key_in = "cell" }, { between = ["hall", "cell"], lever_in = "start" }]

[steps.rooms]
start = { size = [6, 4], joins = ["hall"] }
hall = { vault = "%s", tags = ["grand"] }
cell = { holds = ["rat"] }
goal = {}
"""


def test_a_graph_in_a_recipe(tmp_path):
    (file := tmp_path / "manor.toml").write_text(RECIPE % next(iter(built_in().vaults)))
    draft = generate("manor", 1, catalog=Catalog.load(file))
    assert draft.tagged["grand"] == draft.tagged["hall"] and draft.tagged["start"][0][2:] == (8, 6)
    inside = {spawn.name for spawn in draft.spawns if draft.tagged["cell"][0].contains(spawn.x, spawn.y)}
    assert inside == {"rat", "brass_key"}
    moves = prove(draft).solution
    assert [move.item for move in moves if move.do == "bump"] == ["", "brass_key"] and reaches_stairs(
        draft, moves
    )
    file.write_text(file.read_text().replace('key_in = "cell"', 'key_in = "cel"'))
    with pytest.raises(DataError, match=r"step 1, layout.*did you mean 'cell'"):
        Catalog.load(file)


@pytest.mark.parametrize("name", built_in().patterns)
def test_each_pattern_is_sound_and_has_a_ring(name):
    for rooms in 1, 20:
        graph = cyclic_graph([built_in().patterns[name]], rooms, cycles=2, seed=rooms)
        assert len(graph.links) - len(graph.rooms) + 1 == 2
    recipe = built_in().recipe("cycles").with_setting("patterns", [name])
    for seed in range(4):
        draft = generate(recipe, seed)
        assert reaches_stairs(draft, prove(draft).solution)
