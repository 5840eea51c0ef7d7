"""Compiling kernels in processes of their own, before the game needs them.

In a thread, compiling would hold the GIL and make play stutter. A process shares only the disk cache.
This imports little, so that the first can start while the game is still being imported.
"""

import atexit
import gc
import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

_GAME = Path(__file__).parent


def _folder_of(package: str) -> Path:
    spec = find_spec(package)
    assert spec and spec.origin
    return Path(spec.origin).parent


def _cache_folders() -> Iterator[Path]:
    """Where numba tries to keep kernels, in its order; and last, a place that will do for one launch."""
    if chosen := os.environ.get("NUMBA_CACHE_DIR"):
        yield Path(chosen)
    yield _folder_of("levelgen") / "__pycache__"
    import platformdirs

    yield platformdirs.user_cache_path("numba", appauthor=False)
    os.environ["NUMBA_CACHE_DIR"] = passing = tempfile.mkdtemp(prefix="riverdelve-")
    atexit.register(shutil.rmtree, passing, ignore_errors=True)
    yield Path(passing)


def _can_hold_files(folder: Path) -> bool:
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    return os.access(folder, os.W_OK) and folder.is_dir()


def warm_marker() -> Path:
    """A file beside the kernels' cache, made once it is full. Its name changes with our code and numba."""
    library, folder = _folder_of("levelgen"), next(filter(_can_hold_files, _cache_folders()))
    sources = [*sorted(library.rglob("*.py")), _folder_of("numba") / "__init__.py", Path(__file__)]
    stamp = repr([sys.version, str(library), *(source.stat().st_mtime_ns for source in sources)])
    return folder / f"warm-{hashlib.blake2b(stamp.encode(), digest_size=6).hexdigest()}"


def collect_seldom() -> None:
    """Importing and compiling make many objects and little garbage, so looking for it often is wasted."""
    gc.set_threshold(50_000)


class WarmUp:
    """A process for each part: the `first` starts with the game, and the `rest` once a screen shows."""

    def __init__(self) -> None:
        self._processes: dict[str, subprocess.Popen[bytes]] = {}
        self._is_needed: bool | None = None
        self._done_here: set[str] = set()

    def start(self, *parts: str) -> None:
        """Those parts of the rehearsal that have not begun, unless an earlier launch finished the job."""
        try:
            if self._is_needed is None:
                self._is_needed = not warm_marker().exists()
            for part in parts:
                if self._is_needed and part not in self._processes:
                    command, quiet = [sys.executable, "-m", __name__, part], subprocess.DEVNULL
                    self._processes[part] = subprocess.Popen(
                        command, cwd=_GAME.parent, stdin=quiet, stdout=quiet, stderr=quiet
                    )
        except (OSError, RuntimeError):  # with nowhere to keep kernels, there is nothing to share
            self._is_needed = False

    def reopen(self) -> bool:
        """For when a kernel is missing after all, as on another processor. False if the job is in hand."""
        if self._is_needed:
            return False
        self._is_needed = True
        return True

    def is_busy_with(self, part: str) -> bool:
        """Whether that part is still to come, or under way. The `rest` goes through all the others too."""
        if not self._is_needed or part in self._done_here:
            return False
        processes = self._processes.get(part), self._processes.get("rest")
        return all(not each or each.poll() is None for each in processes)

    def has_done(self, part: str) -> bool:
        """If not, it is started at once."""
        if is_busy := self.is_busy_with(part):
            self.start(part)
        return not is_busy

    def do_here(self, part: str) -> None:
        """In this process, unless there is no need."""
        if self.is_busy_with(part):
            from riverdelve.rehearsal import rehearse

            rehearse(part)
            self._done_here.add(part)

    def stop(self) -> None:
        """What they have compiled is kept, and the next launch goes on from there."""
        for process in self._processes.values():
            process.kill()
            process.wait()
        self._processes, self._is_needed = {}, None


warm_up = WarmUp()

if __name__ == "__main__":
    collect_seldom()
    from riverdelve.rehearsal import rehearse

    rehearse(part := sys.argv[1] if sys.argv[1:] else "rest")
    if part == "rest":
        warm_marker().touch()
