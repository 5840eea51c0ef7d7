"""Terrain from a function that is called for every cell.

The loops are as bare as Python allows. Terrain comes in runs, so they note only where the name changes.
"""

from array import array
from collections.abc import Callable, Iterable, Iterator

import numpy as np

from levelgen.level import Level, TileIds
from levelgen.terrain.bands import tile_id
from levelgen.terrain.noise_field import NoiseWindow
from levelgen.tiles import TileRegistry
from levelgen.tiles.registry import NO_TILE

#: (x, y, z, noise, starting_z)
OverworldTileFunc = Callable[[int, int, int, float, int], str]
#: (x, y, noise, distance)
IslandSurfaceFunc = Callable[[int, int, float, float], str]
#: (x, y, z, starting_z, surface, noise, distance)
IslandFillFunc = Callable[[int, int, int, int, str, float, float], str]

_Runs = dict[int, str]  # the name that starts at each flat index
_NOTHING_YET = object()


def ask_tiles(level: Level, tile_at: OverworldTileFunc, starting_z: int, part: NoiseWindow) -> None:
    window, columns = part.window, _columns(part)
    for z in range(level.depth):
        runs: _Runs = {}
        last = _NOTHING_YET
        for y, row in _rows(part, z):
            for x, noise in zip(columns, row, strict=True):
                if (name := tile_at(x, y, z, noise, starting_z)) is not last:
                    runs[y * window.width + x] = last = name
        _write(runs, level.ids[z][window.cells], level.tiles, "tile_at")


def ask_surface(
    level: Level, surface_at: IslandSurfaceFunc, starting_z: int, out: TileIds, part: NoiseWindow
) -> None:
    window, columns = part.window, _columns(part)
    runs: _Runs = {}
    last = _NOTHING_YET
    for y, row in _rows(part, starting_z):
        for x, noise, distance in zip(columns, row, part.distances[y - window.y].data, strict=True):
            if (name := surface_at(x, y, noise, distance)) is not last:
                runs[y * window.width + x] = last = name
    _write(runs, out[window.cells], level.tiles, "surface_at")


def ask_fill(
    level: Level, fill_at: IslandFillFunc, starting_z: int, surface: TileIds, part: NoiseWindow
) -> None:
    window, columns = part.window, _columns(part)
    names = np.array([*level.tiles.names, ""], object)  # NO_TILE is clipped to the last
    tops, far = names.take(surface[window.cells], mode="clip").tolist(), part.distances.tolist()
    for z in range(level.depth):
        runs: _Runs = {}
        last = _NOTHING_YET
        for y, row in _rows(part, z):
            for x, top, noise, distance in zip(
                columns, tops[y - window.y], row, far[y - window.y], strict=True
            ):
                if (name := fill_at(x, y, z, starting_z, top, noise, distance)) is not last:
                    runs[y * window.width + x] = last = name
        _write(runs, level.ids[z][window.cells], level.tiles, "fill_at")


def _columns(part: NoiseWindow) -> list[int]:
    return list(range(part.window.x, part.window.x + part.window.width))


def _rows(part: NoiseWindow, z: int) -> Iterator[tuple[int, Iterable[float]]]:
    """Each y with its noise, as the kind of sequence that Python reads floats from fastest."""
    return enumerate((array("f", row.tobytes()) for row in part.noise(z)), part.window.y)


def _write(runs: _Runs, strip: TileIds, tiles: TileRegistry, argument: str) -> None:
    try:
        distinct = dict.fromkeys(runs.values())
    except TypeError:
        raise TypeError(f"{argument} must return a tile's name, as a str") from None
    known = {name: tile_id(tiles, name, argument) for name in distinct}
    if list(known) == [""]:
        return
    starts = np.fromiter([*runs, next(iter(runs)) + strip.size], np.int64)
    ids = np.fromiter(map(known.__getitem__, runs.values()), np.uint16, len(runs))
    cells = ids.repeat(starts[1:] - starts[:-1]).reshape(strip.shape)
    np.copyto(strip, cells, where=cells != NO_TILE if "" in known else True)
