"""How often a straight walk comes upon a site.

From the middle of the trail the player, who is kept alive, walks each of four ways, round all obstacles.
A site counts when it is in sight and on a small screen: within 28 columns and 10 rows.
Boats and the land's own wild animals do not count.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from statistics import median

from benchmarks.harness import Row, figure
from levelgen.geometry import DIRECTIONS, Cell
from levelgen.paths.pathfinder import find_path
from riverdelve.content.load import load_content
from riverdelve.rules.actions import Move
from riverdelve.rules.components.land import Encounter
from riverdelve.rules.game import Game
from riverdelve.rules.modes.adventure.quest import Quest, start_adventure
from riverdelve.rules.turns import play
from riverdelve.rules.world.vision import SightRules

TURNS = 300


def walk(game: Game, heading: Cell) -> tuple[int, list[tuple[int, str]]]:
    """The turns walked before the sea or a wall ended it, and the turn and name of each site."""
    met: dict[str, tuple[int, str]] = {}
    way: list[Cell] = []
    for turn in range(TURNS):
        view, (x, y) = game.view, game.player.cell
        game.player.health.now = game.player.health.full = 10**4
        for thing in game.stage.entities.all_in(view.area):
            near = abs(thing.cell[0] - x) <= 28 and abs(thing.cell[1] - y) <= 10
            if near and thing.kind[Encounter].site and thing.kind.name != "skiff" and view.sees(*thing.cell):
                met.setdefault(thing.identity.group, (turn, thing.kind.name))
        for reach in () if way else range(20, 34):
            goal = view.local((x + heading[0] * reach, y + heading[1] * reach))
            if path := find_path(view.having("walkable"), view.eye, goal, diagonal=1.01):
                way = [(int(a) + view.left, int(b) + view.top) for a, b in path]
                break
        if not way:
            return turn, list(met.values())
        play(game, Move(way[0][0] - x, way[0][1] - y))
        way = way[1:] if game.player.cell == way[0] else []
    return TURNS, list(met.values())


def run(first: int = 7001, seeds: int = 3) -> Iterator[Row]:
    book, walked, gaps, names = load_content().book, 0, [], Counter[str]()
    for seed in range(first, first + seeds):
        game = start_adventure(book, seed, SightRules())
        assert isinstance(game.mode, Quest)
        trail = game.mode.riverside.trail
        for heading in DIRECTIONS[:4]:
            game.enter(game.stage, trail[len(trail) // 2])
            turns, met = walk(game, heading)
            walked += turns
            names.update(name for turn, name in met if turn)
            times = [0, *(turn for turn, _ in met if turn), turns]
            gaps += [later - earlier for earlier, later in pairwise(times)]
    every = walked / names.total()
    yield Row(f"turns for each site, in {walked:,}", f"{every:.0f}", target="about 60", met=every <= 70)
    yield figure("turns between sites: median, and longest", f"{median(gaps):.0f}, {max(gaps)}")
    yield figure("kinds of site met", str(len(names)))
