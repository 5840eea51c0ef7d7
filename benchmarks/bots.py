"""Two bots that know only what a player knows: the view, the remembered map, the pack and the objective.

`python -m benchmarks.bots 1 200` plays those seeds with both.
"""

import sys
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from functools import cache, partial
from statistics import median
from typing import NamedTuple

from levelgen import DIRECTIONS
from riverdelve.autoplay import errands as autopilot
from riverdelve.autoplay.errands import Errand
from riverdelve.autoplay.interrupts import Interrupts
from riverdelve.autoplay.known_paths import KnownMap, find_way
from riverdelve.autoplay.perils import marked_cells, peril_at, perils_in
from riverdelve.content.load import load_content
from riverdelve.rules.actions import Action, Move, Shutter, Stairs, Throw, Use, Wait
from riverdelve.rules.aiming import flight
from riverdelve.rules.components.items import Item
from riverdelve.rules.components.place import KEEPER
from riverdelve.rules.data.blueprint import Blueprint
from riverdelve.rules.data.rulebook import Rulebook
from riverdelve.rules.flames import can_heal
from riverdelve.rules.game import Game, Refusal
from riverdelve.rules.modes.adventure.quest import RIVER, start_adventure
from riverdelve.rules.turns import play
from riverdelve.rules.world.entity import Actor
from riverdelve.rules.world.vision import SightRules

MOST_ACTIONS = 20_000
_GIVE_UP_CHASE = 40


class DeadEnd(Exception):
    pass


