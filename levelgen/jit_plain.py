"""Running a kernel as plain Python, with the arithmetic that numba would give it.

numba widens every number that it reads to 64 bits, where numpy would let a byte overflow. So here arrays give
Python's own numbers, and only `np.uint64` wraps round. Sums of float32 are not rounded until they are stored.
"""

import math
import operator
from collections.abc import Callable
from functools import cache
from types import FunctionType, SimpleNamespace
from typing import Any

import numpy as np
from numpy.typing import NDArray

_SPAN = 1 << 64


def _signed(number: Any) -> int:
    return (int(number) + _SPAN // 2) % _SPAN - _SPAN // 2


def _unsigned(number: Any) -> "_Unsigned":
    return _Unsigned(int(number) % _SPAN)


def _wrapping(operate: Callable[[Any, Any], Any]) -> Callable[[int, Any], Any]:
    return lambda own, other: (
        _unsigned(operate(int(own), int(other))) if type(other) is _Unsigned else operate(_signed(own), other)
    )


class _Unsigned(int):
    """With another of its kind the result is unsigned, and with any other number signed."""

    __add__ = __radd__ = _wrapping(operator.add)
    __mul__ = __rmul__ = _wrapping(operator.mul)
    __and__ = __rand__ = _wrapping(operator.and_)
    __or__ = __ror__ = _wrapping(operator.or_)
    __xor__ = __rxor__ = _wrapping(operator.xor)
    __sub__ = _wrapping(operator.sub)

    def __lshift__(self, places: int) -> "_Unsigned":
        return _unsigned(int(self) << int(places))

    def __rshift__(self, places: int) -> "_Unsigned":
        return _unsigned(int(self) >> int(places))

    def __invert__(self) -> "_Unsigned":
        return _unsigned(~int(self))


class _WideArray:
    def __init__(self, array: NDArray[Any]) -> None:
        self._array, self._is_unsigned = array, array.dtype == np.uint64
        self.shape, self.size = array.shape, array.size
        self.strides, self.ctypes = array.strides, array.ctypes
        self._has_rows = array.ndim > 1
        self.flat = _WideArray(array.reshape(-1)) if self._has_rows else self

    def __len__(self) -> int:
        return len(self._array)

    def __getitem__(self, index: Any) -> Any:
        if type(index) is slice or (self._has_rows and type(index) is not tuple):
            return _WideArray(self._array[index])
        return _Unsigned(self._array.item(index)) if self._is_unsigned else self._array.item(index)

    def __setitem__(self, index: Any, value: Any) -> None:
        try:
            self._array[index] = value
        except OverflowError:
            self._array[index] = np.int64(_signed(value)).astype(self._array.dtype)


#: All that such a kernel may use of numpy.
_NUMPY = SimpleNamespace(
    uint64=_unsigned, int64=_signed, int32=int, uint32=int, float32=float, float64=float, sqrt=math.sqrt
)


def _widened(value: Any) -> Any:
    if isinstance(value, np.ndarray):
        return _WideArray(value)
    if isinstance(value, np.generic):
        return _Unsigned(value) if isinstance(value, np.uint64) else value.item()
    if function := getattr(value, "py_func", None):
        return _with_plain_globals(function)
    return _NUMPY if value is np else value


@cache
def _with_plain_globals(function: FunctionType) -> FunctionType:
    scope = function.__globals__
    used = {name: _widened(scope[name]) for name in function.__code__.co_names if name in scope}
    return FunctionType(function.__code__, used, argdefs=function.__defaults__)


def run_plain(function: FunctionType, *args: Any) -> Any:
    """Call the function behind a kernel. So are called, in turn, those behind the kernels that it calls."""
    return _with_plain_globals(function)(*map(_widened, args))
