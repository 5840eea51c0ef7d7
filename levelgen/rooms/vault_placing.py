"""Finding places for vaults, drawing them and joining them to the level."""

from collections.abc import Callable, Iterable, Mapping
from math import log

import numpy as np
from numpy.typing import NDArray

from levelgen.arguments import whole
from levelgen.entities import Spawn
from levelgen.geometry import Mask, Room
from levelgen.level import Level
from levelgen.masks import sides, window_sums
from levelgen.rooms.joining import join_regions
from levelgen.rooms.tile_masks import in_use, plain_tiles, walkable_id, walls
from levelgen.rooms.vault import Vault
from levelgen.rooms.vault_varying import Variant, vary
from levelgen.seeds import Rng, Seed, resolve_seed
from levelgen.tiles.grids import holding

_PLACES_TRIED = 300
_ORDER = np.arange(_PLACES_TRIED)
_REMOTE_COST = 6  # as bad as overwriting this many cells
_NEARBY = 3  # a place with no open cell this near is remote
_SPARE_TRIES = 8  # failures in a row, beyond one for each vault, before the level counts as full

Library = Iterable[Vault] | Mapping[str, Vault]


def draw_vault(
    level: Level,
    x: int,
    y: int,
    z: int,
    vault: Vault,
    *,
    turns: int = 0,
    mirror: bool = False,
    library: Library = (),
    depth: int | None = None,
    seed: Seed = 0,
) -> list[Spawn]:
    """Draw a vault from (x, y), mirrored left to right and then turned clockwise by quarters.

    It must lie within the level. Returns its entities, as one group, and marks their cells occupied.
    The seed and the place decide how it varies. Its parts are those vaults of `library` that suit `depth`.
    """
    rng = Rng(resolve_seed(seed), "vault", whole("x", x), whole("y", y))
    (vault,) = _listed("vault", [vault])
    variant = vary(vault, rng, _listed("library", library), _checked_depth(depth))
    return _draw(level, x, y, z, variant.turned(whole("turns", turns), mirror))


def _listed(name: str, vaults: Library) -> list[Vault]:
    if isinstance(vaults, str) or not isinstance(vaults, Iterable):
        raise TypeError(f"{name} must be a list of vaults, not {vaults!r:.60}")
    listed = list(vaults.values() if isinstance(vaults, Mapping) else vaults)
    if strays := [vault for vault in listed if not isinstance(vault, Vault)]:
        raise TypeError(f"{name}: expected a Vault, such as catalog.vaults[name], not {strays[0]!r:.60}")
    return listed


def _checked_depth(depth: int | None) -> int | None:
    return None if depth is None else whole("depth", depth, 0)


