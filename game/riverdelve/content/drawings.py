"""The built-in sprites: text drawings in assets/sprites, found by the name of a tile or an entity."""

import re
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from levelgen.arguments import unknown
from levelgen.assets import ASSETS
from levelgen.data.faults import Faults, Place
from levelgen.data.files import read_toml
from levelgen.data.mods import visible_files
from levelgen.data.schema import Entry, read_entry
from levelgen.data.values import Colour
from levelgen.geometry import neighbours
from levelgen.tiles import Tile
from riverdelve.insets import Inks

SIDE = 12
_CLEAR = "."
_TERM = re.compile(r"(?:(\d*\.?\d+) )?(\S+)")
_OUTLINE = 0, 0, 0.02, 0.02, 0.04, 0.85
#: Each quarter of a cell, with the bits of the neighbours above or below it, beside it, and at its corner.
_QUARTERS = (
    (np.s_[: SIDE // 2, : SIDE // 2], 1, 4, 16),
    (np.s_[: SIDE // 2, SIDE // 2 :], 1, 8, 32),
    (np.s_[SIDE // 2 :, : SIDE // 2], 2, 4, 64),
    (np.s_[SIDE // 2 :, SIDE // 2 :], 2, 8, 128),
)


class Drawing(Entry, frozen=True, kw_only=True):
    """Shapes laid over one another, the last on top. Beneath them is one of `variants`, by place."""

    layers: tuple[str, ...] = ()
    variants: tuple[str, ...] = ()
    join: str = ""
    palette: dict[str, str] = {}


class Join(Entry, frozen=True, kw_only=True):
    """Edges. Each quarter of a cell is taken from the shape that suits its three neighbours."""

    alone: str
    across: str
    upright: str
    corners: str = ""
    within: str = ""
    having: tuple[str, ...] = ()
    lacking: tuple[str, ...] = ()
    tables: tuple[str, ...] = ()
    tiles: tuple[str, ...] = ()
    mass: bool = True

    def reaches(self, tile: Tile) -> bool:
        """Whether this tile counts as more of the same."""
        return not any(getattr(tile, flag) for flag in self.lacking) and (
            tile.name in self.tiles
            or bool({tile.autotile, tile.joins} & set(self.tables))
            or any(getattr(tile, flag) for flag in self.having)
        )

    def shape_for(self, upright: int, across: int, corner: int) -> str:
        """For a quarter, by which of its neighbours are joined to it."""
        if upright and across:
            return self.within if corner else self.corners
        return self.upright if upright else self.across if across else self.alone


class _DrawingFile(Entry, frozen=True, kw_only=True):
    palette: dict[str, str] = {}
    shapes: dict[str, str] = {}
    joins: dict[str, Join] = {}
    tiles: dict[str, Drawing] = {}
    entities: dict[str, Drawing] = {}
    badges: dict[str, Drawing] = {}


class Drawings:
    """All the files of a folder, which share their names. A DataError lists every fault."""

    def __init__(self, folder: Path) -> None:
        faults, tables = Faults(), dict[str, dict[str, Any]]()
        places: dict[tuple[str, str], Place] = {}
        for path in (path for path in visible_files(folder) if path.suffix == ".toml"):
            with faults.catching(Place(path)):
                file = read_entry(_DrawingFile, read_toml(path), Place(path), faults)
                for kind in _DrawingFile.__struct_fields__:
                    for name, entry in getattr(file, kind, {}).items():
                        if (kind, name) in places:
                            faults.add(Place(path, kind, name), f"this is also in {places[kind, name].file}")
                        tables.setdefault(kind, {})[name] = entry
                        places[kind, name] = Place(path, kind, name)
        self._all = _DrawingFile(**tables)
        self.tiles, self.entities, self.badges = self._all.tiles, self._all.entities, self._all.badges
        self.joins = self._all.joins
        for (kind, name), place in places.items():
            with faults.catching(place):
                self._check(kind, tables[kind][name])
        faults.raise_any()

    def ground(self, drawing: Drawing, variant: int = 0, code: int = 255) -> Inks:
        """A tile with this 8-bit neighbour code. What is left clear is its background."""
        inks = np.zeros((SIDE, SIDE, 6), np.float32)
        inks[..., 1] = 1
        for shape in (*drawing.variants[variant : variant + 1], *drawing.layers):
            self._paint(inks, shape, drawing)
        for quarter, *bits in _QUARTERS if drawing.join else ():
            if shape := self.joins[drawing.join].shape_for(*(code & bit for bit in bits)):
                self._paint(inks, shape, drawing, quarter)
        return inks

    def figure(self, drawing: Drawing) -> Inks:
        """An entity or a badge, with a dark outline that sets it off from any ground."""
        inks = np.zeros((SIDE, SIDE, 6), np.float32)
        for shape in drawing.layers:
            self._paint(inks, shape, drawing)
        solid = inks[..., 5] > 0
        inks[np.any(neighbours(solid, False)[:4], axis=0) & ~solid] = _OUTLINE
        return inks

    def _paint(self, inks: Inks, shape: str, drawing: Drawing, part: tuple[slice, ...] = ()) -> None:
        palette, letters = self._all.palette | drawing.palette, _letters(self._shape(shape))[part]
        for letter in set(letters.flat) - {_CLEAR}:
            inks[part][letters == letter] = _ink(palette[letter])

    def _shape(self, name: str) -> str:
        if name not in self._all.shapes:
            raise ValueError(unknown("shape", name, self._all.shapes))
        return self._all.shapes[name]

    def _check(self, kind: str, entry: Any) -> None:
        if kind == "palette":
            _ink(entry)
        elif kind == "shapes":
            _letters(entry)
        elif kind == "joins":
            for flag in {*entry.having, *entry.lacking} - set(Tile.__struct_fields__):
                raise ValueError(unknown("property", flag, Tile.__struct_fields__))
        else:
            shapes = [*entry.layers, *entry.variants]
            if entry.join and entry.join not in self.joins:
                raise ValueError(unknown("join", entry.join, self.joins))
            if join := self.joins.get(entry.join):
                shapes += filter(None, (join.alone, join.across, join.upright, join.corners, join.within))
            known = {*self._all.palette, *entry.palette, _CLEAR}
            for shape in shapes:
                if strays := set("".join(self._shape(shape).split())) - known:
                    raise ValueError(f"the shape {shape!r} uses {min(strays)!r}, which is not in the palette")
            for text in entry.palette.values():
                _ink(text)


@cache
def built_in_drawings() -> Drawings:
    """Read when sprites are first shown."""
    return Drawings(ASSETS / "sprites")


@cache
def _letters(text: str) -> Any:
    rows = text.split()
    if [len(row) for row in rows] != [SIDE] * SIDE:
        raise ValueError(f"expected {SIDE} rows of {SIDE} letters, got rows of {[len(row) for row in rows]}")
    return np.array([list(row) for row in rows])


@cache
def _ink(text: str) -> tuple[float, ...]:
    """From a sum of colours, such as "0.6 fg + 0.4 white"."""
    ink = np.array([0, 0, 0, 0, 0, 1.0])
    for term in text.split("+"):
        if not (found := _TERM.fullmatch(term.strip())):
            raise ValueError(f'expected colours such as "0.6 fg + 0.4 #ffffff", got {text!r}')
        share, colour = float(found[1] or 1), found[2]
        if colour in ("fg", "bg"):
            ink[int(colour == "bg")] += share
        else:
            ink[2:5] += np.array(Colour(colour)) * share / 255
    return tuple(ink.tolist())
