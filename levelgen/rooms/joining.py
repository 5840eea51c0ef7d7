"""Tunnels and bridges: those that make a level one piece, and those that spare a long way round."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from levelgen.arguments import whole
from levelgen.arrays import Flags
from levelgen.geometry import Mask, as_mask, flat_steps
from levelgen.hints import prefetch
from levelgen.jit import portable_kernel
from levelgen.level import Level
from levelgen.masks import inside, sides, spread
from levelgen.regions import find_regions
from levelgen.rooms.tile_masks import walkable_id
from levelgen.seeds import Seed, hash_grid, order_of

CellNumbers = NDArray[np.int32]

_BARRED = -1
_REACHED, _DUG = 4, 8  # bits of a trail, whose lowest two tell by which step the cell was reached
_BATCH = 20_000  # short cuts tried between two reports of progress
_FORESIGHT = 4  # starts lie all over the map, so their surroundings are fetched this many turns ahead
_BLOCKED, _CROSSABLE, _WALKABLE = range(3)


def join_regions(
    level: Level,
    z: int,
    floor: str,
    *,
    bridge: str | None = None,
    wide: bool = False,
    avoid: Mask | None = None,
) -> None:
    """Join all walkable regions by short tunnels of `floor`, with `bridge` over whatever is not solid.

    The border is never dug. Nor are the cells of `avoid`, which do not count as walkable either.
    """
    layer, paving = level.layer(z), _paving(level, floor, bridge)
    walkable = level.walkable(z)
    allowed = np.ones(layer.shape, np.bool_) if avoid is None else ~as_mask("avoid", avoid, layer.shape)
    labels, total = find_regions(walkable & allowed)
    if total < 2:
        return
    diggable = allowed & inside(layer.shape) & ~walkable
    labels -= (labels == 0) & ~diggable  # which makes them _BARRED
    owners = np.pad(labels, 1, constant_values=_BARRED)
    queue, shores = np.empty(owners.size, np.int32), np.flatnonzero((owners > 0) & (sides(owners == 0) > 0))
    queue[: len(shores)] = shores
    trails, sets = np.zeros(owners.shape, np.uint8), np.arange(total + 1, dtype=np.int32)
    _tunnel(owners.ravel(), flat_steps(owners.shape[1]), queue, len(shores), sets, trails.ravel())
    tunnels = trails[1:-1, 1:-1] >= _DUG
    if wide:
        tunnels |= (sides(tunnels) > 0) & diggable & level.having("solid", z)
    layer[tunnels] = paving.take(layer[tunnels])


def add_loops(
    level: Level,
    z: int,
    floor: str,
    *,
    detour: int = 24,
    span: int = 3,
    over_gaps: bool = False,
    seed: Seed | None = None,
    progress: Callable[[float], object] = lambda share: None,
) -> None:
    """Cut straight through up to `span` cells of wall wherever the way round is over `detour` steps.

    With `over_gaps`, cross water, lava and chasms instead of walls: `floor` is then the bridge.
    """
    layer, floor_id = level.layer(z), walkable_id(level, floor, "floor")
    detour, span = whole("detour", detour, 4, 200), whole("span", span, 1, 50)
    walkable, solid = level.walkable(z), level.having("solid", z)
    doorposts = spread(level.having("door", z))
    crossable = (~solid if over_gaps else solid) & ~walkable & ~doorposts & inside(layer.shape)
    plan = np.pad(walkable * np.uint8(_WALKABLE) + crossable, 1)
    starts = np.flatnonzero((plan == _WALKABLE) & (sides(plan == _CROSSABLE) > 0))
    rolls = hash_grid(level.stream(seed, "loops").key, 0, 0, len(starts), 1)[0]
    crosses = (plan.take(starts + 1) == _CROSSABLE) | (plan.take(starts + plan.shape[1]) == _CROSSABLE)
    starts = starts[crosses][order_of(rolls[crosses])]  # cuts go only right and down
    # A search keeps within a square round the cut, and each of four neighbours may put a cell on a stack.
    side = 2 * (detour // 2 + span) + 7
    seen, stacks = np.zeros((side, side), np.int32), np.empty((2, 4 * side * side, 2), np.int16)
    needless = np.zeros(2 * plan.size, np.uint8)
    for done in range(0, len(starts), _BATCH):
        progress(done / len(starts))
        batch = starts[done : done + _BATCH]
        _cut_short(plan.ravel(), plan.shape[1], batch, span, detour, needless, seen, stacks)
    layer[(plan[1:-1, 1:-1] == _WALKABLE) & ~walkable] = floor_id


def _paving(level: Level, floor: str, bridge: str | None) -> NDArray[np.uint16]:
    """By id: what a tile becomes when a way is made through it."""
    floor_id = walkable_id(level, floor, "floor")
    bridge_id = walkable_id(level, bridge, "bridge") if bridge else floor_id
    return np.where(level.tiles.column("solid"), floor_id, bridge_id).astype(np.uint16)


@portable_kernel
def _tunnel(
    owners: CellNumbers,
    steps: NDArray[np.int64],
    queue: CellNumbers,
    tail: int,
    sets: CellNumbers,
    trails: Flags,
) -> None:
    """All regions swell at one pace. Where two that are still apart meet, dig back to each."""
    head, apart = 0, len(sets) - 1
    while head < tail and apart > 1:
        cell = queue[np.uint64(head)]
        head += 1
        owner = owners[np.uint64(cell)]
        for way in range(4):
            beside = np.uint64(cell + steps[way])
            ours, theirs = owner, owners[beside]
            if theirs == 0:
                owners[beside], trails[beside], queue[np.uint64(tail)] = ours, _REACHED | way, beside
                tail += 1
            elif (theirs != _BARRED) & (theirs != ours):
                while sets[ours] != ours or sets[theirs] != theirs:
                    sets[ours], sets[theirs] = sets[sets[ours]], sets[sets[theirs]]
                    ours, theirs = sets[ours], sets[theirs]
                if ours != theirs:
                    sets[ours] = theirs
                    apart -= 1
                    for side in range(2):
                        at = cell + side * steps[way]
                        while trails[at]:
                            trails[at] |= _DUG
                            at -= steps[trails[at] & 3]


@portable_kernel
def _cut_short(
    plan: Flags,
    width: int,
    starts: NDArray[np.int64],
    span: int,
    detour: int,
    needless: Flags,
    seen: CellNumbers,
    stacks: NDArray[np.int16],
) -> None:
    """`needless` keeps, by cell and direction, the length of a cut that is known to spare too little."""
    middle = len(seen) // 2
    for turn in range(2 * len(starts)):
        start = starts[turn // 2]
        coming = starts[min(turn // 2 + _FORESIGHT, len(starts) - 1)]
        prefetch(needless, 2 * coming)
        for row in range(-2, 6):
            prefetch(plan, coming + row * width)
        ahead, flank = (width, 1) if turn % 2 else (1, width)
        search = 2 * start + turn % 2  # marks the cells that this search has seen
        end, length = start + ahead, 0
        while (
            length < span and plan[end] == _CROSSABLE and (plan[end - flank] | plan[end + flank]) < _WALKABLE
        ):
            end += ahead
            length += 1
        if length == 0 or plan[end] != _WALKABLE or needless[search] == length:
            continue
        # A* for another way to the end. Each step away from it makes a way two longer, so it takes two stacks
        # of (along, aside): the ways that are shortest so far, and those with one more step away.
        along, aside, count, later, now, shortest = -length - 1, 0, 0, 0, 0, length + 1
        while along or aside:
            if seen[np.uint64(middle + along), np.uint64(middle + aside)] != search:
                seen[np.uint64(middle + along), np.uint64(middle + aside)] = search
                for forward, sideways in ((1, 0), (-1, 0), (0, 1), (0, -1)):
                    on, off = along + forward, aside + sideways
                    if plan[np.uint64(end + on * ahead + off * flank)] != _WALKABLE:
                        continue
                    if seen[np.uint64(middle + on), np.uint64(middle + off)] == search:
                        continue
                    if forward * along + sideways * aside < 0:
                        stacks[now, np.uint64(count), 0], stacks[now, np.uint64(count), 1] = on, off
                        count += 1
                    else:
                        stacks[1 - now, np.uint64(later), 0], stacks[1 - now, np.uint64(later), 1] = on, off
                        later += 1
            if count == 0:
                now, count, later, shortest = 1 - now, later, 0, shortest + 2
                if count == 0 or shortest > detour + length:
                    for cell in range(start + ahead, end, ahead):
                        plan[cell] = _WALKABLE
                    shortest = length + 1
                    break
            count -= 1
            along, aside = stacks[now, np.uint64(count), 0], stacks[now, np.uint64(count), 1]
        # Each cell farther along the same wall makes the way round at most two steps longer.
        for step in (flank, -flank):
            off, spare = step, detour + length - shortest
            while spare >= 2 and plan[start + off] == plan[end + off] == _WALKABLE:
                needless[search + 2 * off] = length
                off, spare = off + step, spare - 2
