"""What a bot remembers of a floor's monsters, and the ways that it plans round them."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from levelgen.geometry import Cell, Mask, Rect
from riverdelve.autoplay.known_paths import KnownMap
from riverdelve.rules.game import Game
from riverdelve.rules.watching import watched_cells
from riverdelve.rules.world.entity import Actor
from riverdelve.rules.world.vision import LIT

_FORGETS_AFTER = 10
_WATCHED, _BESIDE, _NEAR, _IN_LIGHT, _LOUD = 30, 24, 5, 2, 3


class Sighting(NamedTuple):
    cell: Cell
    turn: int
    state: str


def blow(attack: int, target: Actor, multiplier: int = 1) -> float:
    """On average."""
    return max((0.77 * attack * multiplier - target.defence / 2) / (1 + max(target.mods.resist, 0)), 1)


def cost_of_fight(game: Game, foes: list[Actor]) -> float:
    """In health, killing them in this order while the rest join in."""
    player, cost, blows = game.player, 0.0, 0.0
    for index, foe in enumerate(foes):
        opening = blow(player.attack, foe, max(2 + player.mods.sneak, 1)) if foe.unaware and not index else 0
        blows += np.ceil(max(foe.health.now - opening, 0) / blow(player.attack, foe)) * (
            1 + player.mods.delay / 10
        )
        attack = foe.attack + game.rules.flanking * min(len(foes) - 1, 2)
        cost += (
            max(blows - 0.5, 0) * foe.creature.speed / 100 * blow(attack, player) * (not foe.mods.helpless)
        )
    return cost


def likes_light(foe: Actor) -> int:
    """1 if its description says that light helps it, -1 if that light hurts it."""
    for mods in foe.conditional:
        for wanted, _, word, _ in mods.condition.clauses:
            if word in ("lit", "dark"):
                helped = not (mods.afraid or mods.helpless or mods.haste < 0)
                return 1 if helped == (wanted == (word == "lit")) else -1
    wants = any(
        clause.word in ("lit", "lantern") for ability in foe.abilities for clause in ability.condition.clauses
    )
    return int(wants)


class Knowledge:
    def __init__(self, game: Game) -> None:
        self.game = game
        self.stage = game.stage
        self.arrived = game.turn
        self.foes: dict[Actor, Sighting] = {}
        self.hunted_until = self.heard_until = -1
        self.held_shut = False  # the stairs have refused it

    def update(self) -> None:
        game, view = self.game, self.game.view
        for foe, (cell, turn, state) in list(self.foes.items()):
            if view.sees(*cell) or (state != "asleep" and game.turn - turn > _FORGETS_AFTER):
                del self.foes[foe]
        for foe in view.foes:
            self.foes[foe] = Sighting(foe.cell, game.turn, foe.mind.state)
        if game.sounds:
            self.heard_until = game.turn + 3

    def nearest(self) -> int:
        x, y = self.game.player.cell
        return min((max(abs(cx - x), abs(cy - y)) for (cx, cy), _, _ in self.foes.values()), default=99)

    def chart(self, *, wary: bool, daring: bool = False, ignoring: Actor | None = None) -> KnownMap:
        """The known map; if `wary`, priced by the risk of being noticed."""
        game, view = self.game, self.game.view
        known = KnownMap(game, 64, daring=daring)
        if not wary or not self.foes:
            return known
        costs, shared = known.costs.astype(np.int64), view.area.overlap(known.area)
        here, there = shared.within(known.area), shared.within(view.area)
        watchers = [foe for foe in view.foes if foe.mind.state not in ("asleep", "lurking")]
        if watchers:
            costs[here] += _WATCHED * watched_cells(game, watchers)[there]
        if not game.player.has_flame:
            costs[here] += _IN_LIGHT * ((view.brightness >= LIT) & view.visible)[there]
        costs += _LOUD * (known.values("loudness") > 1)
        for foe, (cell, _, _) in self.foes.items():
            if foe is not ignoring:
                for reach, price in ((2, _NEAR), (1, _BESIDE), (0, 120)):
                    costs[Rect(*cell, 1, 1).grown(reach).within(known.area)] += price
        known.costs = np.minimum(costs, 255)
        return known


Goals = Callable[[KnownMap], Mask]
