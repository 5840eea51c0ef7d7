"""Signals, noted for the display to report between turns rather than raised in the middle of one."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager

_ENDING = ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGBREAK")


class Signals:
    def __init__(self) -> None:
        self._arrived: set[str] = set()

    @contextmanager
    def catching(self, *names: str) -> Iterator[None]:
        """Note those of the named signals that this system has."""
        numbers = [getattr(signal, name) for name in names if hasattr(signal, name)]
        if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) == signal.SIG_IGN:  # under nohup
            numbers = [number for number in numbers if number != signal.SIGHUP]
        before = {number: signal.signal(number, self._note) for number in numbers}
        try:
            yield
        finally:
            for number, handler in before.items():
                signal.signal(number, handler)

    def take(self, *names: str) -> bool:
        """Whether any of these arrived since it was last taken."""
        found = self._arrived.intersection(names)
        self._arrived.difference_update(found)
        return bool(found)

    def take_ending(self) -> bool:
        return self.take(*_ENDING)

    def _note(self, number: int, _frame: object) -> None:
        self._arrived.add(signal.Signals(number).name)


@contextmanager
def caught_signals() -> Iterator[Signals]:
    """Note the signals that ask the program to end."""
    signals = Signals()
    with signals.catching(*_ENDING):
        yield signals
