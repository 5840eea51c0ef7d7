"""Whole processes: launching the game in a pseudo-terminal, and each subcommand."""

import subprocess
import sys
import tempfile
from collections.abc import Iterator
from itertools import chain, repeat
from pathlib import Path
from statistics import median
from time import perf_counter, sleep

from benchmarks.harness import Row, figure, within
from tests.drivers.terminal import Terminal

GAME = [sys.executable, "-m", "riverdelve"]
PEER = "a script that imports tcod and numba, and calls a cached kernel"
PEER_SCRIPT = "import numba, tcod\n@numba.njit(cache=True)\ndef one(x):\n    return x + 1\none(1)\n"
LAUNCHES = {"workshop": ["workshop", "--seed", "5"], "new adventure": ["play", "--new", "--seed", "5"]}
FIRST_KEYS = ["o", ".", "tab", ".", "l", ">", ".", "j"] * 4
#: How to launch; the keys, of which the last is repeated; and what then shows.
PUT_OFF = {
    "a first delve with a floor from an example": (LAUNCHES["new adventure"], ">", "Old Mine 1/3"),
    "the island": (LAUNCHES["new adventure"], "<>", "The island"),
    "the view": (["workshop", "rivers", "--seed", "5"], "W", "height"),
}
_PATIENCE = 5  # seconds: longer than any one kernel of a turn takes to compile
_BETWEEN_KEYS = 0.5
COMMANDS = [
    "--help",
    "check",
    "mod new mod{n}",
    "check mod0",
    "map ruins",
    "map ruins --size 256x160 --out level.png --force",
    "map ruins --seeds 1-200 --out {{seed}}.json --force",
    "map rivers --size 2048x2048 --out land.png --force",
    f"replay {Path(__file__).parents[1]}/tests/data/replay-format-1.json --verify",
]


def elapsed(argv: list[str], folder: str) -> float:
    start = perf_counter()
    subprocess.run(argv, cwd=folder, check=True, capture_output=True)
    return perf_counter() - start


def launch(words: list[str], folder: str, cache: str | None = None) -> tuple[float, float, float]:
    """Seconds to the first frame, seconds until a key has been answered, and peak megabytes."""
    argv, start = [*GAME, *words, "--terminal", "--data-dir", folder], perf_counter()
    with Terminal(argv, env={"NUMBA_CACHE_DIR": cache}) as game:
        game.wait_for("Riverdelve")
        first_frame = perf_counter() - start
        game.press(".")
        game.wait_for("Turn 1")
        playable = perf_counter() - start
        for key in "o" * 20 + "m":
            game.press(key)
            game.settle(0.03)
        status = Path(f"/proc/{game.process.pid}/status").read_text()
        game.press("Q")
        game.wait_for_exit()
    return first_frame, playable, int(status.split("VmHWM:")[1].split()[0]) / 1024


def first_keys(name: str, folder: str) -> Iterator[Row]:
    """On a first launch: walking, exploring and fighting from the moment that the game shows."""
    argv, slowest, waits = [*GAME, *LAUNCHES[name], "--terminal", "--data-dir", folder], 0.0, 0
    with Terminal(argv, env={"NUMBA_CACHE_DIR": f"{folder}/{name} keys"}) as game:
        game.wait_for("Turn 0")
        for key in FIRST_KEYS:
            game.read(0)
            start = perf_counter()
            game.press(key)
            if game.read(_PATIENCE):  # a key that changes nothing draws nothing
                slowest = max(slowest, perf_counter() - start)
            for _ in range(10):
                waits += "Compiling" in game.text
                game.read(0.03)
        game.press("Q")
        game.wait_for_exit()
    yield figure(f"{name}: the slowest answer to a key, in the first launch ever", slowest)
    yield Row(f"{name}: waits for the compiler in those keys", str(waits), target="none", met=not waits)


def put_off(name: str, folder: str) -> Row:
    """On a first launch: from the first screen until something that is asked for at once has opened."""
    words, keys, opened = PUT_OFF[name]
    argv = [*GAME, *words, "--terminal", "--data-dir", folder]
    with Terminal(argv, env={"NUMBA_CACHE_DIR": f"{folder}/{name}"}) as game:
        game.wait_for("Turn 0")
        start, presses = perf_counter(), chain(keys, repeat(keys[-1]))
        while opened not in game.text:
            assert perf_counter() - start < 100, game.text
            if "Not ready yet" not in game.text:
                game.press(next(presses))
            next_key = perf_counter() + _BETWEEN_KEYS
            while perf_counter() < next_key:
                game.read(0.03)
        return figure(f"{name}, asked for at once in the first launch ever", perf_counter() - start)


def run() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "peer.py").write_text(PEER_SCRIPT)
        subprocess.run([sys.executable, "-m", "riverdelve.warmup"], check=True)
        for name, words in LAUNCHES.items():
            rounds = [
                (elapsed([sys.executable, "peer.py"], folder), *launch(words, folder)) for _ in range(5)
            ]
            peer, first_frame, playable, memory = map(median, zip(*rounds, strict=True))
            yield within(f"{name}: first frame", first_frame, PEER, peer, 1)
            yield within(f"{name}: playable", playable, "the same", peer, 1.25)
            yield Row(f"{name}: peak memory", f"{memory:.0f} MB", target="< 400 MB", met=memory < 400)
            cold = median(launch(words, folder, f"{folder}/{name}{attempt}")[1] for attempt in range(3))
            yield within(f"{name}: playable, the first launch ever", cold, "the same", peer, 5)
            yield from first_keys(name, folder)
            sleep(0.5)
        yield from (put_off(name, folder) for name in PUT_OFF)
        for command in COMMANDS:
            data = ["--data-dir", folder] * (not command.startswith(("--", "mod")))
            took = median(elapsed([*GAME, *command.format(n=n).split(), *data], folder) for n in range(3))
            yield figure(
                f"riverdelve {' '.join(Path(word).name for word in command.format(n='').split())}", took
            )
