"""The ground round the player: the shape of the room, and who would see each step."""

import numpy as np

from levelgen.geometry import Cell, Mask
from levelgen.regions import find_regions
from riverdelve.autoplay.perils import marked_cells, peril_at
from riverdelve.autoplay.sightings import watched
from riverdelve.rules.game import Game
from riverdelve.rules.world.stage import MEMORY, UNKNOWN
from riverdelve.rules.world.vision import LIT
from riverdelve.ui.speech.listings import Mention, known_map, look_of, nearest_first, tile_patches
from riverdelve.ui.speech.words import WAYS, offset, tile_in_words, ways_in_words

_LONGEST_LOOK = 20
_ROOM_FILLS = 0.8  # of the rectangle round it


def ground(game: Game) -> str:
    """What is underfoot, and what that does to a sneak."""
    tile = game.stage.tile(*game.player.cell)
    facts = ["loud"] * (tile.loudness > 1) + ["quiet"] * (tile.loudness < 0) + ["cover"] * tile.cover
    return ", ".join([tile_in_words(tile), *facts])


def open_steps(game: Game) -> dict[Cell, Cell]:
    """Each step that is known to be possible, and where it leads."""
    x, y = game.player.cell
    return {
        (dx, dy): (x + dx, y + dy)
        for dx, dy in WAYS
        if (tile := game.stage.remembered(x + dx, y + dy))
        and tile.walkable
        and game.view.can_step(x, y, dx, dy)
    }


def ways_open(game: Game) -> str:
    """Which of the four straight steps are possible; nothing out of doors."""
    if game.stage.info.outdoors:
        return ""
    straight = [step for step in open_steps(game) if 0 in step]
    return "Open all round." if len(straight) == 4 else f"Open {ways_in_words(straight)}."


def doom(game: Game) -> str:
    """The blow that will fall where the player stands, and how to dodge it; or nothing."""
    if not (mark := marked_cells(game).get(game.player.cell)):
        return ""
    taken = {actor.cell for actor in game.view.company}
    safe = [step for step, cell in open_steps(game).items() if cell not in taken and not peril_at(game, cell)]
    return f"The {mark.name} will fall where you stand. Safe steps: {ways_in_words(safe)}."


def watch(game: Game) -> str:
    """Whether a foe would see the player here, or one step away; nothing if not."""
    if (cells := watched(game)) is None:
        return ""
    steps, index = open_steps(game), game.view.index
    seen = {step for step, cell in steps.items() if cells[index(*cell)]}
    if cells[index(*game.player.cell)]:
        return f"You are on watched ground. Unwatched steps: {ways_in_words(steps.keys() - seen)}."
    return f"Watched steps: {ways_in_words(seen)}." if seen else ""


def refuges(game: Game) -> list[Mention]:
    """The nearest watched and unwatched ground, cover, and shadow or light."""
    view = game.view
    floor = (game.stage.window(MEMORY, view.area) != UNKNOWN) & view.having("walkable")
    masks = {"cover": floor & view.having("cover")}
    if not view.daylight and not game.player.has_flame:  # beside a flame, its light hides all other
        lit = view.brightness >= LIT
        masks |= (
            {"shadow": floor & ~(lit & view.visible)}
            if view.player_lit
            else {"light": floor & lit & view.visible}
        )
    if (cells := watched(game)) is not None:
        here = cells[view.index(*game.player.cell)]
        masks |= {"unwatched ground": floor & ~cells} if here else {"watched ground": floor & cells}
    nearest = (
        nearest_first(game, (Mention(name, cell) for cell in view.cells(mask)))[:1]
        for name, mask in masks.items()
    )
    return nearest_first(game, (mention for found in nearest for mention in found))


def room(game: Game) -> list[str]:
    """Its size and kind, then how far it is clear each way."""
    height = [] if game.stage.info.flat else [f"Height {game.stage.height(*game.player.cell)}."]
    lines = [" ".join([_shape(game), f"Underfoot: {ground(game)}.", *height])]
    looks: dict[str, list[Cell]] = {}
    for step in WAYS:
        looks.setdefault(_look_along(game, step), []).append(step)
    return lines + [f"{ways_in_words(steps).capitalize()}: {look}." for look, steps in looks.items()]


