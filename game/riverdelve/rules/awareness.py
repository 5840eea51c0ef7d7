"""How a monster's alarm rises, and how it passes from sleep to the hunt."""

from levelgen.geometry import Cell
from riverdelve.rules.casting import trigger
from riverdelve.rules.data.values import Awareness
from riverdelve.rules.events import Roused, Sounded
from riverdelve.rules.game import Game
from riverdelve.rules.world.entity import Actor, Entity

PATIENCE = 8
#: The alarm at which each state begins. Only sight, or a blow, takes it beyond `UNSEEN_LIMIT`.
SUSPICIOUS, SEARCHING, UNSEEN_LIMIT, HUNTING = 25, 60, 90, 100
ON_WATCH = ("asleep", "unaware", "suspicious", "searching")


def make_noise(game: Game, cell: Cell, loudness: int, source: Entity | None) -> None:
    if loudness > 0:
        game.emit(Sounded(cell, loudness, source))


def alert(game: Game, monster: Actor) -> None:
    """Set a monster, and perhaps the rest of its pack, on the player's trail."""
    group, hunters = monster.identity.group, [monster]
    if group and monster.conduct.rouses_pack and monster.mind.state in ON_WATCH:
        hunters = [member for member in game.stage.entities.members(group) if not member.mods.helpless]
    was_calm = monster.mind.state not in ("hunting", "fleeing")
    for hunter in hunters:
        mind = hunter.mind
        mind.goal, mind.patience, mind.alarm = game.player.cell, PATIENCE, HUNTING
        if mind.state != "fleeing":
            mind.hunts += mind.state != "hunting"
            mind.state = "hunting"
    if was_calm:
        trigger(game, monster, "on_alert", game.player)


def notice(game: Game, monster: Actor) -> None:
    before, seen = monster.mind.state, game.view.sees_actor(monster)
    alert(game, monster)
    if seen and monster.mind.state == "hunting":
        game.emit(Roused(monster, before, monster.mind.state))


def state_at(alarm: int) -> Awareness:
    return "searching" if alarm >= SEARCHING else "suspicious" if alarm >= SUSPICIOUS else "unaware"


def raise_alarm(game: Game, monster: Actor, amount: int, cell: Cell, limit: int = UNSEEN_LIMIT) -> None:
    """Something at `cell` has caught the attention of a monster that is on watch."""
    mind, before = monster.mind, monster.mind.state
    mind.alarm = max(min(mind.alarm + amount, limit), mind.alarm)
    if mind.alarm >= HUNTING:
        notice(game, monster)
        return
    if mind.alarm < (SEARCHING if before == "asleep" else SUSPICIOUS):
        return
    if before == "asleep":  # it takes a moment to come to
        mind.alarm = SEARCHING - 1
    mind.state, mind.goal, mind.patience = state_at(mind.alarm), cell, 2 * PATIENCE
    if mind.state != before and game.view.sees_actor(monster):
        game.emit(Roused(monster, before, monster.mind.state))
