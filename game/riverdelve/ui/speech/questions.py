"""The answers to the keys that ask about the game. None takes a turn."""

import re
from collections.abc import Callable
from typing import NamedTuple

from levelgen.countryside.world import Countryside
from levelgen.geometry import Rect
from riverdelve.rules.game import Game
from riverdelve.rules.growth import experience_needed
from riverdelve.rules.modes.wilds import Wilds
from riverdelve.saves.gauges import condition_gauges, light_gauge, noise_gauge
from riverdelve.ui.play.board import Board
from riverdelve.ui.play.panel import facts
from riverdelve.ui.play.screen import PlayScreen
from riverdelve.ui.speech import listings, surroundings
from riverdelve.ui.speech.listings import Mention
from riverdelve.ui.speech.words import key_in_words, offset, sentence

_VILLAGES_WITHIN = 256


class Answer(NamedTuple):
    """Some lines, and then a list whose entries can be travelled to."""

    lines: list[str]
    listed: list[Mention]


def health(game: Game) -> str:
    """Such as "Health 27/30."."""
    return f"Health {max(game.player.health.now, 0)}/{game.player.health.full}."


def note_in_words(text: str) -> str:
    """A line of the side panel, with any key that it names spelt out."""
    return sentence(re.sub(r"(?<=^Press )\S(?= )", lambda key: key_in_words(key[0]), text))


def status(board: Board) -> list[str]:
    """All of the side panel but its creatures. The first line is what is most often wanted."""
    game, growth = board.game, board.game.growth
    about = [sentence(text) for text, _ in facts(game)]
    chief = [text for text in about if text.startswith(("Seed", "Turn"))]
    needed = experience_needed(growth.level) - growth.experience
    body = [f"Oil {game.lantern.oil}"] * game.mode.burns_oil + [
        f"Level {growth.level}, {needed} experience to the next"
    ]
    body += [gauge.text.replace("  ", ", ") for gauge in condition_gauges(game)]
    return [
        " ".join([sentence(game.stage.info.title), health(game), *chief]),
        " ".join(map(sentence, body)),
        *(note_in_words(text) for text, _ in board.notes()),
        " ".join(text for text in about if text not in chief),
    ]


def _stealth(board: Board) -> Answer:
    game = board.game
    lines = [light_gauge(game).text, *[noise_gauge(game).text] * bool(game.rules.step_loudness)]
    said = " ".join(map(sentence, [*lines, f"Underfoot: {surroundings.ground(game)}"]))
    return Answer([said, surroundings.watch(game) or "No step is watched."], surroundings.refuges(game))


def _places(board: Board) -> Answer:
    """The world map. From under ground it does not show the player, so bearings are from a landmark."""
    game, here = board.game, board.game.player.cell
    marks = board.landmarks() if isinstance(board, PlayScreen) else []
    places = [Mention(mark.name or "the boat", mark.cell) for mark in marks]
    if not (world := game.stage.world):
        if not places:
            bounds = game.stage.bounds
            corner = offset((bounds.x, bounds.y), here)
            return Answer(
                [f"Map, {bounds.width} by {bounds.height}. You are {corner} of its north-west corner."],
                listings.exits(game),
            )
        first, *rest = places
        return Answer(
            [f"World map, from {first.name}.", *(sentence(place.words(first.cell)) for place in rest)], []
        )
    if isinstance(world, Countryside | Wilds):
        named = {place.name for place in places}
        near = world.places(*Rect(*here, 1, 1).grown(_VILLAGES_WITHIN))
        villages = [
            Mention(place.name, (place.x, place.y), "a village")
            for place in near
            if place.kind == "village" and place.name not in named
        ]
        places += listings.nearest_first(game, villages)
    return Answer([f"World map. You are at {here[0]}, {here[1]}."], places)


def _listing(noun: str, find: Callable[[Game], list[Mention]]) -> Callable[[Board], Answer]:
    def answer(board: Board) -> Answer:
        listed = find(board.game)
        return Answer([] if listed else [f"No {noun} known."], listed)

    return answer


def _hazards(board: Board) -> Answer:
    lines, listed = _listing("hazards", listings.hazards)(board)
    return Answer([surroundings.doom(board.game), *lines, surroundings.watch(board.game)], listed)


#: By command.
QUESTIONS: dict[str, Callable[[Board], Answer]] = {
    "status": lambda board: Answer(status(board), []),
    "stealth": _stealth,
    "foes": _listing("foes", listings.foes),
    "items": _listing("items", listings.items),
    "exits": _listing("exits", listings.exits),
    "hazards": _hazards,
    "room": lambda board: Answer(surroundings.room(board.game), surroundings.terrain(board.game)),
    "map": _places,
}
