"""Levels with machines, made and proved. For the long run: `python -m benchmarks.proof 100000 --jobs 2`."""

import argparse
import sys
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from statistics import median, quantiles
from time import process_time
from typing import NamedTuple

from msgspec.structs import replace

from benchmarks.harness import FRAME, Row, figure, within
from levelgen.catalog import built_in
from levelgen.recipes.draft import GenerationError
from levelgen.recipes.recipe import Recipe
from levelgen.recipes.run import generate
from levelgen.recipes.steps.plot import Machines

SAMPLE = 500
#: Taken in turn. The others get machines after their own steps, so among caves, lakes, locks and drops.
RECIPES = ("gauntlet", "cycles", "gauntlet", "caves", "gauntlet", "stronghold", "gauntlet", "mine")


class Trial(NamedTuple):
    seconds: float
    machines: tuple[str, ...] = ()
    is_nested: bool = False
    failure: str = ""


@cache
def with_machines(name: str) -> Recipe:
    recipe = built_in().recipe(name)
    if any(isinstance(step, Machines) for step in recipe.steps):
        return recipe
    return replace(recipe, steps=(*recipe.steps, Machines(count=2, hide_stairs=True)))


def trial(seed: int) -> Trial:
    """`generate` ends with the proof, and never tries again: a level that fails it is an error here."""
    recipe, began = with_machines(RECIPES[seed % len(RECIPES)]), process_time()
    try:
        draft = generate(recipe, seed)
    except GenerationError as error:
        return Trial(process_time() - began, failure=str(error))
    needs = {need for placed in draft.machines for need in draft.catalog.machines[placed.name].needs}
    names = tuple(placed.name for placed in draft.machines)
    return Trial(process_time() - began, names, any(placed.holds in needs for placed in draft.machines))


def trials(levels: int, first: int = 0, jobs: int = 1) -> list[Trial]:
    """Seeds that give a level with too little rock for any machine are made up for with further ones."""
    done: list[Trial] = []
    with ProcessPoolExecutor(jobs) as pool:
        while short := levels - sum(bool(each.machines or each.failure) for each in done):
            done += pool.map(trial, range(first + len(done), first + len(done) + short), chunksize=50)
    return [each for each in done if each.machines or each.failure]


def counts(done: list[Trial]) -> dict[str, int]:
    placed = Counter(name for each in done for name in each.machines)
    return {name: placed[name] for name in sorted(built_in().machines, key=lambda name: -placed[name])}


def rows(done: list[Trial]) -> Iterator[Row]:
    failures, times = sum(bool(each.failure) for each in done), [each.seconds for each in done]
    name, fewest = list(counts(done).items())[-1]
    yield Row(f"{len(done):,} levels with machines: failures", str(failures), target="0", met=not failures)
    yield Row("the rarest machine", f"{name}, {fewest:,} times", target="> 0", met=fewest > 0)
    yield figure("levels with one machine's need in another", f"{sum(each.is_nested for each in done):,}")
    yield within("making and proving one: median", median(times), "a 60 Hz frame", FRAME, 4)
    yield within("the same: 99th percentile", quantiles(times, n=100)[-1], "a 60 Hz frame", FRAME, 4)


def run() -> Iterator[Row]:
    return rows(trials(SAMPLE))


def main() -> int:
    from benchmarks.__main__ import print_table

    parser = argparse.ArgumentParser(prog="python -m benchmarks.proof", description=__doc__)
    parser.add_argument("levels", type=int, nargs="?", default=SAMPLE)
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--jobs", type=int, default=1, help="processes")
    options = parser.parse_args()
    if options.levels < 2 or options.jobs < 1:
        parser.error("levels must be at least 2, and jobs at least 1")
    done = trials(options.levels, options.first, options.jobs)
    for failure in filter(None, (each.failure for each in done)):
        print(failure)
    table = list(rows(done))
    print_table([*table, *(figure(f"placed: {name}", f"{count:,}") for name, count in counts(done).items())])
    return int(any(row.met is False for row in table))


if __name__ == "__main__":
    sys.exit(main())
