"""Moving items between packs and the ground."""

from levelgen.geometry import DIRECTIONS, Cell, Rect, cells_of
from riverdelve.rules.casting import Cast, blame, party, run
from riverdelve.rules.components.items import Belongings, Stack, is_item
from riverdelve.rules.conditions import Party
from riverdelve.rules.data.perk import Perk
from riverdelve.rules.events import Lost, Took
from riverdelve.rules.game import Game, Refusal
from riverdelve.rules.growth import gain_experience
from riverdelve.rules.world.entity import Actor, Entity
from riverdelve.rules.world.perks import gather_perks

_ROLLS = 2  # cells that an item may roll, to find ground


def items_at(game: Game, cell: Cell) -> list[Entity]:
    return [prop for prop in game.stage.entities.props_at.get(cell, ()) if is_item(prop.kind)]


def has_room_for(actor: Actor, name: str) -> bool:
    return name in actor.pack.items or len(actor.pack.items) < actor.kind[Belongings].slots


def require(actor: Actor, name: str) -> None:
    if name not in actor.pack.items:
        raise Refusal("You are not carrying that.")


def put_in(game: Game, actor: Actor, name: str, count: int = 1) -> None:
    if actor is game.player and name in game.book.keys:
        ring = game.stage.lockwork.ring
        ring[name] = ring.get(name, 0) + count
        return
    actor.pack.add(name, count)
    gather_perks(game.book, actor)


def take_out(game: Game, actor: Actor, name: str, count: int = 1) -> None:
    actor.pack.remove(name, count)
    if name not in actor.pack.items:
        gather_perks(game.book, actor)


def pick_up(game: Game, actor: Actor, item: Entity) -> None:
    stack, cell = item[Stack], item.cell
    if actor is not game.player and item.kind.name in game.book.keys:
        return
    game.stage.entities.remove(item)
    put_in(game, actor, item.kind.name, stack.count)
    game.emit(Took(actor, item.kind, stack.count))
    if not stack.found:
        if actor is game.player:
            gain_experience(game, game.rules.find_experience * game.stage.info.depth)
        run(item.kind[Perk].on_take, Cast(game, Party(cell, None), party(actor), blame(item), actor))


def landing_for(game: Game, cell: Cell) -> Cell | None:
    """Where an item that falls on a cell comes to rest: beside it, if it would sink or fall there."""
    stage = game.stage
    if stage.tile(*cell).current:
        return cell
    area = Rect(*cell, 1, 1).grown(_ROLLS).overlap(game.view.area if game.view.gaps else stage.bounds)
    reached = set(cells_of(area)) if game.view.gaps else _rolls_to(game, cell, area)
    spots = [spot for spot in cells_of(area) if spot in reached and stage.tile(*spot).walkable]
    return min(spots, key=lambda spot: abs(spot[0] - cell[0]) + abs(spot[1] - cell[1]), default=None)


def _rolls_to(game: Game, start: Cell, area: Rect) -> set[Cell]:
    """By straight steps, through no wall and no shut door."""
    reached = [start]
    for x, y in reached:
        for cell in ((x + dx, y + dy) for dx, dy in DIRECTIONS[:4]):
            if area.contains(*cell) and cell not in reached:
                tile = game.stage.tile(*cell)
                reached += [cell] * (not tile.solid and not (tile.door and tile.opaque))
    return set(reached)


def put_down(game: Game, name: str, count: int, cell: Cell, *, known: bool = False) -> Entity | None:
    """Leave an item on a cell or beside it; `known` if it was the player's. None if it is lost."""
    kind, spot = game.book.blueprints[name], landing_for(game, cell)
    if not spot or not (is_item(kind) or kind.one_of):
        if known or game.view.sees(*cell):
            game.emit(Lost(kind, cell))
        return None
    item = game.stage.entities.spawn(name, *spot)
    if stack := item.get(Stack):
        stack.count = count if item.kind is kind else stack.count
        stack.found = item.sighting.seen = known
    return item
