"""Spoilt files of a mod. One that is accepted must generate and play."""

import io
import json
import tomllib
import zipfile
from functools import cache

from PIL import Image

from levelgen import DIRECTIONS, Catalog, generate
from levelgen.assets import ASSETS
from levelgen.data.faults import Faults
from levelgen.data.mods import find_files
from levelgen.export import write
from levelgen.looks import Looks
from riverdelve.content.load import load_content
from riverdelve.content.lock_trials import try_machine
from riverdelve.content.sheets import read_sheets
from riverdelve.rules.actions import Move
from riverdelve.rules.game import Game
from riverdelve.rules.modes.workshop import Plan, WorkshopMode
from riverdelve.rules.turns import play
from riverdelve.rules.world.vision import SightRules
from tests.fuzzing.mutations import (
    FIXTURES,
    as_toml,
    mutated,
    mutated_bytes,
    mutated_json,
    mutated_toml,
    zipped,
)
from tests.fuzzing.verdicts import may_refuse

_GRAPH = {
    "do": "layout",
    "rooms": {
        "gate": {"tags": ["start"], "joins": ["hall"]},
        "hall": {"size": [9, 7], "holds": ["goblin"], "joins": ["well", "store"]},
        "well": {"size": [3, 3]},
        "store": {"holds": ["treasure"]},
        "throne": {"tags": ["goal"]},
    },
    "links": [
        {"between": ["hall", "throne"], "key_in": "store"},
        {"between": ["well", "store"], "secret": True},
        {"between": ["throne", "gate"], "one_way": True},
        {"between": ["gate", "well"], "lever_in": "hall"},
    ],
}
_ML_ROGUE_TILES = [
    {
        "name": "wall",
        "solid": True,
        "autoTile": 2,
        "variants": [{"variant": 0, "spriteX": 32, "spriteY": 64}],
    },
    {"name": "mud", "description": "Wet.", "water": True, "movementCost": 3, "stairsUp": False, "air": False},
]


@cache
def _table(path):
    return tomllib.loads(path.read_text(encoding="utf-8"))


def _written(file, data):
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(data)
    return file


def _one_entry(kind, rng):
    """A built-in entry, spoilt, and as often as not in its drawing."""
    entry = rng.choice(list(_table(rng.choice(sorted((ASSETS / kind).glob("*.toml")))).values()))
    if "drawing" in entry and rng.chance(0.5):
        return as_toml({"fuzzed": entry | {"drawing": mutated(entry["drawing"], rng)}})
    return as_toml({"fuzzed": mutated(entry, rng)})


def _stumble(book, plan, rng):
    route = WorkshopMode(book, plan)
    game = Game(book, 1, route, SightRules())
    with may_refuse(plan.recipe_name):
        game.begin(route.build(1))
    for _ in range(15):
        play(game, Move(*rng.choice(DIRECTIONS)))


def mod_files(folder):
    unread = {"starter_mod", "first_edition", "sprites"}
    sources = sorted(
        path for path in ASSETS.rglob("*.toml") if not unread & {*path.relative_to(ASSETS).parts}
    )
    sources += [ASSETS / "tiles.toml", ASSETS / "entities.toml"] * 8

    def attempt(rng):
        source = rng.choice(sources)
        file = _written(folder / source.relative_to(ASSETS), mutated_toml(_table(source), rng))
        with may_refuse(file, ASSETS):  # what it takes away may be missed in a built-in file
            book = load_content([file]).book
        recipe = source.stem if source.parent.name == "recipes" else rng.choice(sorted(book.catalog.recipes))
        _stumble(book, Plan(recipe, rng.below(99), (60, 40)), rng)

    return attempt


