"""Carrying things."""

from levelgen.geometry import Cell, Rect, cells_of
from riverdelve.rules.components import Prop
from riverdelve.rules.game import Game
from riverdelve.rules.log import a
from riverdelve.rules.rulebook import Refusal

PACK_SLOTS = 14


def items_here(game: Game) -> list[Prop]:
    return [prop for prop in game.stage.entities.props_at.get(game.player.cell, []) if prop.kind.is_item]


def has_room_for(game: Game, name: str) -> bool:
    carried = game.player.fighter.items
    return name in carried or len(carried) < PACK_SLOTS


def pick_up(game: Game, item: Prop) -> None:
    carried, body = game.player.fighter.items, item.body
    carried[body.name] = carried.get(body.name, 0) + body.count
    game.stage.entities.remove(item)
    game.say(f"You take {a(item.kind.title, body.count)}.", "good")


def take_out(game: Game, name: str, count: int = 1) -> None:
    """Remove something from the player's pack."""
    carried = game.player.fighter.items
    require(game, name)
    carried[name] -= count
    if carried[name] <= 0:
        del carried[name]
        game.hero.equipped = {slot: worn for slot, worn in game.hero.equipped.items() if worn != name}


def require(game: Game, name: str) -> None:
    if name not in game.player.fighter.items:
        raise Refusal("You are not carrying that.")


def put_down(game: Game, name: str, count: int, cell: Cell) -> Prop | None:
    """Leave an item on a cell, or beside it if it would sink or fall there. None if it is lost."""
    stage = game.stage
    area = Rect(*cell, 1, 1).grown(2).overlap(game.view.area)
    spots = [spot for spot in cells_of(area) if stage.tile(*spot).walkable]
    if not spots or not (stage.entities.blueprints[name].is_item or stage.entities.blueprints[name].one_of):
        return None
    item = stage.entities.spawn(
        name, *min(spots, key=lambda spot: abs(spot[0] - cell[0]) + abs(spot[1] - cell[1]))
    )
    if item.kind.name == name:
        item.body.count = count
    return item
