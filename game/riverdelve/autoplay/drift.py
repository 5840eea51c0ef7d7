"""What an errand must not do in running water."""

from riverdelve.autoplay.perils import peril_at
from riverdelve.rules.actions import Action, Move, Wait
from riverdelve.rules.actions.melee import foe_in_reach
from riverdelve.rules.currents import downstream, drift_of
from riverdelve.rules.game import Game, Refusal


def refuse_drift(game: Game, action: Action) -> None:
    """Raises a Refusal if the action would leave the player to the current, with harm ahead or at rest."""
    stage, player, cell = game.stage, game.player, game.player.cell
    if isinstance(action, Move) and not foe_in_reach(game, player, (action.dx, action.dy)):
        cell = cell[0] + action.dx, cell[1] + action.dy
        if (
            player.mods.swims
            or player.flies
            or not stage.bounds.contains(*cell)
            or stage.tile(*cell).walkable
        ):
            return
    elif not drift_of(stage, player):
        return
    if (ahead := downstream(game.view, cell)) and (peril := peril_at(game, ahead)):
        raise Refusal(f"The current would carry you into the {peril.name}.")
    if isinstance(action, Wait):
        raise Refusal("You cannot rest while the current carries you.")