def loaded_levels(folder):
    """A recipe draws a level's file, and later steps work on its rooms, wires and machines."""
    steps = [{"do": "load", "file": "fuzzed.json"}, {"do": "furnish"}, {"do": "spawn", "entity": "rat"}]
    book = load_content([_written(folder / "recipes" / "fuzzed.toml", as_toml({"steps": steps}))]).book
    write(generate("gauntlet", 1, size=(48, 32)), file := folder / "recipes" / "fuzzed.json")
    good = json.loads(file.read_bytes())

    def attempt(rng):
        part = rng.choice(["legend", "entities", "start", "rooms", "wires", "machines"])
        file.write_text(json.dumps(good | {part: mutated(good[part], rng, good)}))
        _stumble(book, Plan("fuzzed", 1, (48, 32)), rng)

    return attempt


def room_graphs(folder):
    def attempt(rng):
        file = _written(folder / "recipes" / "fuzzed.toml", as_toml({"steps": [mutated(_GRAPH, rng)]}))
        with may_refuse("fuzzed"):
            generate("fuzzed", rng.below(99), catalog=Catalog.load(file))

    return attempt


def machines(folder):
    def attempt(rng):
        file = _written(folder / "machines" / "own.toml", _one_entry("machines", rng))
        with may_refuse(file):
            try_machine(Catalog.load(file), "fuzzed", rng.below(99))

    return attempt


def vaults(folder):
    steps = [{"do": "bsp"}, {"do": "vaults", "names": ["fuzzed"]}, {"do": "stairs"}]
    _written(folder / "recipes" / "setting.toml", as_toml({"steps": steps}))

    def attempt(rng):
        file = _written(folder / "vaults" / "own.toml", _one_entry("vaults", rng))
        with may_refuse(file, "setting"):
            generate("setting", rng.below(99), catalog=Catalog.load(folder))

    return attempt


def ml_rogue_tiles(folder):
    def attempt(rng):
        file = _written(folder / "tiles.json", mutated_json(_ML_ROGUE_TILES, rng))
        with may_refuse(file):
            catalog = Catalog.load(file)
        Looks(catalog.tiles, catalog.autotiles)

    return attempt


def zip_mods(folder):
    mod = FIXTURES / "mod-format-1"
    good = {path.relative_to(mod).as_posix(): path.read_bytes() for path in sorted(mod.rglob("*.toml"))}
    names = ["", ".", "/", "vaults", "tiles.toml/", "tiles.toml/a", "a\\b", "x" * 300, "é\x1b[2J.toml"]
    names += ["TILES.TOML", "a/" * 1500 + "b", "recipes/.toml", "vaults/a.tmx"]

    def attempt(rng):
        members = good | {rng.choice(names): b"a = 1"} if rng.chance(0.3) else good
        data = zipped(members, zipfile.ZIP_DEFLATED)
        if members is good:  # from the end as well, where the list of files is
            data = mutated_bytes(data, rng) if rng.chance(0.5) else mutated_bytes(data[::-1], rng)[::-1]
        file, faults = _written(folder / f"{rng.below(10**9)}.zip", data), Faults()
        with may_refuse(file):
            find_files([file], faults)
            faults.raise_any()

    return attempt


def sprite_sheets(folder):
    Image.effect_mandelbrot((70, 36), (-2, -1, 1, 1), 20).save(picture := io.BytesIO(), "PNG")
    sheet = {
        "image": "sheet.png",
        "width": 16,
        "height": 16,
        "margin": 1,
        "spacing": 2,
        "transparent": "#000",
    }

    def attempt(rng):
        table, image = sheet | {"sheets": {"more": sheet}}, picture.getvalue()
        if rng.chance(0.5):
            settings = mutated_toml(table, rng)
        else:
            settings, image = as_toml(table), mutated_bytes(image, rng)
        _written(folder / "sheet.png", image)
        file, faults = _written(folder / "sprites.toml", settings), Faults()
        with may_refuse(file):
            sheets = read_sheets([file], faults)
            faults.raise_any()
        assert all(found.cut().size for found in sheets.values())

    return attempt
