"""The menu of what a villager, a traveller or a shrine offers."""

from functools import partial
from itertools import chain, repeat

from levelgen.geometry import Cell
from riverdelve.rules.actions import Move, Trade
from riverdelve.rules.actions.trading import has_earned, host_at, offers_of, price_of, why_not_take
from riverdelve.rules.components.land import Encounter, Offer
from riverdelve.rules.data.effect import describe_all
from riverdelve.rules.data.values import a
from riverdelve.rules.data.voice import IT, YOU, Voice
from riverdelve.rules.effects.goods import Give
from riverdelve.rules.game import Game
from riverdelve.rules.world.entity import Actor
from riverdelve.ui.menus.menu import Menu, Option
from riverdelve.ui.play.board import Board
from riverdelve.ui.play.describe import kind_text
from riverdelve.ui.widgets import FAINT, GOLD, TEXT, Line

_SHORTCUTS = "acdefgimoprstvwxz"  # none that moves, so that one step too many buys nothing


def open_offers(board: Board, step: Cell) -> bool:
    """False if nothing that way has any. Nor does it open with a hunter in sight, when a step is a step."""
    game = board.game
    if not (host := host_at(game, step)) or any(foe.mind.state == "hunting" for foe in game.view.foes):
        return False
    offers, shortcuts = offers_of(game, host), chain(_SHORTCUTS, repeat(" "))
    onward = "Talk, and pass by" if isinstance(host, Actor) else "Walk on"
    options = [Option(onward, partial(board.act, Move(*step)), shortcut=next(shortcuts))]
    for offer, shortcut in zip(offers, shortcuts, strict=False):
        price, reason = price_of(game, offer), why_not_take(game, host, offer)
        label, detail = (
            offer.name + f", for {price}" * bool(price),
            f"{reason} {_detail(game, offer)}".strip(),
        )
        take = partial(_take, board, step, offer)
        options.append(Option(label, take, detail, FAINT if reason else TEXT, shortcut))
    words = (line.text for line in host.kind[Encounter].greetings if has_earned(game, host, line))
    intro: list[Line] = [(next(words, host.kind.description), GOLD)]
    if wanted := dict.fromkeys(name for offer in offers for name in offer.price):
        pack, kinds = game.player.pack.items, game.book.blueprints
        held = [a(kinds[name].title, pack[name]) for name in wanted if name in pack]
        intro.append((f"You have {', '.join(held) or 'nothing that is wanted here'}.", FAINT))
    board.app.push(Menu(board.app, host.kind.title.capitalize(), options, intro))
    board.app.drop_typeahead = True
    return True


def _take(board: Board, step: Cell, offer: Offer) -> None:
    if board.act(Trade(*step, offer.name)) and not board.game.ending:
        open_offers(board, step)


def _detail(game: Game, offer: Offer) -> str:
    first, words = offer.effects[0], describe_all(offer.effects, Voice(game.book, IT, YOU, YOU))
    if isinstance(first, Give) and len(offer.effects) == 1:
        return f"It {words}. {kind_text(game.book, game.book.blueprints[first.item])}"
    return f"It {words}." if words else ""
