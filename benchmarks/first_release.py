"""Against the first release, which is taken from git. Each side runs in processes of its own, in turn."""

import io
import os
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from statistics import median
from time import perf_counter

from benchmarks.harness import Row, faster, summary
from benchmarks.terrain import LARGE_GRIDS

COMMIT, ROOT = "17cea8e", Path(__file__).parents[1]
DUNGEONS = ["buds", "caves", "chasm", "crypt", "forge", "grotto", "keep", "maze", "mine", "recursive"]
DUNGEONS += ["ruins", "sewer", "spring", "walk", "warren"]
TIME_RECIPES = """
import sys, timeit, levelgen
for name in sys.argv[2:]:
    levelgen.generate(name, 0)
    print(timeit.timeit(lambda: levelgen.generate(name, int(sys.argv[1]), size=(1024, 1024)), number=1))
"""
TIME_NOISE = """
import statistics, sys, timeit
from levelgen import PerlinConfig, perlin_grid
for case in sys.argv[2:]:
    width, height, scale, octaves = map(int, case.split())
    config = PerlinConfig(2, 2, octaves, seed=int(sys.argv[1]))
    call = lambda: perlin_grid(config, width, height, x=3 * width, y=-height, scale=scale)
    print(statistics.median(timeit.repeat(call, number=1, repeat=31)))
"""
TIME_TURNS = """
import sys
from benchmarks import play
crowd = [200] * hasattr(play, "CROWDS")  # the first release had only that size
for display in ("terminal", "window"):
    print(*(row.ours for row in play.crowded_rows(display, int(sys.argv[1]), *crowd) if "median" in row.work))
"""


def python(tree: Path, folder: str, *arguments: str) -> tuple[float, str]:
    path = os.pathsep.join(map(str, [tree, tree / "game"] if tree == ROOT else [tree]))
    start, env = perf_counter(), os.environ | {"PYTHONPATH": path}
    done = subprocess.run([sys.executable, *arguments], cwd=folder, env=env, check=True, capture_output=True)
    return perf_counter() - start, done.stdout.decode()


def compared(old: Path, folder: str, script: str, cases: dict[str, str], seeds: str) -> list[Row]:
    """A row for each named case. `script` takes a seed and then the cases, and prints the time of each."""
    runs: dict[Path, list[list[float]]] = {ROOT: [], old: []}
    for seed in seeds:
        for tree, times in runs.items():
            printed = python(tree, folder, "-c", script, seed, *cases.values())[1]
            times.append(list(map(float, printed.split())))
    ours, theirs = (map(median, zip(*times, strict=True)) for times in runs.values())
    return [faster(name, new, COMMIT, was) for name, new, was in zip(cases, ours, theirs, strict=True)]


def recipe_rows(old: Path, folder: str) -> Iterator[Row]:
    cases = {name: name for name in DUNGEONS}
    return summary("dungeon recipes at 1024²", compared(old, folder, TIME_RECIPES, cases, "123"), 2)


def noise_rows(old: Path, folder: str) -> Iterator[Row]:
    cases = {
        f"{width}×{height}, {octaves} octaves, scale {scale}": f"{width} {height} {scale} {octaves}"
        for width, height, scale in LARGE_GRIDS
        for octaves in range(1, 7)
    }
    return summary("Perlin grid, 256² and up", compared(old, folder, TIME_NOISE, cases, "1234567"), 1.35)


def turn_rows(old: Path, folder: str) -> list[Row]:
    """Each by its own `play` benchmark. Unlike that one's times, these ratios hold on a busy machine."""
    places = product(("terminal", "window"), ("caves", "open land"))
    cases = {f"{display}: a turn with 200 awake, {place}": "" for display, place in places}
    return compared(old, folder, TIME_TURNS, cases, "12345")


def check_row(old: Path, folder: str) -> Row:
    """Both try 20 seeds of each level that the starter mod can change, and the first release of the rest."""
    packages = {ROOT: "riverdelve", old: "game"}
    for tree, package in packages.items():
        python(tree, folder, "-m", package, "mod", "new", f"{package}_mod")
    rounds = [
        [
            python(tree, folder, "-m", package, "check", f"{package}_mod", "--data-dir", folder)[0]
            for tree, package in packages.items()
        ]
        for _ in range(3)
    ]
    ours, theirs = map(median, zip(*rounds, strict=True))
    return faster("check on the starter mod", ours, COMMIT, theirs, 3)


def run() -> Iterator[Row]:
    archive = subprocess.check_output(["git", "archive", "--format=zip", COMMIT], cwd=ROOT)
    with tempfile.TemporaryDirectory() as old, tempfile.TemporaryDirectory() as folder:
        zipfile.ZipFile(io.BytesIO(archive)).extractall(old)
        yield from recipe_rows(Path(old), folder)
        yield from noise_rows(Path(old), folder)
        yield from turn_rows(Path(old), folder)
        yield check_row(Path(old), folder)
