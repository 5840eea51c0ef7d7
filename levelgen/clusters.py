"""Clumps of tiles or entities, left by a walker that mostly stands still."""

from collections.abc import Callable, Iterator
from functools import cache
from itertools import product

import numpy as np

from levelgen.arguments import whole
from levelgen.entities import E, EntityFactory
from levelgen.geometry import Cell, Rect
from levelgen.level import Level
from levelgen.seeds import Rng, Seed
from levelgen.walk import Moves, wander, way_in

#: The step along each axis: -1, 0 or +1, with chances 0.16, 0.68 and 0.16.
_AXIS_STEPS = (-1,) * 4 + (0,) * 17 + (1,) * 4
#: After this many blocked cells in a row, the walker makes straight for the nearest free one.
_PATIENCE = 500


def create_cluster_of_tiles(
    level: Level, x: int, y: int, z: int, size: int, tile: str, *, seed: Seed | None = None
) -> None:
    """Change `size` cells of layer z to `tile`, or as many as there is room for."""
    start = whole("x", x), whole("y", y), 0
    tile_id, key = level.tiles.id_of(tile, "tile"), level.stream(seed, "cluster").key
    wander(level.layer(z)[None], start, size, tile_id, _moves(vertical=False), key)


def create_3d_cluster_of_tiles(
    level: Level, x: int, y: int, z: int, size: int, tile: str, *, seed: Seed | None = None
) -> None:
    """Like `create_cluster_of_tiles`, but the walk goes up and down as well."""
    start = whole("x", x), whole("y", y), whole("z", z, 0, level.depth - 1)
    tile_id, key = level.tiles.id_of(tile, "tile"), level.stream(seed, "3d cluster").key
    wander(level.ids, start, size, tile_id, _moves(vertical=True), key)


@cache
def _moves(*, vertical: bool) -> Moves:
    steps = product(_AXIS_STEPS, _AXIS_STEPS, _AXIS_STEPS if vertical else (0,))
    return np.array([step for step in steps if any(step)], np.int64)  # standing still would place nothing


def create_cluster_of_entities(
    level: Level,
    x: int,
    y: int,
    z: int,
    size: int,
    name: str,
    factory: EntityFactory[E],
    max_retries: int = 1000,
    *,
    on_spawn: Callable[[E], object] | None = None,
    seed: Seed | None = None,
) -> list[E]:
    """Make up to `size` entities on dry, walkable, unoccupied cells, and mark those cells occupied.

    Each entity may be turned away `max_retries` times before it is left out.
    """
    layer, z = level.layer(z), whole("z", z)
    size, max_retries = whole("size", size, 0), whole("max_retries", max_retries, 0)
    if not isinstance(name, str):
        raise TypeError(f"name must be a str, not {name!r}")
    if not callable(factory):
        raise TypeError(f"factory must be a function of (name, x, y, z), not {factory!r}")
    if on_spawn is not None and not callable(on_spawn):
        raise TypeError(f"on_spawn must be a function of the entity, not {on_spawn!r}")
    rng = level.stream(seed, "entity cluster")
    start = way_in((whole("x", x), whole("y", y), 0), layer[None].shape, size)
    if start is None:
        return []
    flag = level.tiles.column
    footing = flag("walkable") & ~(flag("solid") | flag("water") | flag("air"))

    def is_free(x: int, y: int) -> bool:
        return bool(footing[layer[y, x]]) and (x, y, z) not in level.occupied

    def nearest_free(x: int, y: int) -> Cell | None:
        for doubling in range(2, max(level.width, level.height).bit_length() + 3):
            near = Rect(x, y, 1, 1).grown(2**doubling).overlap(level.bounds)
            cells = np.argwhere(footing.take(layer[near.cells]))[:, ::-1] + (near.x, near.y)
            in_order = cells[((cells - (x, y)) ** 2).sum(axis=1).argsort(kind="stable")]
            if found := next(
                (cell for cell in zip(*in_order.T.tolist(), strict=True) if is_free(*cell)), None
            ):
                return found
        return None

    entities = []
    for x, y in cluster_cells(
        start[:2], size, max_retries, rng, is_free, level.bounds.contains, nearest_free
    ):
        entities.append(factory(name, x, y, z))
        level.occupied.add((x, y, z))
        if on_spawn is not None:
            on_spawn(entities[-1])
    return entities


def cluster_cells(
    start: Cell,
    size: int,
    max_retries: int,
    rng: Rng,
    is_free: Callable[[int, int], bool],
    can_enter: Callable[[int, int], bool],
    rescue: Callable[[int, int], Cell | None] = lambda x, y: None,
) -> Iterator[Cell]:
    """Up to `size` free cells along a walk; the caller takes each before it asks for the next.

    A walker that has lost patience moves to the cell that `rescue` gives, or stops if there is none.
    """
    (x, y), blocked, roll, options = start, 0, rng.random, len(_AXIS_STEPS)
    for _ in range(size):
        for _ in range(max_retries + 1):
            if blocked == _PATIENCE:
                if (haven := rescue(x, y)) is None:
                    return
                x, y = haven
            blocked = 0 if is_free(x, y) else blocked + 1
            if not blocked:
                yield x, y
            to = x + _AXIS_STEPS[int(roll() * options)], y + _AXIS_STEPS[int(roll() * options)]
            x, y = to if can_enter(*to) else (x, y)
            if not blocked:
                break
