"""The land round the eye, as nested levels of detail in a fixed amount of memory."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from levelgen.view.buildings import Records
from levelgen.view.faces import FACE
from levelgen.view.patches import SIDE, Parcel
from levelgen.view.texels import BLEND, LEVELS, RING, SKYLINE, STRIDE, height_at
from levelgen.view.trees import TREE
from levelgen.view.viewpoint import Lens, Viewpoint

PatchKey = tuple[int, int, int]  # level, column, row

MAX_DETAIL = 400
_EMPTY = np.iinfo(np.int64).min
_SLOTS = RING // SIDE
_SIZES = (SIDE << np.arange(LEVELS))[:, None, None]  # of a patch, in tiles
_CELLS = 1 << np.arange(LEVELS)
_SLACK = 3  # cells beyond a level's reach that reading between cells may touch
_AHEAD = 40  # cells beyond it that are loaded before they are needed


class Rings:
    """Each level wraps round, so that a patch coming into range replaces one that was left behind."""

    def __init__(self) -> None:
        self.heights = np.zeros((LEVELS, RING + 1, STRIDE), np.int64)
        self.texels = np.zeros(self.heights.shape, np.int64)
        self._skylines = self.texels.view(np.uint8)[..., SKYLINE::8]
        self._spare = np.zeros(self.heights.shape, np.uint8)  # the skylines that the sun is not behind
        self._western = False
        self._held = np.full((2, LEVELS, _SLOTS, _SLOTS), _EMPTY)
        self._standing: dict[tuple[int, ...], tuple[bytes, list[bytes]]] = {}

    def put(self, key: PatchKey, parcel: Parcel) -> None:
        level, column, row = key
        x, y = column * SIDE % RING, row * SIDE % RING
        cells = level, slice(y, y + SIDE), slice(x, x + SIDE)
        self.heights[cells], self.texels[cells], self._spare[cells] = parcel[:3]
        if self._western:
            self._swap(cells)
        for store in (self.texels[level], self._spare[level]):
            store[y : y + SIDE, RING] = store[y : y + SIDE, 0]
            store[RING] = store[0]
        self._held[:, level, y // SIDE, x // SIDE] = column, row
        faces = [
            parcel.faces[: np.count_nonzero(parcel.faces["level"] >= least)].tobytes() for least in range(3)
        ]
        # Bytes are quicker to join than records.
        self._standing[level, y // SIDE, x // SIDE] = parcel.trees.tobytes(), faces

    def face_sun(self, *, western: bool) -> None:
        """Put the skylines of one side in the texels."""
        if western != self._western:
            self._western = western
            if self._standing:
                self._swap(...)

    def _swap(self, cells: Any) -> None:
        self._skylines[cells], self._spare[cells] = self._spare[cells], self._skylines[cells].copy()

    def height(self, lens: Lens, level: int) -> float:
        """Of the ground under the eye, as one level has it."""
        return float(height_at(self.heights.ravel(), level, int(lens.x * 256), int(lens.y * 256)))

    def standing(self, outlook: "Outlook", reaches: NDArray[np.float64]) -> tuple[Records, Records]:
        """The trees and the faces that may show, nearest first."""
        shown = outlook.seen & outlook.held & (outlook.distances < reaches[:, None, None])
        shown[3:] = False
        order = np.argsort(distances := outlook.distances[shown])
        found = [self._standing[tuple(slot)] for slot in np.argwhere(shown)[order].tolist()]
        levels = np.searchsorted(reaches, distances[order], "right").tolist()
        faces = b"".join([some[level] for (_, some), level in zip(found, levels, strict=True)])
        return np.frombuffer(b"".join([trees for trees, _ in found]), TREE), np.frombuffer(faces, FACE)

    def outlook(self, eye: Viewpoint, lens: Lens) -> "Outlook":
        return Outlook(eye, lens, self._held)


class Outlook:
    """The patches that belong in each slot [level, row, column], for one viewpoint."""

    def __init__(self, eye: Viewpoint, lens: Lens, held: NDArray[np.int64]) -> None:
        def nearest(place: float, slots: NDArray[np.int64]) -> NDArray[np.int64]:
            first = np.floor(place / _SIZES + 0.5).astype(np.int64) - _SLOTS // 2
            patches: NDArray[np.int64] = first + (slots - first) % _SLOTS
            return patches

        slots = np.arange(_SLOTS)
        self._columns, self._rows = nearest(eye.x, slots), nearest(eye.y, slots[:, None])
        east, south = (self._columns + 0.5) * _SIZES - eye.x, (self._rows + 0.5) * _SIZES - eye.y
        self.distances = np.hypot(*(np.maximum(np.abs(part) - _SIZES / 2, 0) for part in (east, south)))
        ahead, aside = east * lens.ahead_x + south * lens.ahead_y, south * lens.ahead_x - east * lens.ahead_y
        half = math.atan((lens.middle + 2) / lens.focal)
        self.seen = np.abs(aside) * math.cos(half) - ahead * math.sin(half) < 0.9 * _SIZES
        self.held = (held[0] == self._columns) & (held[1] == self._rows)

    def missing(self, detail: int, *, all_round: bool) -> list[PatchKey]:
        """The most wanted first: near before far, coarse before fine, and ahead before behind."""
        cells = self.distances / _CELLS[:, None, None]
        wanted = ~self.held & (cells < detail + (_AHEAD if all_round else _SLACK)) & (self.seen | all_round)
        urgency = cells + 200 * ~self.seen - 25 * np.arange(LEVELS)[:, None, None]
        level, row, column = (part[np.argsort(urgency[wanted])] for part in np.nonzero(wanted))
        columns, rows = self._columns[level, 0, column], self._rows[level, row, 0]
        return list(zip(level.tolist(), columns.tolist(), rows.tolist(), strict=True))

    def reaches(self, detail: int) -> NDArray[np.float64]:
        """How far each level can be drawn, in tiles: up to its nearest gap in view."""
        gaps = np.where(self.seen & ~self.held, self.distances, np.inf).min(axis=(1, 2))
        return nested(np.minimum(gaps - _SLACK * _CELLS, detail * _CELLS))


def nested(reaches: NDArray[np.float64]) -> NDArray[np.float64]:
    """Cut back so that each level has ended before the next starts to give way."""
    result = np.maximum(reaches, 1e-3)
    for level in reversed(range(LEVELS - 1)):
        result[level] = min(result[level], BLEND * result[level + 1])
    return result
