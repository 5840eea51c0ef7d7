"""Monsters spend their energy."""

from riverdelve.rules.ai.deciding import decide
from riverdelve.rules.ai.pursuit import Pursuit
from riverdelve.rules.conditions import refresh_modifiers
from riverdelve.rules.data.values import TURN
from riverdelve.rules.game import Game, Refusal
from riverdelve.rules.systems.base import System
from riverdelve.rules.watching import hunter_reach


class Minds(System):
    """Each in turn, oldest first, decides on actions and performs them as the player does."""

    def run(self, game: Game, time: int) -> None:
        player, stage, view, reach = game.player, game.stage, game.view, hunter_reach(game)
        pursuits = {
            gait: Pursuit(game, gait)
            for gait in {actor.creature.gait for actor in view.actors if actor is not player}
        }
        for actor in view.actors:
            energy, health = actor.energy, actor.health
            while energy.amount >= TURN and health.now > 0 and actor is not player:
                if game.stage is not stage or game.ending:
                    break
                # An effect may have moved the player, or the monster, out of the ground that was surveyed.
                if game.effects_applied:
                    x, y = actor.position.cell
                    if not (
                        view.area.contains(x, y) and (game.view is view or game.view.area.contains(x, y))
                    ):
                        break
                if actor.conditional:
                    refresh_modifiers(game.view, actor)
                action = (
                    None if actor.mods.helpless else decide(game, actor, pursuits[actor.creature.gait], reach)
                )
                try:
                    spent = action.perform(game, actor) if action else TURN
                except Refusal:
                    spent = TURN
                energy.amount -= spent or TURN
            if energy.amount > TURN:
                energy.amount = TURN
