"""Looking, aiming, and travelling to something that was listed."""

import math
from collections.abc import Sequence
from functools import partial

from levelgen.geometry import Cell
from riverdelve.autoplay import errands
from riverdelve.rules.modes.adventure.quest import RIVER, Quest
from riverdelve.ui.menus.menu import Menu, Option
from riverdelve.ui.play.cursor import Aim, Look
from riverdelve.ui.play.screen import PlayScreen
from riverdelve.ui.speech.listings import Mention
from riverdelve.ui.speech.words import offset, sentence


def cursor_speech(look: Look) -> list[str]:
    """How to work it."""
    keys = look.hint()[-1][0]
    return [
        f"{'Aim' if isinstance(look, Aim) else 'Look'}. {look.app.hint(travel='something listed')}, {keys}."
    ]


def cursor_focus(look: Look) -> str:
    """Where it is and what is there. An aim is briefer, and adds whom it would catch."""
    game = look.play.game
    place = sentence(offset(game.player.cell, look.cell).capitalize())
    lines = [sentence(text) for text, _ in look.play.describe(look.cell)]
    if not isinstance(look, Aim):
        return " ".join([place, *lines])
    path, blast = look.path(), set(look.blast())
    warnings = [text for text, _ in look.hint()[:-1]]
    if path and path[-1] != look.cell:
        warnings.append(f"It stops at {offset(game.player.cell, path[-1])}.")
    caught = ["you"] * (game.player.cell in blast) + [
        f"the {actor.kind.title}" for actor in game.view.company if actor.cell in blast
    ]
    if caught and blast != {look.cell}:
        return " ".join([*warnings, place, lines[0], f"It would catch {', '.join(caught)}."])
    return " ".join([*warnings, place, lines[0]])


class Destinations(Menu):
    """The last list, as a menu. Enter alone takes up the last journey again."""

    def __init__(
        self, screen: PlayScreen | Look, listed: Sequence[Mention], chosen: list[Mention], *, just_read: bool
    ) -> None:
        """`chosen` holds the last destination on this level, if any, and is kept up to date."""
        play = screen.play if isinstance(screen, Look) else screen
        here = play.game.player.cell
        options = [Option(mention.words(here), partial(self._go, mention)) for mention in listed]
        again = [] if isinstance(screen, Look) else chosen
        options += [
            Option(f"Again: {last.words(here)}", partial(self._go, last), shortcut="enter") for last in again
        ]
        verb = "Travel to" if screen is play else "Aim at" if isinstance(screen, Aim) else "Look at"
        super().__init__(screen.app, f"{verb} which?", options)
        self._screen, self._chosen, self._just_read = screen, chosen, just_read

    def speech(self, *, details: bool = False) -> list[str]:
        lines = super().speech()
        return (
            [lines[0], *(line for line in lines if line.startswith("enter:"))]
            if self._just_read and not details
            else lines
        )

    def _go(self, mention: Mention) -> None:
        if isinstance(self._screen, Look):
            self._screen.cell = mention.cell
        else:
            self._chosen[:] = [Mention(mention.name.split(",")[0], mention.cell)]
            _travel(self._screen, mention.cell)


def _travel(play: PlayScreen, cell: Cell) -> None:
    """What lies out of sight along the river is reached by the trail."""
    game = play.game
    far = math.dist(game.player.cell, cell) > game.view.radius
    journeys = (mark.journey for mark in play.landmarks() if mark.cell == cell)
    if journey := next(filter(None, journeys), None):
        journey.choose()
    elif far and isinstance(game.mode, Quest) and game.stage.info.key == RIVER:
        play.begin(errands.follow_trail(game, game.mode.riverside.trail, cell))
    else:
        play.go_to(cell)
