"""What a bot remembers of a floor, what it expects of a fight, and the map that it plans on."""

from collections import Counter
from math import ceil
from typing import NamedTuple

import numpy as np

from benchmarks.bots.styles import Style
from levelgen.geometry import Cell, Rect
from riverdelve.autoplay.known_paths import KnownMap
from riverdelve.rules.combat import NIGHT_EYES, aim_of
from riverdelve.rules.game import Game
from riverdelve.rules.watching import watched_cells
from riverdelve.rules.world.entity import Actor
from riverdelve.rules.world.vision import LIT

_FORGETS_AFTER = 10
#: Turns on one floor after which it stops being careful.
IMPATIENT = 400
#: What it adds to the price of a step.
WATCHED, _BESIDE, _NEAR, _IN_LIGHT, _LOUD, _OCCUPIED = 30, 24, 5, 2, 3, 120


class Glimpse(NamedTuple):
    """A foe, as it was last seen."""

    cell: Cell
    turn: int
    state: str


def blow(attack: float, target: Actor, multiplier: int = 1) -> float:
    """On average."""
    return max((0.77 * attack * multiplier - target.defence / 2) / (1 + max(target.mods.resist, 0)), 1)


def cost_of_fight(game: Game, foes: list[Actor]) -> float:
    """In health, killing them in this order while the rest join in."""
    player, cost, blows = game.player, 0.0, 0.0
    for index, foe in enumerate(foes):
        opening = blow(player.attack, foe, max(2 + player.mods.sneak, 1)) if foe.unaware and not index else 0
        left = max(foe.health.now - opening, 0)
        blows += ceil(left / blow(player.attack, foe)) * (1 + player.mods.delay / 10)
        attack = foe.attack * aim_of(game, foe) + game.rules.flanking * min(len(foes) - 1, 2)
        cost += max(blows - 0.5, 0) * pace(foe) / 100 * blow(attack, player) * (not foe.mods.helpless)
    return cost


def pace(actor: Actor) -> float:
    """Its speed, as it is now."""
    return actor.creature.speed * max(100 + actor.mods.haste, 10) / 100


def likes_light(foe: Actor) -> int:
    """1 if its description says that light helps it, -1 if that light hurts it."""
    for mods in foe.conditional:
        for wanted, _, word, _ in mods.condition.clauses:
            if word in ("lit", "dark"):
                helped = not (mods.afraid or mods.helpless or mods.haste < 0)
                return 1 if helped == (wanted == (word == "lit")) else -1
    return 0


def wants_light(foes: list[Actor]) -> bool:
    """Whether their blows would be the weaker for it."""
    leanings = (3 * likes_light(foe) or (-1 if foe.senses.dark_sight >= NIGHT_EYES else 1) for foe in foes)
    return sum(way * foe.attack * (not foe.mods.blind) for way, foe in zip(leanings, foes, strict=True)) < 0


class Knowledge:
    """It starts afresh on each floor."""

    def __init__(self, game: Game, style: Style) -> None:
        self.game, self.style = game, style
        self.stage, self.entrance, self.arrived = game.stage, game.player.cell, game.turn
        self.foes: dict[Actor, Glimpse] = {}
        #: How far off the nearest of them is.
        self.nearest = 99
        self.hunted_until = self.heard_until = self.dark_until = self.light_until = -1
        #: Whether the stairs have refused it.
        self.held_shut = False
        self.resting = False
        #: The steps that it means to take next, while nothing changes.
        self.way: list[Cell] = []
        #: Turns that it has waited for a way to clear, run from hunters, and crept up on each foe.
        self.waited = self.fled = 0
        #: Blows that it has taken since it began to run.
        self.blows = 0
        #: Where it last saw those that it ran from.
        self.pursuers: list[Cell] = []
        self.stalked: Counter[Actor] = Counter()
        self.tidied: object = None
        self._scene: object = None

    @property
    def spent(self) -> int:
        """Turns on this floor, apart from rest."""
        return self.game.turn - self.arrived

    @property
    def impatient(self) -> bool:
        """Whether it has been careful for too long."""
        return self.spent > IMPATIENT

    def update(self) -> None:
        """Take in what is seen and heard now."""
        game, view = self.game, self.game.view
        for foe, (cell, turn, state) in list(self.foes.items()):
            still = state in ("asleep", "lurking") or (foe.conduct.routine == "guard" and state == "unaware")
            if (
                (view.sees(*cell) and state != "lurking")
                or (not still and game.turn - turn > _FORGETS_AFTER)
                or (state == "lurking" and game.player.cell == cell)
            ):
                del self.foes[foe]
        for foe in view.foes:
            self.foes[foe] = Glimpse(foe.cell, game.turn, foe.mind.state)
        x, y = game.player.cell
        gaps = [max(abs(cx - x), abs(cy - y)) for (cx, cy), _, _ in self.foes.values()]
        self.nearest = min(gaps, default=99)
        if any(max(abs(cx - x), abs(cy - y)) < 8 for cx, cy in game.sounds):
            self.heard_until = game.turn + 3
        scene = [(foe.cell, foe.mind.facing) for foe in view.foes if self._matters(foe)]
        if scene and scene != self._scene and not self.impatient:
            self.way = []
        self._scene = scene

    def _matters(self, foe: Actor) -> bool:
        (x, y), player = foe.cell, self.game.player
        reach = foe.senses.sight + 1 if self.game.view.player_lit else max(foe.senses.dark_sight + 3, 5)
        return max(abs(x - player.cell[0]), abs(y - player.cell[1])) <= reach

    def chart(
        self, *, wary: bool, daring: bool = False, ignoring: Actor | None = None, reach: int = 64
    ) -> KnownMap:
        """The known map; if `wary`, priced by the risk of being noticed."""
        game, view = self.game, self.game.view
        known = KnownMap(game, reach, daring=daring)
        if game.player.mods.swims:
            known.costs = np.where(known.having("water"), 1, known.costs)
        if not wary or not self.foes:
            return known
        costs, shared = known.costs.astype(np.int64), view.area.overlap(known.area)
        here, there = shared.within(known.area), shared.within(view.area)
        if watchers := [foe for foe in view.foes if foe.mind.state not in ("asleep", "lurking")]:
            costs[here] += WATCHED * watched_cells(game, watchers)[there]
        if not game.player.has_flame:
            costs[here] += _IN_LIGHT * ((view.brightness >= LIT) & view.visible)[there]
        costs += _LOUD * (known.values("loudness") > 1)
        for foe, (cell, _, state) in self.foes.items():
            prices = (
                _NEAR + WATCHED * (state == "lurking"),
                _BESIDE // (1 + 2 * (state == "asleep")),
                _OCCUPIED,
            )
            for around, price in zip((5, 2, 1, 0), (_IN_LIGHT * foe.has_flame, *prices), strict=True):
                if price and foe is not ignoring and known.area.contains(*cell):
                    costs[Rect(*cell, 1, 1).grown(around).overlap(known.area).within(known.area)] += price
        if self.impatient:  # or it could go to and fro between two watched ways for ever
            costs = known.costs + (costs - known.costs) // 8
        known.costs = np.minimum(costs, 255)
        return known
