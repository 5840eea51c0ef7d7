"""What users would lose to tcod.context, and to numba's own cache. Needs a desktop, or `xvfb-run`.

Usage: python -m benchmarks.alternatives. Times are of the processor, for this program alone.
"""

import os
import resource
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

ROUNDS = 5

_STEPS = """
import time
from benchmarks.display import walk
frames = walk(120, 40)
{opening}
    present(frames[0])
    opened = time.process_time()
    for frame in frames[1:21]:
        present(frame)
    print(opened - start, (time.process_time() - opened) / 20)
"""
WINDOWS = {
    "our window": """
from riverdelve.display import open_display
import riverdelve.display.window.display
start = time.process_time()
with open_display("window") as display:
    present = display.present""",
    "tcod.context": """
import tcod.context, tcod.tileset
from levelgen.assets import FONT
start = time.process_time()
with tcod.context.new(columns=120, rows=40, tileset=tcod.tileset.load_bdf(FONT), vsync=False) as context:
    present = context.present""",
}
CACHES = {
    "our cache": "from levelgen.jit import kernel",
    "numba's cache": "import numba\nkernel = numba.njit(cache=True, nogil=True)",
}
_CALLER = "from callee import kernel, value\n@kernel\ndef outer():\n    return value()\nprint(outer())"


def timed(*words: str | Path) -> tuple[str, float]:
    """A Python process's last line of output, or of errors, and its time."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    ended = subprocess.run([sys.executable, "-B", *words], capture_output=True, text=True, check=False)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    spent = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    return (ended.stdout or ended.stderr).splitlines()[-1][:60], spent


def compare_windows() -> None:
    times: dict[str, list[list[float]]] = {name: [] for name in WINDOWS}
    for _ in range(ROUNDS):
        for name, opening in WINDOWS.items():
            times[name].append([*map(float, timed("-c", _STEPS.format(opening=opening))[0].split())])
    for name, rounds in times.items():
        first, step = (1000 * median(column) for column in zip(*rounds, strict=True))
        print(f"{name}: first frame {first:.0f} ms, a step {step:.2f} ms")


def compare_caches(root: Path) -> None:
    def write_callee(name: str, value: int) -> None:
        (root / name / "callee.py").write_text(f"{CACHES[name]}\n@kernel\ndef value():\n    return {value}")

    for name in CACHES:
        (root / name).mkdir()
        (root / name / "caller.py").write_text(_CALLER)
        write_callee(name, 1)
    rounds = [{name: timed(root / name / "caller.py")[1] for name in CACHES} for _ in range(ROUNDS + 1)][1:]
    for name in CACHES:
        write_callee(name, 22)
        changed = timed(root / name / "caller.py")[0]
        for file in (root / name).rglob("*.nbc"):
            os.truncate(file, 40)
        damaged = timed(root / name / "caller.py")[0]
        print(
            f"{name}: launch and one cached kernel {1000 * median(times[name] for times in rounds):.0f} ms; "
            f"a callee changed to give 22 gives {changed}; with a file cut short, {damaged}"
        )


if __name__ == "__main__":
    compare_windows()
    with tempfile.TemporaryDirectory() as folder:
        compare_caches(Path(folder))
