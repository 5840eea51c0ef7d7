"""The menus of abilities and of talents."""

from functools import partial

from riverdelve.rules.actions import Invoke, Learn
from riverdelve.rules.actions.abilities import why_not_ready
from riverdelve.rules.data.ability import Ability
from riverdelve.rules.growth import talents_on_offer
from riverdelve.ui.menus.menu import Menu, Option
from riverdelve.ui.play.board import Board
from riverdelve.ui.play.cursor import AimAbility
from riverdelve.ui.play.describe import perk_text
from riverdelve.ui.widgets import FAINT, GOLD, TEXT, Line


def open_abilities(board: Board) -> None:
    player, options = board.game.player, []
    for ability in (ability for ability in player.abilities if ability.effects):
        reason = why_not_ready(player, ability)
        label, colour = f"{ability.title}  {reason}", FAINT if reason else TEXT
        options.append(Option(label, partial(use_ability, board, ability), ability.describe(), colour))
    board.app.push(Menu(board.app, "Abilities", options, [] if options else [("You have none.", FAINT)]))


def use_ability(board: Board, ability: Ability) -> None:
    if ability.aim == "self" or why_not_ready(board.game.player, ability):
        board.act(Invoke(ability.name))
    else:
        board.app.push(AimAbility(board, ability))


def open_talents(board: Board) -> None:
    """The choice of a new one, if one is due; otherwise all that is at work on the player."""
    game, book = board.game, board.game.book
    if offers := talents_on_offer(game):
        options = [
            Option(
                talent.title, partial(board.act, Learn(talent.name)), perk_text(talent.description, talent)
            )
            for talent in offers
        ]
        intro: list[Line] = [(f"{talent.title}: {talent.description}", GOLD) for talent in offers]
        board.app.push(Menu(board.app, "Learn a talent", options, intro))
        return
    held = [
        *(book.talents[name] for name in game.growth.talents),
        *(book.statuses[name] for name in game.player.statuses),
    ]
    options = [Option(perk.title, lambda: None, perk_text(perk.description, perk)) for perk in held]  # type: ignore[attr-defined]
    board.app.push(
        Menu(board.app, "Talents and statuses", options, [] if options else [("None yet.", FAINT)])
    )
