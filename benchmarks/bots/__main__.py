"""`python -m benchmarks.bots FIRST LAST`: play those seeds, and print each figure against its target."""

import argparse
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import msgspec
from rich.console import Console
from rich.progress import track

from benchmarks.bots.invariants import Referee
from benchmarks.bots.report import Report, runs_for
from benchmarks.bots.runs import CRASH, Result, play_seed
from benchmarks.bots.styles import STYLES
from riverdelve.rules.turns import play

Job = tuple[str, int, str]  # a style's key, a seed and a start


def _play(job: Job, check: bool) -> Result:
    key, seed, start = job
    try:
        return play_seed(STYLES[key], seed, start, Referee() if check else play)
    except Exception as error:  # a crash is a figure in the table
        return Result(seed, start, cause=f"{CRASH}, {type(error).__name__}: {error}")


def _kept(path: Path | None) -> dict[Job, Result]:
    """A line that was cut short is played again."""
    kept = {}
    for line in path.read_bytes().splitlines() if path and path.exists() else ():
        try:
            key, result = msgspec.json.decode(line, type=tuple[str, Result])
        except msgspec.DecodeError:
            continue
        kept[key, result.seed, result.start] = result
    return kept


def _arguments(argv: list[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.bots", description=__doc__)
    parser.add_argument("first", type=int)
    parser.add_argument("last", type=int)
    parser.add_argument("--jobs", type=int, default=2, help="processes to play in (default 2)")
    parser.add_argument("--only", default=",".join(STYLES), help="bots to play (default %(default)s)")
    parser.add_argument(
        "--keep", type=Path, help="a file of JSON lines to add each result to, and resume from"
    )
    parser.add_argument("--check", action="store_true", help="check the invariants on every turn, slowly")
    options = parser.parse_args(argv)
    if unknown := set(options.only.split(",")) - set(STYLES):
        parser.error(f"there is no bot called {min(unknown)!r}; there are {', '.join(STYLES)}")
    if options.last < options.first or options.jobs < 1:
        parser.error("give at least one seed, and at least one job")
    return options


def main(argv: list[str] | None = None) -> int:
    """Returns 1 if a target is missed."""
    options = _arguments(argv)
    seeds, keys = range(options.first, options.last + 1), [k for k in STYLES if k in options.only.split(",")]
    jobs = sorted(((key, *run) for key in keys for run in runs_for(key, seeds)), key=lambda job: job[1])
    results = _kept(options.keep)
    left = [job for job in jobs if job not in results]
    with ProcessPoolExecutor(options.jobs) as pool:
        played = zip(left, pool.map(_play, left, [options.check] * len(left)), strict=True)
        for job, result in track(played, "Playing", total=len(left), console=Console(stderr=True)):
            results[job] = result
            if options.keep:
                with options.keep.open("ab") as file:
                    file.write(msgspec.json.encode((job[0], result), order="sorted") + b"\n")
    report = Report({key: [results[job] for job in jobs if job[0] == key] for key in keys})
    print(f"Seeds {options.first} to {options.last}", *report.lines, "", sep="\n")
    print(f"Targets missed: {report.misses}")
    return int(report.misses > 0)


if __name__ == "__main__":
    sys.exit(main())
