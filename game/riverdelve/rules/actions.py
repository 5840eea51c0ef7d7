"""Everything that the player can do. A replay is a list of these.

`perform` returns the time taken, where 100 is a turn, or raises a Refusal having changed nothing.
"""

from msgspec import Struct

from levelgen.geometry import DIRECTIONS
from riverdelve.rules import effects
from riverdelve.rules.combat import attack_of, player_strikes, wound
from riverdelve.rules.components import Actor
from riverdelve.rules.game import Game
from riverdelve.rules.ground import knock_back, step_onto
from riverdelve.rules.items import has_room_for, items_here, pick_up, put_down, require, take_out
from riverdelve.rules.rulebook import Refusal

TURN = 100


class _Action(Struct, frozen=True, array_like=True, tag=str.lower):
    def perform(self, game: Game) -> int:
        raise NotImplementedError


class Wait(_Action, frozen=True):
    def perform(self, game: Game) -> int:
        return TURN


class _Directed(_Action, frozen=True):
    dx: int
    dy: int

    def target(self, game: Game) -> tuple[int, int]:
        x, y = game.player.body.x + self.dx, game.player.body.y + self.dy
        if (self.dx, self.dy) not in DIRECTIONS or not game.view.area.contains(x, y):
            raise Refusal("You cannot go that way.")
        return x, y


class Move(_Directed, frozen=True):
    """A step, or a blow if a foe is there."""

    def perform(self, game: Game) -> int:
        x, y = self.target(game)
        if not game.view.can_step(*game.player.cell, self.dx, self.dy):
            raise Refusal(_obstacle(game, x, y))
        other = game.stage.entities.actor_at.get((x, y))
        if other and other.kind.hostile:
            return self._attack(game, other)
        if game.stage.tile(x, y).chasm and not game.route.can_fall(game):
            raise Refusal("That drop has no bottom.")
        if other and other.kind.says:
            game.say(f'The {other.kind.title}: "{game.rng.choice(other.kind.says)}"', "story")
        time = step_onto(game, game.player, (x, y))
        for item in items_here(game):
            if not has_room_for(game, item.kind.name):
                game.say(f"Your pack has no room for the {item.kind.title}.")
            elif not item.body.dropped:
                pick_up(game, item)
        return time

    def _attack(self, game: Game, target: Actor) -> int:
        (x, y), power = target.cell, attack_of(game, game.player)
        behind = game.stage.entities.actor_at.get((x + self.dx, y + self.dy))
        player_strikes(game, target, power)
        if game.bonus("pierce") and behind and behind.kind.hostile:
            player_strikes(game, behind, power)
        if game.bonus("knockback"):
            knock_back(game, game.player, target)
        return TURN + 10 * int(game.bonus("delay"))


def _obstacle(game: Game, x: int, y: int) -> str:
    tile = game.stage.tile(x, y)
    if tile.air:
        return "There is nothing there to stand on."
    if tile.solid and not tile.door:
        return f"The {tile.name.replace('_', ' ')} blocks your way."
    rise = game.stage.height(x, y) - game.stage.height(*game.player.cell)
    if abs(rise) > 1:
        return f"It is a cliff. Use the stairs key to climb {'up' if rise > 0 else 'down'}."
    return "The gap is too narrow."


class Climb(_Directed, frozen=True):
    """Up or down a cliff: a turn for each level."""

    def perform(self, game: Game) -> int:
        x, y = self.target(game)
        rise = game.stage.height(x, y) - game.stage.height(*game.player.cell)
        if not rise or not game.stage.tile(x, y).walkable or (x, y) in game.stage.entities.actor_at:
            raise Refusal("You find no hold there.")
        game.say(f"You climb {'up' if rise > 0 else 'down'}.")
        step_onto(game, game.player, (x, y))
        return TURN * min(abs(rise), 10)


