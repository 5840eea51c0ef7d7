"""Mods that fuzzing led to. Each is refused clearly, or plays."""

import json

import pytest

from levelgen import Catalog, DataError, Level
from levelgen.export import write
from riverdelve.autoplay.perils import peril_at
from riverdelve.content.load import load_content
from riverdelve.rules.actions import Move, Use
from riverdelve.rules.data.story import Floor
from riverdelve.rules.game import Game
from riverdelve.rules.modes.adventure.floors import build_floor
from riverdelve.rules.modes.workshop import Plan, WorkshopMode
from riverdelve.rules.turns import play
from riverdelve.rules.world.vision import SightRules
from riverdelve.saves.run import Run
from riverdelve.ui.play.animation import frames_of
from tests.fuzzing.mutations import zipped
from tests.game.arena import arena, content, give, modded


@pytest.fixture(scope="module")
def acid_book(tmp_path_factory):
    """Its recipe `pool` loads a level that brings a harmful tile of its own."""
    (folder := tmp_path_factory.mktemp("mod") / "recipes").mkdir()
    (path,) = write(Level.from_text("#####\n#<,>#\n#####", {",": "moss"}), folder / "pool.json")
    level = json.loads(path.read_bytes())
    next(tile for tile in level["legend"] if tile["name"] == "moss").update(name="pool_acid", harm=3)
    path.write_text(json.dumps(level))
    (folder / "pool.toml").write_text('steps = [{ do = "load", file = "pool.json" }]')
    return load_content([folder.parent]).book


def test_a_level_s_own_tile_is_known_as_a_peril_and_hurts(acid_book):
    mode = WorkshopMode(acid_book, Plan("pool", 1))
    game = Game(acid_book, 1, mode, SightRules())
    game.begin(mode.build(1))
    assert peril_at(game, (2, 1)) == ("pool acid", 3)
    assert play(game, Move(1, 0))
    assert game.player.health.full - game.player.health.now == 3


def test_a_floor_of_the_adventure_may_not_have_a_tile_that_no_save_could_name(acid_book):
    with pytest.raises(ValueError, match=r"'pool' loads its own tile 'pool_acid'; put that in tiles\.toml"):
        build_floor(acid_book, Floor(recipe="pool", depth=1), 1, key="1.1", title="")


def test_a_flood_with_nothing_to_change_shows_nothing(tmp_path):
    book = modded(tmp_path, entities="[jug]\nuse = [{ do = 'flood', changes = { lava = 'floor' } }]")
    give(game := arena("@..", book=book), "jug")
    assert play(game, Use("jug"))
    assert frames_of(game) == []


def test_a_pick_that_is_an_item_or_a_cloud_picks_only_its_like(tmp_path):
    text = "[box]\nportable = true\none_of = { rat = 1 }\n[fume]\ncloud = {}\none_of = { rat = 1 }"
    with pytest.raises(DataError) as caught:
        modded(tmp_path, entities=text)
    causes = [fault.cause for fault in caught.value.faults]
    assert causes == ["'rat' is not an item", "'rat' is not a cloud"]


def test_a_save_opens_with_a_double_of_the_player_in_it(tmp_path):
    run = Run.start(content().book, 1, SightRules(), tmp_path, [])
    here = run.game.player.cell
    there = run.game.view.free_steps(here, "walk")[0]
    run.game.stage.entities.spawn("player", *there)
    run.close()
    game = Run.load(run.file, content().book_for, tmp_path).game
    assert (game.player.cell, game.stage.entities.actor_at[there].kind.name) == (here, "player")


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("", "each path in a zip must have 1 to 250 characters"),
        ("a/" * 1500 + "b", "each path in a zip must have 1 to 250 characters"),
        ("tiles.toml/a", "'tiles.toml/a' cannot be unpacked"),
    ],
    ids=["nameless", "deep", "inside a file"],
)
def test_a_zip_with_an_impossible_path_is_refused(tmp_path, name, cause):
    (file := tmp_path / "odd.zip").write_bytes(zipped({"tiles.toml": b"", name: b""}))
    with pytest.raises(DataError, match=f"odd.zip: {cause}"):
        Catalog.load(file)