def _draw(level: Level, x: int, y: int, z: int, variant: Variant) -> list[Spawn]:
    cells, name = variant.cells, variant.names[0]
    height, width = cells.shape
    if width > level.width or height > level.height:
        raise ValueError(f"vault: {name!r} is {width}x{height}, which is larger than the level")
    x, y = whole("x", x, 0, level.width - width), whole("y", y, 0, level.height - height)
    window = level.layer(z)[y : y + height, x : x + width]
    tiles, argument = level.tiles, f"vault {name!r}"
    ids = [tiles.id_of(tile, argument) for tile, _ in variant.meanings]
    np.copyto(window, np.array([*ids, 0], np.uint16).take(cells), where=cells >= 0)
    solid, group = tiles.column("solid"), f"{name} at {x},{y}"
    spawns = [
        Spawn(entity, x + place % width, y + place // width, z, group)
        for index, (_, entity) in enumerate(variant.meanings)
        if entity and not solid[ids[index]]  # a mod may have made an entity's tile solid
        for place in (cells == index).ravel().nonzero()[0].tolist()
    ]
    level.occupied.update(spawn[1:4] for spawn in spawns)
    return spawns


def place_vaults(
    level: Level,
    z: int,
    vaults: Library,
    count: int,
    floor: str,
    *,
    depth: int | None = None,
    library: Library | None = None,
    spare_doors: bool = False,
    seed: Seed | None = None,
    progress: Callable[[float], object] = lambda share: None,
    on_place: Callable[[str], object] = lambda name: None,
) -> list[Spawn]:
    """Place up to `count` of the vaults where they do least harm, and dig `floor` to each of their ways in.

    Only those that suit `depth` come, the weightier sooner, and none twice before all have been tried.
    Parts are taken from `library`, or else from `vaults`. `on_place` gets the name of each vault and part.
    With `spare_doors`, the level's doors keep their posts if there is any other way. Returns the entities.
    """
    layer, floor_id = level.layer(z), walkable_id(level, floor, "floor")
    count, depth, rng = whole("count", count, 0), _checked_depth(depth), level.stream(seed, "vaults")
    vaults = _listed("vaults", vaults)
    library = vaults if library is None else _listed("library", library)
    vaults = [vault for vault in vaults if vault.setting != "part" and vault.suits(depth)]
    harm = {setting: _harm(level, z, setting) for setting in {vault.setting for vault in vaults}}
    doors, drawn = level.having("door", z), np.zeros(layer.shape, np.bool_)
    posts = (sides(doors) > 0) & level.having("solid", z) if spare_doors else drawn.copy()
    taken = in_use(level, layer, z) | doors | posts
    spawns, deck = list[Spawn](), list[Vault]()
    placed = failures = 0
    while vaults and placed < count and failures < len(vaults) + _SPARE_TRIES:
        failures += 1
        # The chance of being on top is in proportion to the weight; equal weights make a plain shuffle.
        deck = deck or sorted(vaults, key=lambda vault: log(rng.random() or 1e-300) / vault.weight)
        vault = deck.pop()
        turns, mirror = (rng.below(4), rng.chance(0.5)) if vault.turns else (0, False)
        rows = vault.rows
        shape = (len(rows), len(rows[0]))[:: -1 if turns % 2 else 1]
        if site := _site(shape, harm[vault.setting], taken, rng, harmless=vault.setting == "open"):
            variant = vary(vault, rng, library, depth).turned(turns, mirror)
            spawns += _draw(level, site.x, site.y, z, variant)
            drawn[site.cells], taken[site.grown(1).cells] = variant.cells >= 0, True
            placed, failures = placed + 1, 0
            for name in variant.names:
                on_place(name)
            progress(placed / count)
    if drawn.any():
        walkable = level.walkable(z)
        layer[(sides(drawn & walkable) > 0) & ~drawn & ~walkable] = floor_id
        join_regions(level, z, floor, avoid=drawn | posts)
        join_regions(level, z, floor)  # for a vault that has no way in, or none that can be walked
    return spawns


def _harm(level: Level, z: int, setting: str) -> NDArray[np.int32]:
    """The `window_sums` of the cells that a vault would spoil, with a margin of `_NEARBY` all round."""
    spare = walls(level, z) if setting == "rock" else holding(level.layer(z), plain_tiles(level.tiles))
    return window_sums(np.pad(~spare, _NEARBY))


def _site(
    shape: tuple[int, ...], harm: NDArray[np.int32], taken: Mask, rng: Rng, *, harmless: bool
) -> Room | None:
    """The best of some places that leave a margin of one cell, inside the level's border."""
    height, width = shape[0] + 2, shape[1] + 2
    rows, columns = taken.shape[0] - height - 1, taken.shape[1] - width - 1
    if min(rows, columns) < 1:
        return None
    rolls = rng.floats(2, _PLACES_TRIED)
    y, x = (1 + rolls[0] * rows).astype(np.intp), (1 + rolls[1] * columns).astype(np.intp)
    places = y * harm.shape[1] + x
    costs = _sums_at(harm, places + _NEARBY * (harm.shape[1] + 1), width, height)
    if not harmless and len(rock := (costs == 0).nonzero()[0]):
        # A place deep in the rock does no harm, but needs a long tunnel.
        nearby = _sums_at(harm, places[rock], width + 2 * _NEARBY, height + 2 * _NEARBY)
        costs[rock] = _REMOTE_COST * (nearby == 0)
    for rank in np.sort(costs * _PLACES_TRIED + _ORDER)[:30].tolist():  # quicker than a stable argsort
        cost, best = divmod(rank, _PLACES_TRIED)
        if harmless and cost:
            break
        left, top = x.item(best), y.item(best)
        if not np.count_nonzero(taken[top : top + height, left : left + width]):
            return Room(left + 1, top + 1, width - 2, height - 2)
    return None


def _sums_at(
    table: NDArray[np.int32], corners: NDArray[np.intp], width: int, height: int
) -> NDArray[np.int32]:
    """`sums_of`, for just the windows at some corners, which are counted flat."""
    top, bottom = table.ravel(), table[height:].ravel()
    return bottom[width:][corners] - bottom[corners] - top[width:][corners] + top[corners]
