"""The menus of abilities and of talents."""

from functools import partial
from itertools import chain

from riverdelve.autoplay.risks import risk_of
from riverdelve.rules.actions import Invoke, Learn
from riverdelve.rules.actions.abilities import ability_named, why_not_ready
from riverdelve.rules.data.ability import Ability
from riverdelve.rules.data.perk import Perk, Status, Talent
from riverdelve.rules.data.rulebook import Rulebook
from riverdelve.rules.data.voice import YOU, Voice
from riverdelve.rules.growth import talents_on_offer
from riverdelve.ui.menus.menu import Menu, Option
from riverdelve.ui.play.asking import ask_first
from riverdelve.ui.play.board import Board
from riverdelve.ui.play.cursor import AimAbility
from riverdelve.ui.play.describe import glossary, perk_text
from riverdelve.ui.play.hints import can_use
from riverdelve.ui.widgets import FAINT, GOLD, TEXT, Line


def open_abilities(board: Board) -> None:
    player, options, voice = board.game.player, [], Voice(board.game.book, YOU)
    # What is the player's for good comes first, so that it keeps its letter as wands come and go.
    perks = player.kind[Perk], *(board.game.book.talents[name] for name in board.game.growth.talents)
    lasting = [ability for perk in perks for ability in perk.abilities]
    usable = [ability for ability in player.abilities if ability.effects]
    for ability in sorted(usable, key=lambda ability: ability not in lasting):
        reason = why_not_ready(player, ability)
        label, colour = ability.title + f". {reason}" * bool(reason), FAINT if reason else TEXT
        detail = f"{ability.describe(voice)}.{glossary(board.game.book, ability.effects)}"
        options.append(Option(label, partial(use_ability, board, ability), detail, colour))
    board.app.push(Menu(board.app, "Abilities", options, [] if options else [("You have none.", FAINT)]))


def use_ability(board: Board, ability: Ability) -> None:
    if ability.aim == "self" or why_not_ready(board.game.player, ability):
        board.act(Invoke(ability.name))
    else:
        board.app.push(AimAbility(board, ability))


def duck_past(board: Board) -> None:
    """With one foe at hand it needs no aim; with more, it asks which."""
    game = board.game
    beside = [foe for foe in game.view.foes if game.view.within_reach(game.player.cell, foe.cell)]
    ability = ability_named(game.player, "duck_past")
    if not beside:
        game.say("There is no foe beside you.")
    elif ability and len(beside) > 1:
        use_ability(board, ability)
    else:
        risk = (
            risk_of(game, ability.effects, beside[0].cell) if ability and can_use(game, "duck_past") else ""
        )
        ask_first(board, Invoke("duck_past", *beside[0].cell), risk)


def open_talents(board: Board) -> None:
    """The choice of a new one, if one is due; otherwise all that is at work on the player."""
    game, book = board.game, board.game.book
    if offers := talents_on_offer(game):
        options = [
            Option(talent.title, partial(board.act, Learn(talent.name)), _detail(book, "", talent))
            for talent in offers
        ]
        intro: list[Line] = [(f"{talent.title}: {talent.description}", GOLD) for talent in offers]
        board.app.push(Menu(board.app, "Learn a talent", options, intro))
        return
    held: list[Talent | Status] = [
        *(book.talents[name] for name in game.growth.talents),
        *(book.statuses[name] for name in game.player.statuses),
    ]
    options = [Option(perk.title, lambda: None, _detail(book, perk.description, perk)) for perk in held]
    board.app.push(
        Menu(board.app, "Talents and statuses", options, [] if options else [("None yet.", FAINT)])
    )


def _detail(book: Rulebook, description: str, perk: Talent | Status) -> str:
    lists = [*(effects for _, effects in perk.triggers()), *(ability.effects for ability in perk.abilities)]
    return perk_text(book, description, perk) + glossary(book, chain.from_iterable(lists))
