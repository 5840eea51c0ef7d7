"""Checks for the arguments of public functions. Each error names the argument."""

import math
import operator
from collections.abc import Callable, Iterable
from difflib import get_close_matches
from numbers import Real
from typing import Any

ProgressFunc = Callable[[float], object]  # given the share of the work that is done


def whole(name: str, value: Any, low: int | None = None, high: int | None = None) -> int:
    """`value` as a plain int, which must lie in low..high."""
    try:
        result = operator.index(value)
    except TypeError:
        raise TypeError(f"{name} must be a whole number, not {value!r}") from None
    _check_range(name, result, low, high)
    return result


def number(name: str, value: Any, low: float | None = None, high: float | None = None) -> float:
    """`value` as a finite float, which must lie in low..high."""
    if not isinstance(value, (float, int, Real)):  # the first two are far quicker to test
        raise TypeError(f"{name} must be a number, not {value!r}")
    if not -math.inf < value < math.inf or abs(value) > 1e300:  # type: ignore[operator]
        raise ValueError(f"{name} must be finite, not {value!r}")
    _check_range(name, float(value), low, high)
    return float(value)


def _check_range(name: str, value: float, low: float | None, high: float | None) -> None:
    if low is not None and value < low:
        raise ValueError(f"{name} must be at least {low}, not {value}")
    if high is not None and value > high:
        raise ValueError(f"{name} must be at most {high}, not {value}")


def unknown(kind: str, name: object, known: Iterable[str]) -> str:
    """The message for a name that is not among `known`, with the nearest one or the choices."""
    choices = sorted(known)
    lowered = {choice.lower(): choice for choice in choices}
    message = f"unknown {kind} {name!r:.80}"
    if nearest := get_close_matches(str(name)[:80].lower(), lowered, n=1):
        return f"{message}; did you mean {lowered[nearest[0]]!r}?"
    listed = ", ".join(choices[:24]) + (", …" if len(choices) > 24 else "")
    return f"{message}; choose from {listed}" if choices else message
