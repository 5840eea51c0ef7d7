"""What a modder wants to know of a cell."""

from levelgen.assets import ASSETS
from levelgen.data.archives import shown_path
from levelgen.geometry import Cell, Rect
from riverdelve.rules.game import Game
from riverdelve.rules.world.stage import TILES
from riverdelve.ui.app import App
from riverdelve.ui.widgets import BLUE, FAINT, Line

_FLAGS = ("walkable", "solid", "opaque", "water", "air", "door", "chasm", "stairs_down", "stairs_up")
_VALUES: tuple[str, ...] = ("move_cost", "harm", "trodden", "closes_to", "burns_to", "light_radius")
_VALUES += ("key", "trigger", "opens_to", "signal_to", "gives", "elevation")


def inspect_cell(app: App, game: Game, cell: Cell, *, reveal: bool) -> list[Line]:
    stage = game.stage
    if not (stage.remembered(*cell) or (reveal and stage.bounds.contains(*cell))):
        return []
    around = stage.ready(Rect(*cell, 1, 1).grown(1))
    tile = stage.tile(*cell)
    if tile.secret and not reveal:
        tile = stage.remembered(*cell) or tile
    properties = [flag for flag in _FLAGS if getattr(tile, flag)]
    properties += [f"{field} {value}" for field in _VALUES if (value := getattr(tile, field))]
    looks = f"glyph {tile.glyph} fg {tile.fg.hex} bg {tile.bg.hex}"
    code = app.looks(stage.tiles).codes(stage.window(TILES, around))[cell[1] - around.y, cell[0] - around.x]
    if code >= 0:
        looks += f", autotile {tile.autotile} code {code}"
    if (
        (actor := stage.entities.actor_at.get(cell))
        and actor.identity.group
        and (reveal or game.view.sees_actor(actor))
    ):
        properties.append(f"{actor.kind.name} in group {actor.identity.group!r}")
    origins = app.content.catalog.layers["tile"].origins[tile.name]
    files = [f"assets/{path.name}" if path.parent == ASSETS else shown_path(path) for path in origins]
    return [
        (f"[{tile.name}] at {cell[0]},{cell[1]},{stage.height(*cell)}: {', '.join(properties)}", BLUE),
        (looks, BLUE),
        (f"from {', then '.join(files)}", FAINT),
    ]
