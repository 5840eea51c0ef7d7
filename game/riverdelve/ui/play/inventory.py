"""The player's pack."""

from collections.abc import Callable
from functools import partial

from riverdelve.rules.actions import Drop, Use
from riverdelve.rules.components.items import Belongings, Item, charges, has_charges
from riverdelve.rules.data.perk import Perk
from riverdelve.rules.data.values import a
from riverdelve.ui.menus.menu import Menu, Option
from riverdelve.ui.play.board import Board
from riverdelve.ui.play.cursor import AimThrow
from riverdelve.ui.play.describe import kind_text
from riverdelve.ui.play.skills import use_ability
from riverdelve.ui.widgets import FAINT, TEXT


def open_inventory(play: Board) -> None:
    names = list(play.game.player.pack.items)
    ring = [a(play.game.book.blueprints[key].title, n) for key, n in play.game.stage.lockwork.ring.items()]
    note = f"For this floor's locks: {', '.join(ring)}." if ring else ""
    _offer(
        play,
        f"Inventory {len(names)}/{play.game.player.kind[Belongings].slots}",
        names,
        partial(_open_item, play),
        note,
    )


def open_throw_menu(play: Board) -> None:
    game = play.game
    names = [name for name in game.player.pack.items if game.book.blueprints[name][Item].thrown]
    _offer(
        play,
        "Throw what?",
        [name for name in names if name not in game.player.pack.equipped.values()],
        partial(_aim, play),
    )


def _offer(play: Board, title: str, names: list[str], choose: Callable[[str], None], note: str = "") -> None:
    game, options = play.game, []
    letters = game.player.pack.letters
    for name in sorted(names, key=lambda name: letters.get(name, "")):
        kind, count = game.book.blueprints[name], game.player.pack.items[name]
        amount = f" ({charges(count)})" if has_charges(kind) else f" ×{count}" * (count > 1)
        label = f"{kind.glyph} {kind.title}{amount}"
        label += " (equipped)" * (name in game.player.pack.equipped.values())
        detail = kind_text(game.book, kind)
        options.append(Option(label, partial(choose, name), detail, kind.fg, letters.get(name, "")))
    play.app.push(
        Menu(
            play.app,
            title,
            options,
            [(note, TEXT)] if note else [] if options else [("You have nothing.", FAINT)],
        )
    )


def _open_item(play: Board, name: str) -> None:
    kind = play.game.book.blueprints[name]
    item = kind[Item]
    options = [
        Option("Throw", partial(_aim, play, name), shortcut="t"),
        Option("Drop", partial(play.act, Drop(name)), shortcut="d"),
    ]
    if item.gear or item.use:
        verb = (
            "Take off" if name in play.game.player.pack.equipped.values() else "Equip" if item.gear else "Use"
        )
        options.insert(0, Option(verb, partial(play.act, Use(name)), shortcut="e" if item.gear else "u"))
    usable = [
        ability
        for ability in kind[Perk].abilities
        if ability in play.game.player.abilities and ability.effects
    ]
    options[:0] = [
        Option(ability.title.capitalize(), partial(use_ability, play, ability), shortcut=letter)
        for ability, letter in zip(usable, "abc", strict=False)
    ]
    play.app.push(Menu(play.app, kind.title, options, [(kind_text(play.game.book, kind), TEXT)]))


def _aim(play: Board, name: str) -> None:
    play.app.push(AimThrow(play, name))
