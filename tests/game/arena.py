"""A game on a level drawn in text."""

from functools import cache
from textwrap import dedent

from levelgen import Rect
from riverdelve.content.load import load_content
from riverdelve.rules.actions import Move, Wait
from riverdelve.rules.carrying import put_in
from riverdelve.rules.components.items import Item
from riverdelve.rules.game import Game
from riverdelve.rules.modes.staging import kindle_torches
from riverdelve.rules.modes.workshop import Plan, WorkshopMode
from riverdelve.rules.turns import play
from riverdelve.rules.world.perks import gather_perks
from riverdelve.rules.world.stage import HEIGHTS, MEMORY, UNKNOWN, Stage, StageInfo
from riverdelve.rules.world.vision import SightRules

TILES = {"#": "wall", "+": "door", '"': "tall_grass", "~": "deep_water", "L": "lava", ":": "chasm"}
TILES |= {">": "stairs_down", "!": "torch", ",": "moss"}


@cache
def content():
    return load_content()


@cache
def first_edition():
    return content().book_for(1, [])


def arena(picture, *, state="hunting", lantern=True, sight=None, book=None, **entities):
    """`@` is the player, a digit is floor at that height, and each keyword names a letter's entity."""
    book, rows = book or content().book, dedent(picture).strip().splitlines()
    cells = {(x, y): char for y, row in enumerate(rows) for x, char in enumerate(row)}
    start = next(cell for cell, char in cells.items() if char == "@")
    flat = not any(char.isdigit() for char in cells.values())
    info = StageInfo(
        key="1", title="Arena", recipe="caves", seed=1, depth=1, ambient=(0, 0, 0), outdoors=False,
        start=start, end=start, flat=flat,
    )  # fmt: skip
    stage = Stage(info, Rect(0, 0, len(rows[0]), len(rows)), book.catalog.tiles, book)
    for (x, y), char in cells.items():
        stage.set_tile(x, y, TILES.get(char, "floor"))
        stage.layers[HEIGHTS, y, x] = int(char) if char.isdigit() else 0
        if char in entities:
            stage.entities.tag(spawned := stage.entities.spawn(entities[char], x, y), char)
            if state and hasattr(spawned, "mind"):
                spawned.mind.state, spawned.mind.patience = state, 8
    kindle_torches(stage, book.rules.torch)
    game = Game(book, 1, WorkshopMode(book, Plan("caves", 1)), sight or SightRules())
    game.begin(stage)
    game.lantern.lit, stage.layers[MEMORY] = lantern, UNKNOWN
    game.look_around()
    return game


def monsters(game):
    return [actor for actor in game.stage.entities.actors_in(game.stage.bounds) if actor is not game.player]


def give(game, *names):
    for name in names:
        put_in(game, game.player, name)


def wear(game, name):
    give(game, name)
    game.player.pack.equipped[game.book.blueprints[name][Item].gear.slot] = name
    gather_perks(game.book, game.player)
    game.look_around()


def wait(game, turns=1):
    for _ in range(turns):
        assert play(game, Wait())


def east(game, steps=1):
    return all([play(game, Move(1, 0)) for _ in range(steps)])  # noqa: C419 (every step is tried)


def said(game):
    return " ".join(message.text for message in game.log)


def modded(folder, **files):
    """The rulebook, with a mod whose files are given by name: `modded(tmp_path, entities="...")`."""
    (mod := folder / "mod").mkdir(exist_ok=True)
    for name, text in files.items():
        (mod / f"{name}.toml").write_text(dedent(text), encoding="utf-8")
    return load_content([mod]).book
