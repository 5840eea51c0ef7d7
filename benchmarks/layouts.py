"""Graphs of 100 rooms laid out, and one refused."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from random import Random
from statistics import median
from time import process_time

import networkx as nx

from benchmarks.harness import FRAME, Row, within
from levelgen import Level, RoomGraph, lay_out
from levelgen.catalog import built_in

SEEDS = 9
ROOMS = 100
SIZE = 600, 600  # ample for any of them


def tree_with_loops(loops: int, dice: Random) -> nx.Graph:
    """The loops join rooms anywhere in the tree, so long as the graph stays planar."""
    graph = nx.Graph((room, dice.randrange(room)) for room in range(1, ROOMS))
    while len(graph.edges) < ROOMS - 1 + loops:
        graph.add_edge(*(pair := dice.sample(range(ROOMS), 2)))
        if not nx.is_planar(graph):
            graph.remove_edge(*pair)
    return graph


def thinned_grid(dice: Random) -> nx.Graph:
    graph = nx.grid_2d_graph(10, 10)
    while len(graph.edges) > 120:
        graph.remove_edge(*(pair := dice.choice(list(graph.edges))))
        if not nx.is_connected(graph):
            graph.add_edge(*pair)
    return graph


GRAPHS: dict[str, Callable[[Random], nx.Graph]] = {
    "a tree": lambda dice: tree_with_loops(0, dice),
    "a tree with 15 far-flung loops": lambda dice: tree_with_loops(15, dice),
    "a grid with 21 loops": thinned_grid,
    "a full grid": lambda dice: nx.grid_2d_graph(10, 10),
    "one ring": lambda dice: nx.cycle_graph(ROOMS),
    "ten rings, one inside another": lambda dice: nx.grid_2d_graph(10, 10, periodic=(True, False)),
}


def run() -> Iterator[Row]:
    for name, make in GRAPHS.items():
        times = [_time(make(Random(seed)), seed) for seed in range(SEEDS)]
        yield within(f"100 rooms: {name}", median(times), "a 60 Hz frame", FRAME, 6)
    times = []
    for seed in range(SEEDS):
        began = process_time()
        with suppress(ValueError):
            _time(nx.grid_2d_graph(10, 10, periodic=True), seed)
        times.append(process_time() - began)
    yield within("100 rooms, not planar: the refusal", median(times), "a 60 Hz frame", FRAME, 6)


def _time(graph: nx.Graph, seed: int) -> float:
    level = Level(*SIZE, tiles=built_in().tiles, fill="wall")
    began = process_time()
    lay_out(level, 0, RoomGraph(list(map(str, graph)), [(str(a), str(b)) for a, b in graph.edges]), seed=seed)
    return process_time() - began
