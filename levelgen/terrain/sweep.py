"""Going over a level a window at a time, on one thread or many."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor

from levelgen.arguments import ProgressFunc
from levelgen.geometry import Rect, pieces
from levelgen.terrain.noise_field import NoiseField, NoiseWindow

CHUNK = 128  # columns
_ROWS = 64
_BATCH = 8  # chunks that are taken side by side, since long rows are quicker to write
#: Kept between calls, since starting a thread is slow beside a window. It starts them only as needed.
_POOL = ThreadPoolExecutor(64, "levelgen")

Job = Callable[[NoiseWindow], None]


def windows(bounds: Rect, rows: int = _ROWS) -> Iterator[Rect]:
    return pieces(bounds, CHUNK * _BATCH, rows)


def sweep(
    field: NoiseField, jobs: Sequence[Job], progress: ProgressFunc, threads: int, rows: int = _ROWS
) -> None:
    """Do the jobs, in order, on each window. The caller's thread takes its turn too, and reports progress."""
    waiting = deque(windows(field.level.bounds, rows))
    total = len(waiting)

    def take_turns(report: ProgressFunc) -> None:
        while window := _next(waiting):
            part = NoiseWindow(field, window)
            for job in jobs:
                job(part)
            report(1 - len(waiting) / total)

    others = [_POOL.submit(take_turns, lambda share: None) for _ in range(min(threads, total) - 1)]
    try:
        take_turns(progress)
    finally:
        waiting.clear()
        # One that never began, as after a fork, has nothing left to do.
        for other in [other for other in others if not other.cancel()]:
            other.result()
    progress(1)


def _next(waiting: deque[Rect]) -> Rect | None:
    try:
        return waiting.popleft()
    except IndexError:
        return None
