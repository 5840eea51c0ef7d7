"""Lighting and putting out lanterns and torches."""

from levelgen.geometry import Cell, Rect
from riverdelve.rules.casting import trigger
from riverdelve.rules.components.light import Torch
from riverdelve.rules.events import LanternChanged, TorchChanged
from riverdelve.rules.game import Game
from riverdelve.rules.world.entity import Actor, Entity

_WARMS_WITHIN = 5


def why_not_light(game: Game, actor: Actor) -> str:
    """Empty if its lantern can be lit."""
    tile = game.stage.tile(*actor.cell)
    if not actor.lantern or not actor.lantern.oil:
        return "Your lantern has no oil."
    if actor.mods.no_flame:
        return "The wick will not catch yet."
    if tile.water and not tile.walkable and not actor.mods.swims:
        return "You cannot light it while you swim."
    return ""


def set_lantern(game: Game, actor: Actor, *, lit: bool, cause: str = "") -> None:
    """`cause` is what put it out, if its bearer did not."""
    if actor.lantern and actor.lantern.lit != lit:
        actor.lantern.lit = lit
        game.emit(LanternChanged(actor, lit, cause))
        if not cause:
            trigger(game, actor, "on_light" if lit else "on_douse")


def torch_at(game: Game, cell: Cell) -> Entity | None:
    return next((prop for prop in game.stage.entities.props_at.get(cell, ()) if prop.get(Torch)), None)


def set_torch(game: Game, entity: Entity, *, lit: bool, by: Entity | None) -> None:
    torch, tile = entity[Torch], game.stage.tile(*entity.cell)
    if torch.lit != lit:
        torch.lit, torch.spent = lit, 0
        if becomes := tile.lights_to if lit else tile.snuffs_to:
            game.stage.set_tile(*entity.cell, becomes)
        game.emit(TorchChanged(entity.cell, lit, by))


def hearth(game: Game) -> Entity | None:
    """The nearest lit torch that the player could heal by."""
    view, x, y = game.view, *game.player.cell
    near = game.stage.entities.within(view.area.overlap(Rect(x, y, 1, 1).grown(_WARMS_WITHIN)), Torch)
    lit = [entity for entity in near if entity[Torch].lit and view.has_line_to_player(*entity.cell)]
    return min(lit, key=lambda entity: (entity.cell[0] - x) ** 2 + (entity.cell[1] - y) ** 2, default=None)


def heals_unaided(game: Game) -> bool:
    """Whether the player's wounds close here without drawing on a torch."""
    view, player = game.view, game.player
    if player.mods.dark_healing or player.has_flame or view.daylight:
        return True
    return not game.rules.torch_healing and view.player_lit


def can_heal(game: Game) -> bool:
    """Wounds close only in light."""
    return heals_unaided(game) or (game.view.player_lit and hearth(game) is not None)
