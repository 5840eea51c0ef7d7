"""Noticing that a data file was saved."""

import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from levelgen.data.faults import Faults
from levelgen.data.mods import find_files

_INTERVAL = 0.2

Stamps = dict[Path, tuple[int, int]]


class Watcher:
    """Polls a few dozen files, which also works on shared drives and for mods that do not exist yet."""

    def __init__(self, watched: Callable[[], list[Path]]) -> None:
        self._watched = watched
        self._settled = self._latest = self._stamps()
        self._next_look = 0.0

    def _stamps(self) -> Stamps:
        faults, stamps, watched = Faults(), {}, self._watched()
        images = [path for path in watched if path.suffix.lower() == ".png"]
        files = find_files([path for path in watched if path not in images], faults)
        found = [path for paths in files.values() for path in paths]
        for path in (*found, *images, *(Path(fault.place.file) for fault in faults)):
            with suppress(OSError):
                status = path.stat()
                stamps[path] = status.st_mtime_ns, status.st_size
        return stamps

    def changed(self) -> bool:
        """True once a change has stood for one look, so that a half-written file is not read."""
        if time.monotonic() < self._next_look:
            return False
        self._next_look = time.monotonic() + _INTERVAL
        earlier, self._latest = self._latest, self._stamps()
        if self._latest != earlier or self._latest == self._settled:
            return False
        self._settled = self._latest
        return True
