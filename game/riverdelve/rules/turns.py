"""The turn: the player acts, and esper runs the systems."""

import esper

from riverdelve.rules.actions import Action, Learn, Wait
from riverdelve.rules.data.values import TURN
from riverdelve.rules.game import Game, Refusal
from riverdelve.rules.systems import SYSTEMS
from riverdelve.rules.systems.base import Turn


def play(game: Game, action: Action) -> bool:
    """Do what the player chose, and all that follows. If it is refused, the log says why."""
    stage, player = game.stage, game.player
    if game.ending:
        return False
    if player.mods.helpless and not isinstance(action, Learn):
        action = Wait()
    game.events, game.stepped_from, game.effects_applied = [], {}, 0
    game.turn += 1  # first, so that what the action says belongs to the new turn
    peephole, game.peephole = game.peephole, None
    try:
        time = action.perform(game, player)
    except Refusal as refusal:
        game.turn, game.peephole = game.turn - 1, peephole
        game.say(str(refusal))
        return False
    game.turn -= not time
    time = time and max(time * TURN // player.creature.speed * 100 // max(100 + player.mods.haste, 10), 1)
    game.stage.entities.activate()
    if not esper.get_processor(SYSTEMS[0]):  # each stage's world has its own
        for place, system in enumerate(SYSTEMS):
            esper.add_processor(system(), priority=-place)
    esper.process(Turn(game, stage, time))
    return True
