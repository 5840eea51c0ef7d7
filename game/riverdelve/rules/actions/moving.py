"""Steps, climbs and stairs."""

from levelgen.geometry import DIRECTIONS, Cell
from riverdelve.rules.actions.base import Deed, Directed
from riverdelve.rules.actions.fittings import Tend
from riverdelve.rules.actions.melee import Melee, foe_in_reach
from riverdelve.rules.aiming import gap
from riverdelve.rules.awareness import make_noise
from riverdelve.rules.carrying import has_room_for, items_at, pick_up
from riverdelve.rules.casting import trigger, trigger_prop, trigger_tile
from riverdelve.rules.components.items import Stack
from riverdelve.rules.components.mind import UnitStep
from riverdelve.rules.components.place import KEEPER
from riverdelve.rules.data.values import TURN, spoken
from riverdelve.rules.flames import torch_at
from riverdelve.rules.game import Game, Refusal, clear_landing
from riverdelve.rules.locks import meet
from riverdelve.rules.stepping import step_loudness, step_onto
from riverdelve.rules.world.entity import Actor

_SIGNS: tuple[UnitStep, ...] = 0, 1, -1
#: By dy and dx. They are shared, so that a crowd neither makes nor frees any.
_FACINGS = [[(dx, dy) for dx in _SIGNS] for dy in _SIGNS]


class Move(Directed, frozen=True):
    """A step; or a blow if a foe is there; or a bump if the way is blocked."""

    def perform(self, game: Game, actor: Actor) -> int:
        dx, dy, mods = self.dx, self.dy, actor.mods
        x, y = actor.position.cell
        if mods.confused and game.rng.chance(0.5):
            return _stagger(game, actor)
        if actor is game.player and game.stage.lockwork.active and meet(game, (x + dx, y + dy)):
            return TURN
        if not game.view.can_step(x, y, dx, dy):
            return self._bump(game, actor)
        cell = x + dx, y + dy
        other = game.stage.entities.actor_at.get(cell)
        if (other or mods.reach) and foe_in_reach(game, actor, (dx, dy)):
            return Melee(dx, dy).perform(game, actor)
        if mods.rooted:
            if actor is game.player:
                game.say("You cannot move your feet.")
            return TURN
        actor.mind.facing = _FACINGS[dy][dx]
        return _walk(game, actor, cell, other) if actor is game.player else step_onto(game, actor, cell)

    def _bump(self, game: Game, actor: Actor) -> int:
        cell = self.target(game, actor)
        answered = trigger_tile(game, cell, "on_bump", actor)
        for prop in list(game.stage.entities.props_at.get(cell, ())):
            answered |= trigger_prop(game, prop, "on_bump", actor)
        if answered:
            return TURN
        if torch_at(game, cell):
            return Tend(self.dx, self.dy).perform(game, actor)
        raise Refusal(_obstacle(game, actor, cell))


def _stagger(game: Game, actor: Actor) -> int:
    """Never into anything that its gait avoids: confusion costs turns, not lives."""
    steps = game.view.free_steps(actor.cell, actor.creature.gait)
    return step_onto(game, actor, game.rng.choice(steps)) if steps and not actor.mods.rooted else TURN


def _walk(game: Game, player: Actor, cell: Cell, neighbour: Actor | None) -> int:
    """What a step means for the player alone: talk, footfalls that monsters heed, and things picked up."""
    if game.stage.tile(*cell).chasm and not player.flies and not game.mode.can_fall(game):
        raise Refusal("That drop has no bottom.")
    if neighbour and "on_bump" in neighbour.triggers:
        trigger(game, neighbour, "on_bump", player)
        return TURN
    if neighbour and neighbour.conduct.says:
        game.say(f'The {neighbour.kind.title}: "{game.rng.choice(neighbour.conduct.says)}"', "story")
    make_noise(game, cell, step_loudness(game, player, cell), player)
    time = step_onto(game, player, cell)
    for item in items_at(game, player.cell):
        if not has_room_for(player, item.kind.name):
            game.say(f"Your pack has no room for the {item.kind.title}.")
        elif item.exists and item.cell == player.cell and not item[Stack].dropped:
            pick_up(game, player, item)
    return time


def _obstacle(game: Game, actor: Actor, cell: Cell) -> str:
    tile = game.stage.tile(*cell)
    if tile.air:
        return "There is nothing there to stand on."
    if tile.solid and not tile.door:
        plural = tile.name.endswith("s") and not tile.name.endswith(("ss", "us"))
        return f"The {spoken(tile.name)} {'block' if plural else 'blocks'} your way."
    rise = game.stage.height(*cell) - game.stage.height(*actor.cell)
    if abs(rise) > 1:
        return f"It is a cliff. Use the stairs key to climb {'up' if rise > 0 else 'down'}."
    return "The gap is too narrow."


class Climb(Directed, frozen=True):
    """Up or down a cliff: a turn for each level."""

    def perform(self, game: Game, actor: Actor) -> int:
        cell, stage = self.target(game, actor), game.stage
        rise = stage.height(*cell) - stage.height(*actor.cell)
        if not rise or not stage.tile(*cell).walkable or cell in stage.entities.actor_at or actor.mods.rooted:
            raise Refusal("You find no hold there.")
        if actor is game.player:
            game.say(f"You climb {'up' if rise > 0 else 'down'}.")
        step_onto(game, actor, cell)
        return TURN * min(abs(rise), 10)


class Stairs(Deed, frozen=True):
    """Only the player's stage is in play, so monsters take stairs only by following."""

    down: bool

    def perform(self, game: Game, actor: Actor) -> int:
        stage, tile = game.stage, game.stage.tile(*actor.cell)
        if actor is not game.player or not (tile.stairs_down if self.down else tile.stairs_up):
            raise Refusal(f"There is no way {'down' if self.down else 'up'} here.")
        followers = [other for other in game.view.actors if _follows(game, other)]
        game.mode.take_stairs(game, down=self.down)
        for follower in followers if not game.stage.info.outdoors else ():
            entities = game.stage.entities
            follower.identity.uid, follower.identity.group = entities.take_uid(), ""
            entities.adopt(follower, stage.entities.remove(follower), clear_landing(game.stage, actor.cell))
            follower.mind.goal = follower.mind.home = actor.cell
            follower.mind.route, follower.readiness.warned, follower.sighting.last_at = [], None, None
            game.say(f"The {follower.kind.title} follows you.", "bad")
        return TURN


def _follows(game: Game, monster: Actor) -> bool:
    return (
        monster.mind.state == "hunting"
        and gap(monster.cell, game.player.cell) <= game.rules.follow_range
        and monster.identity.group != KEEPER
        and monster.creature.gait != "sail"
        and not (monster.mods.helpless or monster.mods.rooted)
        and game.view.has_line_to_player(*monster.cell)
    )


#: Made once, since a crowded turn takes a thousand of them.
MOVES = {step: Move(*step) for step in DIRECTIONS}
