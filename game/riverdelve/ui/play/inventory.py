"""The player's pack."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from riverdelve.rules.actions import Drop, Use
from riverdelve.rules.items import PACK_SLOTS
from riverdelve.ui.menus.menu import Menu, Option
from riverdelve.ui.play.cursor import Aim
from riverdelve.ui.play.describe import item_text
from riverdelve.ui.widgets import FAINT, TEXT

if TYPE_CHECKING:
    from riverdelve.ui.play.screen import PlayScreen


def open_inventory(play: "PlayScreen") -> None:
    names = list(play.game.player.fighter.items)
    _offer(play, f"Inventory {len(names)}/{PACK_SLOTS}", names, partial(_open_item, play))


def open_throw_menu(play: "PlayScreen") -> None:
    game = play.game
    names = [name for name in game.player.fighter.items if game.book.blueprints[name].thrown]
    _offer(
        play,
        "Throw what?",
        [name for name in names if name not in game.hero.equipped.values()],
        partial(_aim, play),
    )


def _offer(play: "PlayScreen", title: str, names: list[str], choose: Callable[[str], None]) -> None:
    game, options = play.game, []
    for name in names:
        kind, count = game.book.blueprints[name], game.player.fighter.items[name]
        label = f"{kind.glyph} {kind.title}" + f" ×{count}" * (count > 1)
        label += " (equipped)" * (name in game.hero.equipped.values())
        options.append(Option(label, partial(choose, name), item_text(kind), kind.fg))
    play.app.push(Menu(play.app, title, options, [] if options else [("You have nothing.", FAINT)]))


def _open_item(play: "PlayScreen", name: str) -> None:
    kind = play.game.book.blueprints[name]
    options = [
        Option("Throw", partial(_aim, play, name), shortcut="t"),
        Option("Drop", partial(play.act, Drop(name)), shortcut="d"),
    ]
    if kind.gear or kind.use:
        verb = "Take off" if name in play.game.hero.equipped.values() else "Equip" if kind.gear else "Use"
        options.insert(0, Option(verb, partial(play.act, Use(name)), shortcut="e" if kind.gear else "u"))
    play.app.push(Menu(play.app, kind.title, options, [(item_text(kind), TEXT)]))


def _aim(play: "PlayScreen", name: str) -> None:
    play.app.push(Aim(play, name))