class Charger:
    """Explores, and walks at every foe. It never rests, sneaks or uses what it finds, but for oil."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self._chased: Counter[tuple[str, int]] = Counter()

    def actions(self) -> Iterator[Action]:
        """The caller plays each action before it asks for the next."""
        game = self.game
        while not game.ending:
            before = game.turn, game.lantern.lit
            for errand in self.options():
                lookout = Interrupts(game)
                with suppress(Refusal):
                    for action in errand:
                        yield action
                        if lookout.reason() is not None or any(
                            foe.mind.state == "hunting" for foe in self.foes()
                        ):
                            break
                if (game.turn, game.lantern.lit) != before:
                    break
            else:
                raise DeadEnd(f"seed {game.seed}, {game.stage.info.title}, turn {game.turn}: {game.log[-1]}")

    def options(self) -> Iterator[Errand]:
        """In order of preference; the first that gets anywhere is taken."""
        yield self.leave_harm()
        yield self.keep_lit()
        yield self.charge()
        yield from self.press_on()
        yield self.brave()

    def foes(self) -> list[Actor]:
        """Those in view that are still worth going after."""
        game = self.game
        foes = [foe for foe in game.view.foes if foe.mind.state == "hunting" or not game.view.daylight]
        key = game.stage.info.key
        return [
            foe for foe in foes if self.gap(foe) == 1 or self._chased[key, foe.identity.uid] < _GIVE_UP_CHASE
        ]

    def gap(self, foe: Actor) -> int:
        return max(abs(foe.cell[0] - self.game.view.x), abs(foe.cell[1] - self.game.view.y))

    def carried(self) -> list[Blueprint]:
        return [self.game.book.blueprints[name] for name in self.game.player.pack.items]

    def use(self, effect: str) -> Errand:
        yield from [
            Use(kind.name) for kind in self.carried() if any(e.action == effect for e in kind[Item].use)
        ][:1]

    def leave_harm(self) -> Errand:
        game, (x, y) = self.game, self.game.player.cell
        for dx, dy in DIRECTIONS if peril_at(game, (x, y)) else ():
            if (
                (tile := game.stage.remembered(x + dx, y + dy))
                and tile.walkable
                and game.view.can_step(x, y, dx, dy)
                and not peril_at(game, (x + dx, y + dy))
            ):
                yield Move(dx, dy)
                return

    def brave(self) -> Errand:
        """Harm is in the way: wait out a cloud or a marked blow, and tread on a trap."""
        game, (x, y) = self.game, self.game.player.cell
        if game.stage.entities.cloud_at or game.player.statuses or marked_cells(game):
            yield Wait()
        elif traps := list(perils_in(game, game.stage.bounds)):
            for cell in find_way(game, lambda known: known.marking(traps), daring=True) or ():
                yield Move(cell[0] - x, cell[1] - y)
                x, y = game.player.cell

    def keep_lit(self) -> Errand:
        game = self.game
        if game.lantern.oil < 30:
            yield from self.use("oil")
        if not game.lantern.lit and game.lantern.oil and "snuffed" not in game.player.statuses:
            yield Shutter()

    def charge(self) -> Errand:
        if foes := self.foes():
            if foes[0].identity.group != KEEPER:
                self._chased[self.game.stage.info.key, foes[0].identity.uid] += 1
            yield from autopilot.close_with_foe(self.game, foes)

    def press_on(self) -> Iterator[Errand]:
        game = self.game
        if game.stage.info.key == RIVER:
            goal = game.mode.objective(game).cell
            yield iter([Stairs(True)] * (game.player.cell == goal))
            yield autopilot.follow_trail(game, game.mode.riverside.trail, goal)
        else:
            yield autopilot.explore(game)
            yield iter([Stairs(True)] * game.stage.tile(*game.player.cell).stairs_down)
            yield autopilot.travel_to_stairs(game, down=True)
        if game.view.foes:
            yield autopilot.close_with_foe(game, game.view.foes)
        yield self.search()

    def search(self) -> Errand:
        """The last foe has wandered off in the dark: walk the floor until it shows."""
        game, info = self.game, self.game.stage.info
        if not game.mode.can_fall(game) and info.key != RIVER:
            rows, columns = KnownMap(game, 200).walkable.nonzero()
            pick = game.turn * 7919 % len(rows)
            yield from autopilot.travel(game, (int(columns[pick]), int(rows[pick])))


class Careful(Charger):
    """Rests, equips, heals, throws, and creeps up on sleepers with its lantern out."""

    def options(self) -> Iterator[Errand]:
        foes = self.foes()
        yield self.leave_harm()
        if hunters := [foe for foe in foes if foe.mind.state == "hunting" or self._is_at_bay(foe)]:
            yield self._survive(hunters)
            yield self._fight(hunters)
        else:
            yield self._tidy_up()
            yield self._recover()
            yield self._sneak(foes)
        yield from super().options()

    def _is_at_bay(self, foe: Actor) -> bool:
        return foe.mind.state == "fleeing" and self.gap(foe) == 1

    def _health(self) -> float:
        health = self.game.player.health
        return health.now / health.full

    def _survive(self, hunters: list[Actor]) -> Errand:
        game = self.game
        threat = sum(foe.attack for foe in hunters if self.gap(foe) <= 7)
        if game.player.health.now <= max(threat, 6):
            for effect in ("heal", "teleport"):
                yield from self.use(effect)
        if sum(foe.health.now for foe in hunters) > 45 and "hasted" not in game.player.statuses:
            yield from self.use("status")

    def _fight(self, hunters: list[Actor]) -> Errand:
        game, foe = self.game, hunters[0]
        in_line = foe.cell in flight(game, game.player.cell, foe.cell, 10, as_seen=True)
        for kind in self.carried():
            if in_line and not kind[Item].gear and kind[Item].reusable and 1 < self.gap(foe) < 6:
                yield Throw(kind.name, *foe.cell)
        if self.gap(foe) == 1:
            yield from self.charge()
        elif self.gap(foe) == 2 and game.turn % 4:
            yield Wait()  # so as to land the first blow

    def _tidy_up(self) -> Errand:
        equipped = self.game.player.pack.equipped

        def worth(kind: Blueprint) -> float:
            gear = kind[Item].gear
            return gear.attack + gear.defence + 0.4 * gear.sneak - 0.9 * gear.delay + 2 * gear.dark_healing

        for slot in ("weapon", "armour", "charm"):
            fitting = [kind for kind in self.carried() if kind[Item].gear and kind[Item].gear.slot == slot]
            if fitting and (best := max(fitting, key=worth)).name != equipped.get(slot):
                yield Use(best.name)
        yield from self.use("grow")

    def _recover(self) -> Errand:
        if self._health() < 0.2:
            yield from self.use("heal")
        if self._health() < 0.8 and can_heal(self.game):
            yield from autopilot.rest(self.game)

    def _sneak(self, foes: list[Actor]) -> Errand:
        game = self.game
        sleepers = [foe for foe in foes if foe.mind.state == "asleep"]
        if not sleepers or game.view.daylight:
            return
        goal = sleepers[0].cell
        self._chased[game.stage.info.key, sleepers[0].identity.uid] += 4
        way = find_way(game, lambda chart: chart.marking([goal]))
        if way and game.lantern.lit:
            yield Shutter()
        for cell in way or []:
            yield autopilot.step_to(game, cell)
            if game.player.cell != cell:
                return


class Result(NamedTuple):
    won: bool
    turns: int
    place: str
    cause: str


@cache
def _book() -> Rulebook:
    return load_content().book


def play_seed(bot: type[Charger], seed: int) -> Result:
    """Raises DeadEnd if the bot can do nothing, or never finishes."""
    game = start_adventure(_book(), str(seed), SightRules())
    for count, action in enumerate(bot(game).actions()):
        play(game, action)
        if game.ending:
            break
        if count == MOST_ACTIONS:
            raise DeadEnd(f"seed {seed} goes on for ever in {game.stage.info.title}: {game.log[-3:]}")
    return Result(
        game.ending.outcome == "won", game.turn, game.stage.info.key, game.ending.cause.split(":")[0]
    )


def main(first: int, last: int) -> None:
    with ProcessPoolExecutor() as pool:
        for bot in (Careful, Charger):
            results = list(pool.map(partial(play_seed, bot), range(first, last + 1)))
            wins, losses = [r.turns for r in results if r.won], [r for r in results if not r.won]
            print(
                f"{bot.__name__}: won {len(wins)} of {len(results)}, median {median(wins or [0]):.0f} turns"
            )
            print("  died on", dict(sorted(Counter(loss.place for loss in losses).items())))
            print("  of", dict(Counter(loss.cause for loss in losses).most_common(8)))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:3]))
