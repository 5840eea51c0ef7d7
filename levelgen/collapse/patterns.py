"""Learning a sample's patterns, and which may lie next to which."""

from typing import NamedTuple, TypeVar

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from levelgen.collapse.blocks import BLOCK

MAX_PATTERNS = 2048  # the table of neighbours grows with the square of this: 64 MB
S = TypeVar("S", bound=np.generic)
SampleCodes = NDArray[np.uint16]
#: A set of patterns along the last axis, with a bit for each.
Sets = NDArray[np.uint64]


class Patterns(NamedTuple):
    """The distinct windows of a sample. The tables have a row for each value of each byte of a set."""

    cells: SampleCodes  # [pattern, y, x]
    everything: Sets  # [word]
    neighbours: Sets  # [row, side, word]: what may lie left of, above, right of and below those patterns
    weights: NDArray[np.int64]  # [row]: how often the sample has those patterns
    seamless: bool  # whether every pattern has a neighbour on every side


def learn(sample: SampleCodes, n: int, symmetry: int, wrap: bool) -> Patterns:
    """The n×n windows of `sample`, in the first `symmetry` of their eight turns and mirror images."""
    if wrap:
        sample = np.pad(sample, (0, n - 1), mode="wrap")
    upright = sliding_window_view(sample, (n, n)).reshape(-1, n, n)
    turned = (np.rot90(upright, index // 2, axes=(1, 2)) for index in range(symmetry))
    windows = np.concatenate([view[..., ::-1] if index % 2 else view for index, view in enumerate(turned)])
    kinds = _kinds(windows)
    counts = np.bincount(kinds)
    if len(counts) > MAX_PATTERNS:
        raise ValueError(
            f"sample has {len(counts):,} patterns, and the limit is {MAX_PATTERNS:,}; "
            "use a simpler sample, or a smaller n or symmetry"
        )
    cells = np.empty((len(counts), n, n), np.uint16)
    cells[kinds] = windows
    left, right = _overlaps(cells[:, :, 1:], cells[:, :, :-1])
    above, below = _overlaps(cells[:, 1:], cells[:, :-1])
    sides = np.stack([left, above, right, below], axis=1)
    return Patterns(
        cells,
        as_sets(np.ones(len(cells), np.bool_)),
        _by_byte(sides, np.bitwise_or),
        _by_byte(counts.astype(np.int64), np.add),
        bool(sides.any(axis=2).all()),
    )


def as_sets(members: NDArray[np.bool_]) -> Sets:
    """Pack the last axis, which has a truth value for each pattern."""
    padded = np.zeros((*members.shape[:-1], members.shape[-1] + -members.shape[-1] % (64 * BLOCK)), np.bool_)
    padded[..., : members.shape[-1]] = members
    return np.packbits(padded, axis=-1, bitorder="little").view(np.uint64)


def _kinds(blocks: SampleCodes) -> NDArray[np.intp]:
    """A number for each block, the same for those that are equal."""
    base, kinds, limit = int(blocks.max(initial=0)) + 1, np.zeros(len(blocks), np.int64), 1
    for column in blocks.reshape(len(blocks), blocks[0].size).T:
        if limit * base >= 2**63:  # number what has been read afresh, to make room for more digits
            kinds, limit = np.unique(kinds, return_inverse=True)[1], len(blocks)
        kinds, limit = kinds * base + column, limit * base
    return np.unique(kinds, return_inverse=True)[1]


def _overlaps(trailing: SampleCodes, leading: SampleCodes) -> tuple[Sets, Sets]:
    """For each pattern: those that end as it begins, and those that begin as it ends."""
    ends, beginnings = _kinds(np.concatenate([trailing, leading])).astype(np.int16).reshape(2, -1)
    return as_sets(beginnings[:, None] == ends), as_sets(ends[:, None] == beginnings)


def _by_byte(each: NDArray[S], combine: np.ufunc) -> NDArray[S]:
    """Combine the entries of every subset of each eight patterns, so that a set is read a byte at a time."""
    eights = np.zeros((-(-len(each) // 8), 8, *each.shape[1:]), each.dtype)
    eights.reshape(-1, *each.shape[1:])[: len(each)] = each
    table = np.empty((len(eights), 256, *each.shape[1:]), each.dtype)
    table[:, 0] = 0
    for bit in range(8):
        combine(table[:, : 1 << bit], eights[:, bit, None], out=table[:, 1 << bit : 2 << bit])
    return table.reshape(-1, *each.shape[1:])
