"""A progress bar on standard error, for jobs that turn out to be long."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

from levelgen.data.faults import printable
from levelgen.jit import Missing, compile_listeners

_PATIENCE = 0.7


@contextmanager
def progress_bar() -> Iterator[Callable[[str, float], None]]:
    """Yields a function of (what is being done, the share that is done)."""
    started, show, done = time.monotonic(), None, 0.0

    def update(label: str, share: float, *, urgent: bool = False) -> None:
        nonlocal show, done
        done = share
        if show is None and (urgent or time.monotonic() - started > _PATIENCE) and sys.stderr.isatty():
            show = stack.enter_context(_rich_bar())
        if show:
            show(printable(label), share)

    def compiling(kernel: Missing) -> None:
        update("compiling, for the first run only", done, urgent=True)

    with ExitStack() as stack:
        compile_listeners.append(compiling)
        stack.callback(compile_listeners.remove, compiling)
        yield update


@contextmanager
def _rich_bar() -> Iterator[Callable[[str, float], None]]:
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn

    columns = TextColumn("{task.description}", markup=False), BarColumn(), TaskProgressColumn()
    with Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task("", total=1)
        yield lambda label, share: bar.update(task, description=label, completed=share)
