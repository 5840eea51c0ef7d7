"""Playing whole runs, and checking what must hold on every turn."""

from collections import Counter
from functools import cache
from typing import NamedTuple

from benchmarks.bots.bot import Bot, DeadEnd
from benchmarks.bots.styles import Style
from riverdelve.content.load import load_content
from riverdelve.rules import events
from riverdelve.rules.data.rulebook import Rulebook
from riverdelve.rules.game import Game
from riverdelve.rules.modes.adventure.quest import start_adventure
from riverdelve.rules.turns import play
from riverdelve.rules.world.vision import SightRules

#: A bot that has spent this many actions on one floor, rest included, has got nowhere.
MOST_ACTIONS_A_FLOOR = 2500


class Result(NamedTuple):
    seed: int
    start: str
    won: bool
    turns: int
    actions: int
    kills: int
    place: str
    cause: str
    #: Its weapon, armour and talents at the end.
    build: tuple[str, ...]
    met: frozenset[str]
    used: frozenset[str]


@cache
def built_in() -> Rulebook:
    return load_content().book


def _note(game: Game, met: set[str], used: set[str]) -> None:
    met.update(foe.kind.name for foe in game.view.foes)
    for event in game.events:
        if type(event) in (events.Spotted, events.Took):
            met.add((event.entity if type(event) is events.Spotted else event).kind.name)
        elif type(event) in (events.Used, events.Threw, events.Equipped) and event.actor is game.player:
            used.add(event.kind.name)
        elif type(event) is events.Invoked and event.actor is game.player:
            used.update(item for item, perk in _givers(game) if event.ability in perk.abilities)


def _givers(game: Game) -> list:
    from riverdelve.rules.data.perk import Perk

    return [(name, game.book.blueprints[name][Perk]) for name in game.player.pack.items]


def play_seed(
    style: Style, seed: int, start: str = "", book: Rulebook | None = None, each_turn=None
) -> Result:
    """With no `start`, the seeds take the starts in turn. A dead end is a loss, with that as its cause."""
    book = book or built_in()
    start = start or list(book.starts)[seed % len(book.starts)]
    game = start_adventure(book, str(seed), SightRules(), start)
    met, used, actions, cause = set(), set(game.player.pack.equipped.values()), Counter(), ""
    try:
        for action in Bot(game, style).actions():
            play(game, action)
            _note(game, met, used)
            if each_turn:
                each_turn(game, action)
            actions[game.stage.info.key] += 1
            if game.growth.kills > (style.most_kills or game.growth.kills):
                cause = "too many kills"
                break
            if actions[game.stage.info.key] > MOST_ACTIONS_A_FLOOR:
                raise DeadEnd(game.stage.info.title)
    except DeadEnd:
        cause = "dead end"
    kills, worn = game.growth.kills, game.player.pack.equipped
    won = bool(game.ending) and game.ending.outcome == "won" and kills <= (style.most_kills or kills)
    build = (*(worn[slot] for slot in ("weapon", "armour") if slot in worn), *game.growth.talents)
    cause = cause or game.ending.cause.split(":")[0].removeprefix("Killed by ")
    facts = game.turn, actions.total(), kills, game.stage.info.key, cause
    return Result(seed, start, won, *facts, build, frozenset(met), frozenset(used))
