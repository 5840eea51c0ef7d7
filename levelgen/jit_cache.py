"""numba's disk cache, made safe against stale callees, damaged files and folders that cannot be written."""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from types import FunctionType
from typing import Any

import numba
from numba.core.caching import FunctionCache, IndexDataCacheFile, NullCache
from numba.core.runtime import rtsys

Announce = Callable[[str, Callable[[], bool]], None]
StandIn = Callable[[tuple[Any, ...]], Callable[..., Any] | None]


def cached_dispatcher(function: FunctionType, announce: Announce, stand_in: StandIn, allocates: bool) -> Any:
    """`announce` is given the function's name, and a test of the cache, whenever it is about to be compiled.

    Before that, `stand_in` is given the arguments, and may return something else to call this once.
    """
    if numba.config.DISABLE_JIT:  # most kernels would then overflow, and give wrong results
        raise ValueError("levelgen needs numba's compiler: unset NUMBA_DISABLE_JIT")
    dispatcher = numba.njit(function, nogil=True, no_cfunc_wrapper=True, error_model="numpy", _nrt=allocates)
    try:
        dispatcher._cache = _DiskCache(function, announce)
    except RuntimeError:  # numba found no folder that it may write to
        dispatcher._cache = _NoCache(function, announce)
    dispatcher.targetoptions.update(getattr(function, "numba_options", {}))
    compile_for = dispatcher._compile_for_args

    def callable_for(*args: Any) -> Any:
        if other := stand_in(args):
            types = tuple(map(dispatcher.typeof_pyval, args))
            if not dispatcher._cache.holds(types, dispatcher.targetctx):
                return other
        return compile_for(*args)

    dispatcher._compile_for_args = callable_for
    return dispatcher


@cache
def _file_digest(path: str) -> bytes:
    return hashlib.blake2b(Path(path).read_bytes(), digest_size=8).digest()


def _dependencies(function: FunctionType, found: dict[str, bytes]) -> dict[str, bytes]:
    """What gets baked into the machine code: the source of every callee, and the constants they read."""
    found[f"{function.__module__}:{function.__name__}"] = _file_digest(function.__code__.co_filename)
    for name in function.__code__.co_names:
        value = function.__globals__.get(name)
        callee = getattr(value, "py_func", None)
        if callee and f"{callee.__module__}:{callee.__name__}" not in found:
            _dependencies(callee, found)
        elif isinstance(value, int | float | tuple) or hasattr(value, "__array_interface__"):
            found[f"{function.__module__}.{name}"] = repr(value).encode()
    return found


class _Files(IndexDataCacheFile):  # type: ignore[misc]
    """Names each file by its key. numba numbers them, so racing or killed processes could mix them up."""

    def save(self, key: Any, data: Any) -> None:
        name = self._data_name(int.from_bytes(hashlib.blake2b(repr(key).encode(), digest_size=6).digest()))
        self._save_data(name, data)
        self._save_index(self._load_index() | {key: name})


class _DiskCache(FunctionCache):  # type: ignore[misc]
    def __init__(self, function: FunctionType, announce: Announce) -> None:
        super().__init__(function)
        self._announce = announce
        stamp = self._impl.locator.get_source_stamp()
        self._cache_file = _Files(self.cache_path, self._impl.filename_base, stamp)

    def _index_key(self, sig: Any, codegen: Any) -> Any:
        baked_in = repr(sorted(_dependencies(self._py_func, {}).items())).encode()
        return super()._index_key(sig, codegen), hashlib.blake2b(baked_in).digest(), numba.config.BOUNDSCHECK

    def holds(self, sig: Any, target_context: Any) -> bool:
        with suppress(Exception):  # a damaged index
            return self._index_key(sig, target_context.codegen()) in self._cache_file._load_index()
        return False

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        compiled = None
        try:
            # numba would first load its whole compiler, which takes longer than importing it. Machine code
            # needs only the runtime.
            rtsys.initialize(target_context)
            compiled = self._load_overload(sig, target_context)
        except Exception:  # a damaged file can fail in any way; compiling again replaces it
            with suppress(OSError):
                self.flush()
        if compiled is None:
            self._announce(self._py_func.__name__, partial(self.holds, sig, target_context))
        return compiled

    def save_overload(self, sig: Any, data: Any) -> None:
        with suppress(Exception):  # a full disk, or a damaged index that cannot be replaced
            super().save_overload(sig, data)


class _NoCache(NullCache):  # type: ignore[misc]
    def __init__(self, function: FunctionType, announce: Announce) -> None:
        self._function, self._announce = function, announce

    def holds(self, sig: Any, target_context: Any) -> bool:
        return False

    def load_overload(self, sig: Any, target_context: Any) -> None:
        self._announce(self._function.__name__, lambda: False)
