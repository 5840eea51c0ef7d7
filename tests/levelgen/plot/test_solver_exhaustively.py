"""The solver's short cuts (zones, pools, wings) against a search of every move from every cell."""

from copy import copy
from random import Random

from levelgen import DIRECTIONS, prove
from levelgen.proof.moves import PlayerMove
from tests.levelgen.plot.drawn import Player, drawn, reaches_stairs


def random_level(dice):
    parts = [
        *"@>",
        *dice.choices(["bB", "LP", "Lp", "CH", "^G", "lf", "%", "s", "cT", "Wd", "D", "::", "YG"], k=3),
    ]
    symbols = list("".join(parts) + "#" * dice.randint(3, 7))
    symbols += "." * (20 - len(symbols))
    dice.shuffle(symbols)
    rows = ["#" + "".join(symbols[at : at + 5]) + "#" for at in range(0, 20, 5)]
    return drawn(" ".join(["#" * 7, *rows, "#" * 7]), L="Pp", C="H", plate="GP", W="d", Y="G")


def successors(player):
    x, y = player.at
    if player.tile(player.at).chasm:
        return
    moves = [PlayerMove("douse" if player.lit else "light", x, y)]
    for dx, dy in DIRECTIONS:
        tile = player.tile((x + dx, y + dy))
        moves += [PlayerMove("walk", x + dx, y + dy)] * tile.walkable
        moves += [PlayerMove("bump", x + dx, y + dy)] * (tile.set_off_by == "bump")
    for move in moves:
        after = copy(player)
        after.ids, after.pack = player.ids.copy(), player.pack.copy()
        try:
            after.play([move])
        except AssertionError:
            continue
        yield after


def verdict(level):
    def state(player):
        ids = player.ids.copy()
        ids[ids == player.tiles.id_of("open_door")] = player.tiles.id_of("door")
        return player.at, player.lit, ids.tobytes(), tuple(player.lying), player.pack["old_coin"]

    queue, before = [Player(level)], {state(Player(level)): []}
    for player in queue:
        for after in successors(player):
            if state(after) not in before:
                queue.append(after)
            before.setdefault(state(after), []).append(state(player))
    hopeful = [state(player) for player in queue if player.tile(player.at).stairs_down]
    for key in hopeful:
        hopeful += before.pop(key, ())
    return "no way" if not hopeful else "stranded" if before else "sound"


def test_the_solver_agrees_with_brute_force(levels=range(60)):
    verdicts = []
    for seed in levels:
        level = random_level(Random(seed))
        proof = prove(level)
        verdicts.append("no way" if proof.solution is None else "stranded" if proof.trap else "sound")
        assert verdicts[-1] == verdict(level), seed
        assert proof.solution is None or reaches_stairs(level, proof.solution)
    assert set(verdicts) == {"no way", "stranded", "sound"}
