"""Compiled kernels that cost nothing until they are first called.

Importing numba takes longer than everything else at start-up, so `@kernel` only records the function.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from threading import Event, RLock
from types import FunctionType
from typing import Any, NamedTuple, TypeVar, cast

F = TypeVar("F", bound=Callable[..., Any])


class Missing(NamedTuple):
    """A kernel that is not in the cache."""

    name: str
    #: Whether another process has put it there since.
    has_arrived: Callable[[], bool]


#: Each is called on the thread that is about to spend seconds compiling a kernel.
compile_listeners: list[Callable[[Missing], None]] = []
#: While it is set, a `portable_kernel` that is not in the cache runs as plain Python, rather than wait.
hurry = Event()
_loading = RLock()
#: With a first argument any larger, plain Python would take longer than compiling.
MOST_FOR_PYTHON = 2**16


@contextmanager
def pace(*, hurried: bool) -> Iterator[None]:
    """Set or clear `hurry` for a while."""
    was_hurried = hurry.is_set()
    (hurry.set if hurried else hurry.clear)()
    try:
        yield
    finally:
        (hurry.set if was_hurried else hurry.clear)()


def _announce(name: str, has_arrived: Callable[[], bool]) -> None:
    for listener in compile_listeners:
        listener(Missing(name, has_arrived))


class Kernel:
    """Stands in for a numba dispatcher, and puts the real one in its place on first use."""

    def __init__(self, py_func: FunctionType, *, allocates: bool = True, portable: bool = False) -> None:
        self.py_func, self._allocates, self._portable = py_func, allocates, portable
        self._dispatcher: Any = None

    def __call__(self, *args: Any) -> Any:
        return (self._dispatcher or self._load())(*args)

    def _stand_in(self, args: tuple[Any, ...]) -> Callable[..., Any] | None:
        """What to call while there is no machine code, if anything."""
        if self._portable and hurry.is_set() and args[0].size <= MOST_FOR_PYTHON:
            from levelgen.jit_plain import run_plain

            return partial(run_plain, self.py_func)
        return None

    def _load(self) -> Any:
        from levelgen.jit_cache import cached_dispatcher

        with _loading:
            if self._dispatcher is None:
                # Compiled code finds its callees among the module's globals, so those must be real too.
                scope = self.py_func.__globals__
                waiting = {name: value for name, value in scope.items() if isinstance(value, Kernel)}
                own = [
                    other
                    for other in waiting.values()
                    if type(other) is Kernel and other.py_func.__globals__ is scope
                ]
                made = {
                    other: cached_dispatcher(other.py_func, _announce, other._stand_in, other._allocates)
                    for other in own
                }
                scope.update({name: made.get(other) or other._load() for name, other in waiting.items()})
                for other, dispatcher in made.items():
                    other._dispatcher = dispatcher
        return self._dispatcher


def kernel(function: F) -> F:
    """Compile a module-level function on first call: cached on disk, and without the GIL.

    Call it with positional arguments. It may call kernels that its module defines or imports by name.
    """
    return cast(F, Kernel(cast(FunctionType, function)))


def bare_kernel(function: F) -> F:
    """A kernel that neither makes an array nor returns one, and so has no references to count.

    It is quicker to compile and to call.
    """
    return cast(F, Kernel(cast(FunctionType, function), allocates=False))


def portable_kernel(function: F) -> F:
    """A bare kernel that `jit_plain` can run as well, in a `hurry`. Its first argument is an array."""
    return cast(F, Kernel(cast(FunctionType, function), allocates=False, portable=True))


def portable_list_kernel(function: F) -> F:
    """A portable kernel that makes lists, and so cannot be bare."""
    return cast(F, Kernel(cast(FunctionType, function), portable=True))


class _Late(Kernel):
    def __init__(self, make: Callable[[], Any], plain: Callable[..., Any]) -> None:
        super().__init__(cast(FunctionType, plain))
        self._make = make

    def _load(self) -> Any:
        if not self._dispatcher:
            self._dispatcher = self._make()
            self._dispatcher.py_func = self.py_func
        return self._dispatcher


def made_late(make: Callable[[], Any], plain: Callable[..., Any] | None = None) -> Any:
    """For a numba object that other modules' kernels call: `make` builds it when they are first loaded.

    `plain` takes its place in a portable kernel that runs as Python.
    """
    return _Late(make, plain or make)


def uncompiled(function: F) -> F:
    """The plain Python behind a kernel, for callbacks and whole-array arguments."""
    return cast(F, cast(Kernel, function).py_func)
