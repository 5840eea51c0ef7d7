"""Lists of what the map shows: each is only what the player sees or remembers."""

import math
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from levelgen.geometry import Cell, Mask
from levelgen.regions import find_regions
from levelgen.tiles import Tile
from riverdelve.autoplay.known_paths import KnownMap
from riverdelve.autoplay.perils import perils_in, tile_harms
from riverdelve.autoplay.sightings import facing, last_seen
from riverdelve.rules.awareness import ON_WATCH
from riverdelve.rules.components.items import Stack, amount_of
from riverdelve.rules.game import Game
from riverdelve.rules.world.entity import Actor
from riverdelve.rules.world.stage import MEMORY
from riverdelve.ui.play.describe import is_drawn
from riverdelve.ui.speech.words import WAYS, offset, tile_in_words

_REACH_INDOORS = 256


class Mention(NamedTuple):
    """Something at a place, which can be travelled to or aimed at."""

    name: str
    cell: Cell
    #: Said after its place.
    note: str = ""

    def words(self, start: Cell) -> str:
        """Such as "goblin, unaware, 3 north 2 east"."""
        return ", ".join(filter(None, (self.name, offset(start, self.cell), self.note)))


def nearest_first(game: Game, mentions: Iterable[Mention]) -> list[Mention]:
    """Sorted by distance from the player."""
    here = game.player.cell
    return sorted(mentions, key=lambda mention: math.dist(here, mention.cell))


def known_map(game: Game) -> KnownMap:
    """All of a level; in the open air, as far as the eye goes."""
    return KnownMap(game, game.view.radius if game.stage.world else _REACH_INDOORS, daring=True)


def look_of(game: Game, tile: Tile) -> Tile:
    """What a tile passes for: a secret door is drawn as a wall, and so is called one."""
    if not tile.secret:
        return tile
    looks = tile.glyph, tile.fg, tile.bg, False
    return next(
        (other for other in game.stage.tiles if (other.glyph, other.fg, other.bg, other.secret) == looks),
        tile,
    )


def patches(game: Game, known: KnownMap, name: str, mask: Mask) -> list[Mention]:
    """The nearest cell of each connected part of `mask`, and its size."""
    if not mask.any():
        return []
    rows, columns = mask.nonzero()
    y, x = known.index(game.player.cell)
    order = np.argsort(np.hypot(rows - y, columns - x), kind="stable")
    labels = find_regions(mask).labels[rows[order], columns[order]]
    _, firsts, sizes = np.unique(labels, return_index=True, return_counts=True)
    return [
        Mention(
            name,
            (int(columns[at]) + known.area.x, int(rows[at]) + known.area.y),
            f"{size} cells" * (size > 1),
        )
        for at, size in zip(order[firsts], sizes.tolist(), strict=True)
    ]


def tile_patches(game: Game, known: KnownMap, tiles: Iterable[Tile]) -> list[Mention]:
    """`patches` of each of these kinds of tile, as they are remembered."""
    memory, id_of = game.stage.window(MEMORY, known.area), game.stage.tiles.id_of
    return [
        patch
        for tile in tiles
        for patch in patches(game, known, tile_in_words(tile), memory == id_of(tile.name))
    ]


def foe_mention(game: Game, foe: Actor, *, numbers: bool = True) -> Mention:
    """With `numbers`, its alarm and statuses too, and its health even if it is unhurt."""
    state, statuses = foe.mind.state, game.book.statuses
    notes = [f"facing {WAYS[foe.mind.facing]}"] if facing(game, foe) else []
    if numbers:
        notes += [f"alarm {foe.mind.alarm}%"] * bool(state in ON_WATCH and foe.mind.alarm)
        notes += [f"health {foe.health.now}", *(statuses[name].title.lower() for name in foe.statuses)]
    elif foe.health.now < foe.health.full:
        notes.append(f"health {foe.health.now}")
    return Mention(f"{foe.kind.title}, {state}", foe.cell, ", ".join(notes))