class Close(_Directed, frozen=True):
    def perform(self, game: Game) -> int:
        cell, entities = self.target(game), game.stage.entities
        if not game.stage.tile(*cell).closes_to or cell in entities.actor_at or cell in entities.props_at:
            raise Refusal("The door will not shut.")
        game.stage.set_tile(*cell, game.stage.tile(*cell).closes_to)
        return TURN


class Stairs(_Action, frozen=True):
    down: bool

    def perform(self, game: Game) -> int:
        tile = game.stage.tile(*game.player.cell)
        if not (tile.stairs_down if self.down else tile.stairs_up):
            raise Refusal(f"There is no way {'down' if self.down else 'up'} here.")
        game.route.take_stairs(game, down=self.down)
        return TURN


class Lantern(_Action, frozen=True):
    """Douse it or light it. Dousing takes no time."""

    def perform(self, game: Game) -> int:
        hero, tile = game.hero, game.stage.tile(*game.player.cell)
        if hero.lantern:
            hero.lantern = False
            game.say("You douse your lantern.")
            return 0
        if not hero.oil:
            raise Refusal("Your lantern has no oil.")
        if "snuffed" in game.player.fighter.conditions:
            raise Refusal("The wick will not catch yet.")
        if tile.water and not tile.walkable:
            raise Refusal("You cannot light it while you swim.")
        hero.lantern = True
        game.say("You light your lantern.")
        return TURN


class PickUp(_Action, frozen=True):
    def perform(self, game: Game) -> int:
        if not (items := items_here(game)):
            raise Refusal("There is nothing here to pick up.")
        if not (fitting := [item for item in items if has_room_for(game, item.kind.name)]):
            raise Refusal("Your pack is full. Drop something first.")
        pick_up(game, max(fitting, key=lambda item: item.body.uid))
        return TURN


class Drop(_Action, frozen=True):
    item: str

    def perform(self, game: Game) -> int:
        require(game, self.item)
        count = game.player.fighter.items[self.item]
        if not (dropped := put_down(game, self.item, count, game.player.cell)):
            raise Refusal("It would be lost here.")
        dropped.body.dropped = dropped.body.seen = True
        take_out(game, self.item, count)
        game.say(f"You drop the {dropped.kind.title}.")
        return TURN


class Use(_Action, frozen=True):
    """Consume an item, or put gear on or take it off."""

    item: str

    def perform(self, game: Game) -> int:
        require(game, self.item)
        kind, equipped = game.book.blueprints[self.item], game.hero.equipped
        if kind.gear and equipped.get(kind.gear.slot) == self.item:
            del equipped[kind.gear.slot]
            game.say(f"You put away the {kind.title}.")
        elif kind.gear:
            equipped[kind.gear.slot] = self.item
            game.say(f"You equip the {kind.title}.", "good")
        elif kind.use:
            take_out(game, self.item)
            game.say(f"You use the {kind.title}.", "good")
            effects.apply(game, kind.use, game.player.cell)
            if kind.use.damage:
                wound(game, game.player, kind.use.damage, f"killed by their own {kind.title}")
        else:
            raise Refusal(f"The {kind.title} is for throwing.")
        return TURN


class Throw(_Action, frozen=True):
    item: str
    x: int
    y: int

    def perform(self, game: Game) -> int:
        require(game, self.item)
        if not (path := effects.flight(game, game.player.cell, (self.x, self.y))):
            raise Refusal("There is no room to throw it there.")
        kind = game.book.blueprints[self.item]
        take_out(game, self.item)
        game.say(f"You throw the {kind.title}.")
        if kind.thrown:
            effects.apply(game, kind.thrown, path[-1])
        if (not kind.thrown or kind.thrown.reusable) and (landed := put_down(game, self.item, 1, path[-1])):
            landed.body.seen = True
        return TURN


Action = Wait | Move | Climb | Close | Stairs | Lantern | PickUp | Drop | Use | Throw
