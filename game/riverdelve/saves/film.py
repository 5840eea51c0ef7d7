"""Footage that can be wound both ways."""

from collections.abc import Iterator
from typing import NamedTuple

import msgspec
import numpy as np
from numpy.typing import NDArray

from levelgen.autotile import AutotileTable
from levelgen.data.values import Glyphs
from levelgen.geometry import Cell, Mask, Rect, cells_of, covering
from levelgen.tiles import Tile
from riverdelve.saves.footage import LIGHT_STEPS, Frame, Legend, Patch, TileLook

_SIDE = 64
_BLANK = TileLook(" ", (0, 0, 0), (0, 0, 0))

_Remembered = NDArray[np.uint16]  # [tile or height, y, x]; tile 0 is unseen


class _Change(NamedTuple):
    """Swapping its values with the ground's makes the change, and swapping again undoes it."""

    area: Rect
    cells: Mask
    values: _Remembered


class Film:
    """Frames are read as they are needed. If one cannot be, the film ends there and `fault` says why."""

    def __init__(self, frames: Iterator[Frame], length: int) -> None:
        self.length, self.position, self.fault = length, -1, ""
        #: The tiles and the autotile tables of every legend so far.
        self.legend = Legend([_BLANK], {})
        #: Each with the index of its frame.
        self.messages: list[tuple[int, str, str, int]] = []
        self._source = frames
        self._frames: list[tuple[Frame, _Change | None]] = []
        self._numbers = np.zeros(2**16, np.uint16)
        self._chunks: dict[tuple[str, Cell], _Remembered] = {}
        self.seek(0)
        if self.position < 0:
            raise ValueError(self.fault or "the replay is empty")

    @property
    def frame(self) -> Frame:
        return self._frames[self.position][0]

    def seek(self, position: int) -> None:
        """Go to a frame, or to the nearer end."""
        while len(self._frames) <= min(position, self.length - 1):
            try:
                self._read(next(self._source))
            except (StopIteration, ValueError) as error:
                self.length, self.fault = len(self._frames), str(error)
        position = min(max(position, 0), self.length - 1)
        for index in (*range(self.position + 1, position + 1), *range(self.position, position, -1)):
            frame, change = self._frames[index]
            if change:
                self._swap(frame.stage, change)
        self.position = position

    def ground(self, area: Rect) -> _Remembered:
        """As the player remembered it."""
        ground = np.zeros((2, area.height, area.width), np.uint16)
        for chunk, shared in self._pieces(self.frame.stage, area):
            ground[:, *shared.within(area)] = chunk
        return ground

    def _read(self, frame: Frame) -> None:
        if frame.legend:
            self._learn(frame.legend, frame.turn)
        change = None
        try:
            light_in(frame)
            watched_in(frame)
            if frame.learnt:
                values = np.frombuffer(frame.learnt.values, "<u2").reshape(2, -1)
                cells = mask_of(frame.learnt)
                ground = np.zeros((2, *cells.shape), np.uint16)
                ground[:, cells] = self._numbers[values[0]], values[1]
                change = _Change(Rect(*frame.learnt.area), cells, ground)
        except ValueError:
            raise ValueError(f"the footage is damaged at turn {frame.turn}") from None
        self.messages += [(len(self._frames), *message) for message in frame.messages]
        self._frames.append((frame, change))

    def _learn(self, more: Legend, turn: int) -> None:
        tiles = list(dict.fromkeys([*self.legend.tiles, *more.tiles]))
        if len(tiles) + len(more.tiles) >= 2**16:
            raise ValueError("the footage has too many tiles")
        try:
            tiles_in(more)
        except ValueError as error:
            raise ValueError(f"the footage is damaged at turn {turn}: {error}") from None
        numbers = {look: number for number, look in enumerate(tiles)}
        self._numbers[: len(more.tiles)] = [numbers[look] for look in more.tiles]
        self.legend = Legend(tiles, self.legend.tables | more.tables)

    def _swap(self, stage: str, change: _Change) -> None:
        for chunk, shared in self._pieces(stage, change.area):
            there = shared.within(change.area)
            values, cells = change.values[:, *there], change.cells[there]
            chunk[:, cells], values[:, cells] = values[:, cells], chunk[:, cells]

    def _pieces(self, stage: str, area: Rect) -> Iterator[tuple[_Remembered, Rect]]:
        for x, y in cells_of(covering(area, _SIDE)):
            if (key := (stage, (x, y))) not in self._chunks:
                self._chunks[key] = np.zeros((2, _SIDE, _SIDE), np.uint16)
            whole = Rect(x * _SIDE, y * _SIDE, _SIDE, _SIDE)
            shared = whole.overlap(area)
            yield self._chunks[key][:, *shared.within(whole)], shared


def tiles_in(legend: Legend) -> tuple[list[Tile], dict[str, AutotileTable]]:
    looks = enumerate(map(msgspec.structs.asdict, legend.tiles))
    tiles = [Tile(f"tile_{number}", **fields) for number, fields in looks]
    tables = {
        name: AutotileTable(bits=bits, glyphs=Glyphs(glyphs), hollow=hollow)
        for name, (bits, glyphs, hollow) in legend.tables.items()
    }
    return tiles, tables


def light_in(frame: Frame) -> tuple[Mask, NDArray[np.float32]]:
    """Over `frame.seen.area`: what was in view, and its light, where 1 is full daylight."""
    cells = mask_of(frame.seen)
    light = np.zeros((*cells.shape, 3), np.float32)
    if frame.daylight:
        light[:] = np.array(frame.daylight) / 255
    else:
        light[cells] = (np.frombuffer(frame.seen.values, np.uint8).reshape(-1, 3) / LIGHT_STEPS) ** 2
    return cells, light


def watched_in(frame: Frame) -> tuple[Rect, Mask, Mask] | None:
    """An area, the ground in it that was watched, and the part of that which is marked."""
    if not (patch := frame.watched):
        return None
    cells = mask_of(patch)
    plain = np.zeros_like(cells)
    plain[cells] = np.frombuffer(patch.values, np.uint8) if patch.values else False
    return Rect(*patch.area), cells, plain


def mask_of(patch: Patch) -> Mask:
    """Its cells, over its area."""
    _, _, width, height = patch.area
    bits = np.frombuffer(patch.cells, np.uint8).reshape(height, -1)
    if not 0 < width <= 8 * bits.shape[1]:
        raise ValueError("too few cells")
    return np.unpackbits(bits, axis=1, count=width).view(np.bool_)
