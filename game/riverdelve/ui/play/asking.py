"""Asking before an action that would harm the player."""

from functools import partial

from riverdelve.rules.actions import Action
from riverdelve.ui.menus.menu import Menu, Option
from riverdelve.ui.play.board import Board
from riverdelve.ui.widgets import RED


def ask_first(board: Board, action: Action, risk: str, go: str = "Do it", stay: str = "Do not") -> None:
    """With no `risk`, act at once. No key for moving says yes, and nor does one more Enter."""
    if not risk:
        board.act(action)
        return
    options = [Option(stay, lambda: None), Option(go, partial(board.act, action), colour=RED, shortcut="s")]
    board.app.push(Menu(board.app, "Are you sure?", options, [(risk, RED)]))
    board.app.drop_typeahead = True