def terrain(game: Game) -> list[Mention]:
    """The nearest patch of each kind of ground in sight, other than walls and what is underfoot."""
    view = game.view
    present = np.unique(view.ids[view.visible]).tolist()
    tiles = [
        tile
        for index, tile in enumerate(game.stage.tiles)
        if index in present
        and not (tile.solid and tile.autotile)
        and look_of(game, tile) is tile
        and tile is not game.stage.tile(*game.player.cell)
    ]
    found = nearest_first(game, tile_patches(game, known_map(game), tiles))
    return nearest_first(game, {patch.name: patch._replace(note="") for patch in reversed(found)}.values())


def _shape(game: Game) -> str:
    if game.stage.info.outdoors:
        return "Open country."
    known = known_map(game)
    floor = known.known & ~known.having("solid") & ~known.having("door")
    here = known.index(game.player.cell)
    if not (wide := _in_squares(floor))[here]:
        return "A passage."
    labels = find_regions(wide).labels
    rows, columns = (inside := labels == labels[here]).nonzero()
    width, height = int(np.ptp(columns)) + 1, int(np.ptp(rows)) + 1
    middle = round(columns.mean()) + known.area.x, round(rows.mean()) + known.area.y
    partly = ", as far as you know it" * bool((inside & known.frontier()).any())
    if len(rows) >= _ROOM_FILLS * width * height:
        return f"A room, {_size(width, height)}{partly}. Its middle is {offset(game.player.cell, middle)}."
    near = _size(*_clearing(inside, *here))
    return f"A clear stretch, {near}, in an irregular space {width} by {height}{partly}."


def _size(width: int, height: int) -> str:
    """With no points of the compass, which would make it sound like a place."""
    return f"{width} column{'s' * (width > 1)} by {height} row{'s' * (height > 1)}"


def _clearing(floor: Mask, y: int, x: int) -> tuple[int, int]:
    """The width and height of the largest rectangle of floor that holds the cell."""
    west = np.logical_and.accumulate(floor[:, x::-1], axis=1).sum(axis=1)
    east = np.logical_and.accumulate(floor[:, x:], axis=1).sum(axis=1)
    # For each top row and bottom row, the least reach of any row between.
    reaches = (
        np.minimum.outer(np.minimum.accumulate(side[y::-1]), np.minimum.accumulate(side[y:]))
        for side in (west, east)
    )
    widths = np.add(*reaches) - 1
    heights = np.indices(widths.shape).sum(axis=0) + 1
    best = (widths * heights).argmax()
    return int(widths.flat[best]), int(heights.flat[best])


def _in_squares(floor: Mask) -> Mask:
    """The cells that are part of an open square of four, which those of a corridor are not."""
    corners = floor[:-1, :-1] & floor[1:, :-1] & floor[:-1, 1:] & floor[1:, 1:]
    padded = np.pad(corners, 1)
    return padded[:-1, :-1] | padded[1:, :-1] | padded[:-1, 1:] | padded[1:, 1:]


def _look_along(game: Game, step: Cell) -> str:
    stage, cell, clear = game.stage, game.player.cell, 0
    while clear < _LONGEST_LOOK:
        ahead = cell[0] + step[0], cell[1] + step[1]
        if not (tile := stage.remembered(*ahead)):
            end = "unseen" if stage.bounds.contains(*ahead) else "the edge"
        elif peril := peril_at(game, ahead):
            end = peril.name
        elif not tile.walkable or tile.door:
            end = tile_in_words(look_of(game, tile))
        elif abs(rise := stage.height(*ahead) - stage.height(*cell)) > 1:
            end = "a cliff up" if rise > 0 else "a drop"
        else:
            cell, clear = ahead, clear + 1
            continue
        return f"{clear} clear, then {end}" if clear else end
    return "clear"
