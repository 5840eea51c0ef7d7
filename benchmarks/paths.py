"""Paths and regions beside the fastest peers, on caves, rooms and mazes.

`python -m benchmarks.paths FOLDER` checks every length in a folder of Moving AI maps and scenarios instead.
"""

import argparse
import math
import sys
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import pairwise, product
from pathlib import Path

import numpy as np
import tcod.path

import levelgen as lg
from benchmarks.harness import Row, best_times, faster, figure, summary
from levelgen.geometry import Cell, Mask
from levelgen.masks import clouds

RECIPES = {"caves": "caves", "rooms": "keep", "mazes": "maze"}
SIDES = (70, 256, 1024)
#: For each kind of search: the prices of open cells, from a roll in [0, 1) for each, and a diagonal's price.
RULES: dict[str, tuple[Callable[[np.ndarray], object], float | None]] = {
    "eight ways": (lambda rolls: 1, 1.0),
    "four ways": (lambda rolls: 1, None),
    "diagonals of √2": (lambda rolls: 1, 2**0.5),
    "patches that cost 3": (lambda rolls: np.where(clouds(1, rolls.shape, 8) > 0.62, 3, 1), 1.0),
    "random costs of 1–9": (lambda rolls: 1 + rolls * 9, 1.0),
}
NEAR = 12  # steps

Trip = tuple[Cell, Cell]


