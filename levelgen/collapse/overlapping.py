"""`wave_collapse`: checking its arguments, and saying why it failed."""

from collections.abc import Iterable, Mapping
from math import ceil
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from levelgen.arguments import whole
from levelgen.collapse.connecting import Connector
from levelgen.collapse.limits import MAX_N, MAX_SAMPLE_SIDE
from levelgen.collapse.mosaic import Mosaic
from levelgen.collapse.patterns import learn
from levelgen.collapse.wave import Demands
from levelgen.geometry import Cell
from levelgen.level import MAX_SIDE
from levelgen.seeds import Rng, Seed, resolve_seed

_MAX_WORDS = 2**23  # cells, times the 64-bit words in a set of patterns
_PATIENCE = 200_000
_FIRST_PIN = 3  # after ANY, FLOOR and NOT_FLOOR comes a demand for each value
_STARTS = 2


class CollapseError(ValueError):
    """No grid was found; the message says why. `seed` is the one that was used."""

    seed: Seed


class Collapsed(np.ndarray[Any, np.dtype[Any]]):
    """The array that `wave_collapse` returns when it picks the seed itself, which is then in `seed`."""

    seed: Seed | None = None

    def __reduce_ex__(self, protocol: SupportsIndex) -> tuple[Any, ...]:
        return _labelled, (self.view(np.ndarray), self.seed)  # numpy would drop the seed


def _labelled(cells: NDArray[Any], seed: Seed | None) -> Collapsed:
    labelled = cells.view(Collapsed)
    labelled.seed = seed
    return labelled


def wave_collapse(
    sample: ArrayLike,
    width: int,
    height: int,
    *,
    n: int = 3,
    symmetry: int = 8,
    wrap_sample: bool = True,
    connected: Iterable[int] | int | None = None,
    pinned: Mapping[Cell, int] | None = None,
    seed: Seed | None = None,
) -> NDArray[Any]:
    """An int[y, x] in which every n×n window is one that `sample` has, or else a CollapseError.

    `symmetry` is how many turns and mirror images of a window count: 1 is none, 2 adds left to right,
    and 8 is all. With `wrap_sample`, windows run over the sample's edges. The cells with the values in
    `connected` form one four-way region. `pinned` fixes cells, as {(x, y): value}.
    """
    grid = _checked_sample(sample)
    width, height = whole("width", width, 1, MAX_SIDE), whole("height", height, 1, MAX_SIDE)
    n, symmetry = whole("n", n, 1, MAX_N), whole("symmetry", symmetry, 1, 8)
    if not wrap_sample and n > min(grid.shape):
        raise ValueError(
            f"n is {n}, but the sample is only {grid.shape[1]}x{grid.shape[0]} and does not wrap"
        )
    used = resolve_seed(seed)
    values, codes = np.unique(grid, return_inverse=True)
    patterns = learn(codes.reshape(grid.shape).astype(np.uint16), n, symmetry, wrap_sample)
    if width * height > (most := _MAX_WORDS // max(ceil(len(patterns.cells) / 64), 2)):
        raise ValueError(
            f"width and height give {width * height:,} cells; "
            f"with {len(patterns.cells)} patterns the limit is {most:,}"
        )
    code_of = {int(value): code for code, value in enumerate(values)}
    is_floor = _floor_values(connected, code_of)
    kinds = np.vstack([np.ones_like(is_floor), is_floor, ~is_floor, np.eye(len(values), dtype=np.bool_)])
    mosaic = Mosaic(patterns, kinds, _pins(pinned, code_of, width, height), Rng(used, "wave_collapse"))
    try:
        _lay(mosaic, is_floor)
    except CollapseError as error:
        error.seed = used
        raise
    result = values[mosaic.values(mosaic.places, mosaic.chosen)]
    return _labelled(result, used) if seed is None else result


def _lay(mosaic: Mosaic, is_floor: NDArray[np.bool_]) -> None:
    size = f"{mosaic.bounds.width}x{mosaic.bounds.height}"
    for _ in range(_STARTS):
        attempt = mosaic.attempt(mosaic.places, _PATIENCE)
        where = "near {},{}".format(*attempt.stuck)
        if attempt.is_impossible:
            was_pinned = mosaic.demands.any()
            mosaic.demands[:] = 0
            if was_pinned and not mosaic.attempt(mosaic.places, 0).is_impossible:
                raise CollapseError(f"pinned: no pattern of the sample fits the pinned cells {where}")
            raise CollapseError(
                f"sample: its patterns cannot fill {size}, as they lead only to its edge; "
                "repeat its features, use a smaller n, or set wrap_sample"
            )
        if attempt.chosen is None:
            pins = " and the pinned cells" if mosaic.demands.any() else ""
            raise CollapseError(
                f"sample: its patterns{pins} kept contradicting each other {where} of {size}; "
                "use a smaller n, a higher symmetry or a more varied sample"
            )
        mosaic.chosen[:] = attempt.chosen
        if not is_floor.any() or (regions := Connector(mosaic, is_floor).connect()) == 1:
            return
    pins = ", or move the pinned cells" if mosaic.demands.any() else ""
    found = f"stayed in {regions} regions" if regions else "found no place"
    raise CollapseError(
        f"connected: those values {found} at {size}; draw more doorways and junctions in the sample{pins}"
    )


def _checked_sample(sample: ArrayLike) -> NDArray[Any]:
    try:
        grid = np.asarray(sample)
    except ValueError:
        raise ValueError("sample must have rows that are equally long") from None
    if grid.ndim != 2 or not grid.size:
        raise ValueError(f"sample must be a grid [y, x] that is not empty, but its shape is {grid.shape}")
    if grid.dtype.kind not in "biu":
        raise TypeError(f"sample must hold whole numbers, not {grid.dtype}")
    if max(grid.shape) > MAX_SAMPLE_SIDE:
        raise ValueError(f"sample is {grid.shape[1]}x{grid.shape[0]}; the limit is {MAX_SAMPLE_SIDE} a side")
    return grid


def _number(name: str, value: Any) -> int:
    return int(value) if isinstance(value, np.bool_) else whole(name, value)


def _floor_values(connected: Iterable[int] | int | None, code_of: dict[int, int]) -> NDArray[np.bool_]:
    if connected is None:
        connected = ()
    listed = connected if isinstance(connected, Iterable) else [connected]
    wanted = {_number("each value in connected", value) for value in listed}
    if wanted and wanted.isdisjoint(code_of):
        raise ValueError(f"connected: the sample has none of the values {sorted(wanted)!r:.80}")
    return np.array([value in wanted for value in code_of])


def _pins(pinned: Mapping[Cell, int] | None, code_of: dict[int, int], width: int, height: int) -> Demands:
    demands = np.zeros((height, width), np.int32)
    if pinned is not None and not isinstance(pinned, Mapping):
        raise TypeError(f"pinned must be a mapping {{(x, y): value}}, not {pinned!r:.80}")
    for cell, value in (pinned or {}).items():
        if not isinstance(cell, tuple) or len(cell) != 2:
            raise TypeError(f"pinned: a key must be (x, y), not {cell!r:.80}")
        x, y = whole("each x in pinned", cell[0]), whole("each y in pinned", cell[1])
        if not (0 <= x < width and 0 <= y < height):
            raise ValueError(f"pinned: the cell {x},{y} is outside {width}x{height}")
        if (code := code_of.get(_number("each value in pinned", value))) is None:
            raise ValueError(f"pinned: the value {value} at {x},{y} is not in the sample")
        demands[y, x] = _FIRST_PIN + code
    return demands
