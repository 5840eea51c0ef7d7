"""Random numbers that are the same in every process, on every machine and with every numpy."""

import hashlib
import secrets
from bisect import bisect
from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate
from math import prod
from numbers import Integral
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from levelgen.arguments import whole
from levelgen.jit import kernel, uncompiled

Seed = int | str
T = TypeVar("T")

_STEP = np.uint64(0x9E3779B97F4A7C15)
_X_STEP = np.uint64(0xC2B2AE3D27D4EB4F)
_Y_STEP = np.uint64(0x165667B19E3779F9)
_BLOCKS = 128, 4096  # how many numbers are drawn ahead: at first, and in a long run of single ones


def resolve_seed(seed: Seed | None) -> Seed:
    """The seed itself, or a fresh one, short enough to type, for None."""
    if seed is None:
        return secrets.randbelow(10**9)
    if isinstance(seed, str):
        return seed
    if isinstance(seed, Integral):
        return int(seed)
    raise TypeError(f"seed must be an int, a str or None, not {seed!r}")


def derive(seed: Seed, *labels: Seed) -> int:
    """A 63-bit key for the stream that the labels name. It fits an int64, and is a seed itself.

    7 and "7" are one seed, so a seed means the same whether it was typed or passed.
    """
    parts = [part if isinstance(part, str) else _digits(int(part)) for part in (seed, *labels)]
    text = "".join(f"{len(part)}:{part}" for part in parts)
    digest = hashlib.blake2b(text.encode(errors="surrogatepass"), digest_size=8).digest()
    return int.from_bytes(digest) >> 1


def _digits(value: int) -> str:
    return str(value) if value.bit_length() < 2000 else hex(value)  # Python limits decimal conversion


@kernel
def scramble(bits: Any) -> Any:
    """SplitMix64's finaliser, for a uint64 or an array of them. An array is changed in place."""
    bits ^= bits >> np.uint64(30)
    bits *= np.uint64(0xBF58476D1CE4E5B9)
    bits ^= bits >> np.uint64(27)
    bits *= np.uint64(0x94D049BB133111EB)
    bits ^= bits >> np.uint64(31)
    return bits


@kernel
def hash_at(key: int, x: int, y: int) -> Any:
    """64 random bits that belong to a place, for use in kernels."""
    return scramble(np.uint64(key) + np.uint64(x) * _X_STEP + np.uint64(y) * _Y_STEP)


@kernel
def chance_at(key: int, x: int, y: int) -> float:
    """A number in [0, 1) that belongs to a place, for use in kernels."""
    return float(np.int64(hash_at(key, x, y) >> np.uint64(11))) * 2.0**-53


def hash_grid(key: int, x: int, y: int, width: int, height: int) -> NDArray[np.uint64]:
    """`hash_at` for a whole window, with nothing to compile."""
    columns = np.arange(x, x + width, dtype=np.int64).view(np.uint64) * _X_STEP + np.uint64(key)
    rows = np.arange(y, y + height, dtype=np.int64).view(np.uint64) * _Y_STEP
    bits: NDArray[np.uint64] = uncompiled(scramble)(rows[:, None] + columns)
    return bits


def chance_grid(key: int, x: int, y: int, width: int, height: int) -> NDArray[np.float64]:
    """`chance_at` for a whole window, with nothing to compile."""
    return _unit(hash_grid(key, x, y, width, height))


def order_of(hashes: NDArray[np.uint64]) -> NDArray[np.intp]:
    """`hashes.argsort()`. A plain sort is far quicker, so each hash carries its index in its low bits."""
    low = np.uint64(2 ** len(hashes).bit_length() - 1)
    tagged = np.sort(hashes & ~low | np.arange(len(hashes), dtype=np.uint64))
    if ((tagged[1:] ^ tagged[:-1]) <= low).any():  # two differ only in the bits that were given up
        return hashes.argsort()
    order: NDArray[np.intp] = (tagged & low).astype(np.intp)
    return order


def _unit(bits: NDArray[np.uint64]) -> NDArray[np.float64]:
    bits >>= np.uint64(11)
    return np.multiply(bits.view(np.int64), 2.0**-53, dtype=np.float64)


class Rng:
    """One stream of random numbers. `key` and `position` are its whole state."""

    def __init__(self, seed: Seed, *labels: Seed, position: int = 0) -> None:
        self.key = derive(seed if isinstance(seed, str) else whole("seed", seed), *labels)
        self.position = position
        self._ahead: list[float] = []
        self._block = _BLOCKS[0]

    def floats(self, *shape: int) -> NDArray[np.float64]:
        """An array of the next numbers in [0, 1)."""
        count = int(prod(shape))
        values = self._peek(count + _BLOCKS[0])  # single ones often follow, and come cheaply now
        self.position += count
        self._ahead, self._block = values[count:][::-1].tolist(), _BLOCKS[0]
        return values[:count].reshape(shape)

    def _peek(self, count: int) -> NDArray[np.float64]:
        counter = np.arange(self.position, self.position + count, dtype=np.uint64)
        return _unit(uncompiled(scramble)(counter * _STEP + np.uint64(self.key)))

    def random(self) -> float:
        if not self._ahead:
            self._ahead = self._peek(self._block)[::-1].tolist()
            self._block = min(2 * self._block, _BLOCKS[1])
        self.position += 1
        return self._ahead.pop()

    def chance(self, probability: float) -> bool:
        return self.random() < probability

    def below(self, limit: int) -> int:
        return int(self.random() * limit)

    def between(self, low: int, high: int) -> int:
        """A whole number from low to high, both included."""
        return low + int(self.random() * (high - low + 1))

    def choice(self, options: Sequence[T]) -> T:
        return options[self.below(len(options))]

    def weighted(self, weights: Mapping[T, float]) -> T:
        totals = list(accumulate(weights.values()))
        return list(weights)[bisect(totals, self.random() * totals[-1])]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        return sorted(items, key=lambda _: self.random())

    def fork(self) -> int:
        """A fresh key, to pass as the seed of another function or to a kernel."""
        return self.below(2**53)