def trips_on(walkable: Mask, near: bool, count: int, rng: lg.Rng) -> list[Trip]:
    """Random pairs of cells in the largest region: any two, or two that are about NEAR steps apart."""
    ways, cells = lg.exits(walkable), np.argwhere(lg.find_regions(walkable).largest())[:, ::-1]
    trips = []
    for _ in range(count):
        x, y = cells[rng.below(len(cells))].tolist()
        ends = cells
        if near:
            steps = lg.distances(ways, [(x, y)], limit=NEAR)
            ends = np.argwhere((steps > NEAR // 2) & (steps <= NEAR))[:, ::-1]
        trips.append(((x, y), tuple(ends[rng.below(len(ends))].tolist())))
    return trips


def path_rows(name: str, costs: np.ndarray, diagonal: float | None, trips: list[Trip]) -> tuple[Row, Row]:
    """With the map prepared, and in one call. All follow tcod's corner rule, the only one they share."""
    import pyastar2d

    by_x = np.ascontiguousarray(costs.T)
    weights = np.where(costs > 0, costs, np.inf).astype(np.float32)
    finder = lg.Pathfinder(costs, diagonal=diagonal, corners="any")
    astar = tcod.path.AStar(by_x, diagonal or 0)
    searches: list[Callable[[Cell, Cell], object]] = [
        finder.path,
        lambda a, b: astar.get_path(*a, *b),
        lambda a, b: lg.find_path(costs, a, b, diagonal=diagonal, corners="any"),
        lambda a, b: tcod.path.AStar(by_x, diagonal or 0).get_path(*a, *b),
    ]
    if diagonal in (1, None):  # it has no price for diagonals
        searches.append(lambda a, b: pyastar2d.astar_path(weights, a[::-1], b[::-1], diagonal is not None))
    calls = [lambda search=search: [search(a, b) for a, b in trips] for search in searches]
    ours, theirs, our_call, their_call, *other = (time / len(trips) for time in best_times(*calls, rounds=3))
    others = {"pyastar2d": other[0]} if other else {}
    return (
        beside_fastest(name, ours, {"tcod's AStar": theirs, **others}),
        beside_fastest(name, our_call, {"tcod's AStar": their_call, **others}),
    )


def region_row(name: str, walkable: Mask) -> Row:
    import cc3d
    import cv2

    cv2.setNumThreads(1)
    image = walkable.view(np.uint8)
    ours, *theirs = best_times(
        lambda: lg.find_regions(walkable),
        lambda: cv2.connectedComponents(image, connectivity=4),
        lambda: cc3d.connected_components(walkable, connectivity=4),
    )
    return beside_fastest(name, ours, dict(zip(("OpenCV", "connected-components-3d"), theirs, strict=True)))


def beside_fastest(work: str, ours: float, peers: dict[str, float]) -> Row:
    peer = min(peers, key=peers.__getitem__)
    return faster(work, ours, peer, peers[peer])


def window_rows() -> Iterator[Row]:
    """What a game asks for every turn, on the window round its player."""
    draft = lg.generate("caves", 1, size=(53, 53))
    walkable, (x, y, _) = draft.level.walkable(0), draft.start
    ways, muffling = lg.exits(walkable), np.where(walkable, 1, 6).astype(np.uint8)
    calls = {
        "exits": lambda: lg.exits(walkable),
        "distances, limit 40": lambda: lg.distances(ways, [(x, y)], limit=40),
        "flee_map": lambda: lg.flee_map(ways, [(x, y)]),
        "sound_map, loudness 8": lambda: lg.sound_map(muffling, [(x, y, 8)]),
    }
    for name, time in zip(calls, best_times(*calls.values()), strict=True):
        yield figure(f"{name}, 53²", time)


def run() -> Iterator[Row]:
    maps = {
        f"{kind} {side}²": lg.generate(recipe, side, size=(side, side)).level.walkable(0)
        for (kind, recipe), side in product(RECIPES.items(), SIDES)
    }
    for rule, (prices, diagonal) in RULES.items():
        pairs = []
        for (name, walkable), near in product(maps.items(), (True, False)):
            rng = lg.Rng(name, rule, near)
            costs = (walkable * prices(rng.floats(*walkable.shape))).astype(np.int8)
            trips = trips_on(walkable, near, 20 if near or len(walkable) < 500 else 4, rng)
            pairs.append(path_rows(f"{name}, {'near' if near else 'far'}", costs, diagonal, trips))
        prepared, one_call = zip(*pairs, strict=True)
        if rule == "eight ways":
            yield from (replace(row, work=f"Pathfinder, {rule}, {row.work}") for row in prepared)
        yield from summary(f"Pathfinder, {rule}", prepared, 4, 2)
        yield from summary(f"find_path, {rule}", one_call, 1)
    regions = [region_row(name, walkable) for name, walkable in maps.items()]
    regions += [region_row(f"noise {side}²", lg.Rng(side).floats(side, side) < 0.6) for side in SIDES]
    yield from summary("find_regions", regions, 1.5)
    yield from window_rows()


def wrong_lengths(scenarios: Path) -> tuple[int, list[str]]:
    """How many scenarios a .scen file has, and those whose length we miss. Its map lies beside it."""
    rows = scenarios.with_suffix("").read_text(encoding="ascii").splitlines()[4:]
    finder = lg.Pathfinder([[cell in ".GS" for cell in row] for row in rows], diagonal=2**0.5, corners="none")
    lines, wrong = [line for line in scenarios.read_text(encoding="ascii").splitlines()[1:] if line], []
    for line in lines:
        *ends, expected = line.split()[-5:]
        x, y, to_x, to_y = map(int, ends)
        path = finder.path((x, y), (to_x, to_y))
        length = math.inf if path is None else sum(math.dist(*step) for step in pairwise([(x, y), *path]))
        if not math.isclose(length, float(expected), rel_tol=1e-5):  # some files give six digits
            wrong.append(f"({x}, {y}) to ({to_x}, {to_y}) is {expected}, not {length}")
    return len(lines), wrong


def main() -> int:
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks.paths", description="Check Moving AI lengths."
    )
    parser.add_argument("folder", type=Path, help="holds NAME.map and NAME.map.scen files")
    folder, misses = parser.parse_args().folder, 0
    if not (files := sorted(folder.glob("*.map.scen"))):
        parser.error(f"{folder} holds no .map.scen files")
    for file in files:
        total, wrong = wrong_lengths(file)
        print(f"{file.name}: {total - len(wrong)} of {total} lengths match", *wrong, sep="\n  ")
        misses += len(wrong)
    return int(misses > 0)


if __name__ == "__main__":
    sys.exit(main())