def foes(game: Game) -> list[Mention]:
    """Those in sight, then sounds, then where others were last seen."""
    return [
        *(foe_mention(game, foe) for foe in game.view.foes),
        *nearest_first(game, (Mention("a sound", cell) for cell in set(game.sounds))),
        *nearest_first(
            game, (Mention(f"{foe.kind.title}, last seen", cell) for cell, foe in last_seen(game))
        ),
    ]


def goods(game: Game, known: KnownMap) -> list[Mention]:
    """Whatever lies about and is no known danger."""
    perils = perils_in(game, known.area)
    return [
        Mention(amount_of(prop.kind, count) if count > 1 else prop.kind.title, prop.cell)
        for prop in game.stage.entities.props_in(known.area)
        if prop.sighting.seen and is_drawn(prop)
        if prop.cell not in perils or perils[prop.cell].name != prop.kind.title
        for count in (prop[Stack].count,)
    ]


def people(game: Game) -> list[Mention]:
    """The peaceful creatures in sight."""
    return [Mention(actor.kind.title, actor.cell) for actor in game.view.company if not actor.hostile]


def fittings(game: Game, known: KnownMap, *, lamps: bool = True) -> list[Mention]:
    """Tiles that do something, and are neither ways out nor hazards."""
    tiles = [
        tile
        for tile in game.stage.tiles
        if not (_is_exit(tile) or _is_hazard(game, tile) or _is_current(tile)) and look_of(game, tile) is tile
        if (lamps if tile.snuffs_to or tile.lights_to else _is_machine(game, tile))
    ]
    return tile_patches(game, known, tiles)


def items(game: Game) -> list[Mention]:
    """Goods first, then people and fittings."""
    known = known_map(game)
    return [
        *nearest_first(game, goods(game, known)),
        *nearest_first(game, [*people(game), *fittings(game, known)]),
    ]


def doorways(game: Game, known: KnownMap, *, doors: bool = True) -> list[Mention]:
    """Stairs, and then doors."""
    stairs = [tile for tile in game.stage.tiles if tile.stairs_down or tile.stairs_up]
    others = [tile for tile in game.stage.tiles if doors and _is_exit(tile) and tile not in stairs]
    return [
        *nearest_first(game, tile_patches(game, known, stairs)),
        *nearest_first(game, tile_patches(game, known, others)),
    ]


def exits(game: Game) -> list[Mention]:
    """Stairs first; then doors and the edges of the known, nearest first."""
    known = known_map(game)
    edges = [] if game.stage.world else patches(game, known, "unexplored", known.frontier())
    found = nearest_first(game, [*doorways(game, known), *(edge._replace(note="") for edge in edges)])
    stairs = known.having("stairs_down") | known.having("stairs_up")
    return sorted(found, key=lambda way: way.name == "unexplored" or not stairs[known.index(way.cell)])


def hazards(game: Game, known: KnownMap | None = None) -> list[Mention]:
    """Harmful ground, traps that have been found, clouds, and where warned blows will fall."""
    known = known or known_map(game)
    found = tile_patches(game, known, (tile for tile in game.stage.tiles if _is_hazard(game, tile)))
    cells: dict[str, list[Cell]] = {}
    for cell, peril in perils_in(game, known.area).items():
        cells.setdefault(peril.name, []).append(cell)
    for cell, cloud in game.stage.entities.cloud_at.items():
        if game.view.sees(*cell) and is_drawn(cloud):
            cells.setdefault(cloud.kind.title, []).append(cell)
    for name, covered in cells.items():
        found += patches(game, known, name, known.marking(covered))
    return nearest_first(game, found)


def _is_exit(tile: Tile) -> bool:
    return bool(tile.stairs_down or tile.stairs_up or tile.door or tile.closes_to)


def _is_current(tile: Tile) -> bool:
    """Flowing water does something too, but it is ground, and there is a great deal of it."""
    return tile.water and not tile.signal_to


def _is_machine(game: Game, tile: Tile) -> bool:
    return tile.name in game.book.tile_triggers or bool(
        tile.trigger or tile.opens_to or tile.signal_to or tile.gives
    )


def _is_hazard(game: Game, tile: Tile) -> bool:
    return tile.chasm or bool(tile_harms(game.book, game.stage.tiles)[game.stage.tiles.id_of(tile.name)])
