"""examples/mods/frostworks, played."""

from pathlib import Path

import pytest

from riverdelve.content.load import load_content
from riverdelve.rules.actions import Invoke, Move, Stairs
from riverdelve.rules.modes.adventure.quest import start_adventure
from riverdelve.rules.statuses import add_status
from riverdelve.rules.turns import play
from riverdelve.rules.world.vision import SightRules
from tests.game.arena import arena, east, monsters, said, wait

MOD = Path(__file__).parents[3] / "examples" / "mods" / "frostworks"


@pytest.fixture(scope="module")
def book():
    return load_content([MOD]).book


@pytest.mark.parametrize(("lantern", "health"), [(False, 25), (True, 30)])
def test_the_status_bites_those_without_a_flame_and_wears_off(book, lantern, health):
    game = arena("@.", book=book, lantern=lantern)
    add_status(game, game.player, "frostbitten", 2)
    add_status(game, game.player, "frostbitten", 3)
    wait(game, 8)
    assert (game.player.health.now, game.player.statuses) == (health, {})


def test_the_trap_is_unseen_in_the_dark_and_goes_off_once(book):
    game = arena("@...^.", book=book, lantern=False, **{"^": "frost_snare"})
    east(game, 3)
    assert "snare" not in said(game)
    east(game)
    assert "frostbitten" in game.player.statuses
    assert not game.stage.entities.props_at


def test_the_trap_shows_in_light_and_catches_a_monster_too(book):
    game = arena("@.^.k", book=book, k="kobold", **{"^": "frost_snare"})
    wait(game, 2)
    assert "You see a frost snare" in said(game)
    assert "frostbitten" in monsters(game)[0].statuses


def test_the_ice_block_splits(book):
    game = arena("@I.\n...", book=book, I="ice_block")
    monsters(game)[0].health.now = 1
    east(game)
    assert [monster.kind.name for monster in monsters(game)] == ["ice_shard"] * 2


@pytest.mark.parametrize(("step", "hit"), [(None, True), (Move(0, 1), False)])
def test_the_witch_warns_and_then_hails_on_the_mark(book, step, hit):
    game = arena("@...W\n.....", book=book, W="rime_witch")
    wait(game)
    assert "The rime witch raises her staff!" in said(game)
    play(game, step) if step else wait(game)
    assert (game.player.health.now == 25) == hit


def test_the_wand_freezes_a_way_over_water_and_spends_a_charge(book):
    game = arena("@w~~~~.", book=book, w="hoar_wand")
    east(game)
    assert play(game, Invoke("rime", 5, 0))
    assert {game.stage.tile(x, 0).name for x in range(2, 6)} == {"black_ice"}
    assert game.player.pack.items["hoar_wand"] == 3


def test_the_delve_and_the_loot_join_the_adventure(book):
    game = start_adventure(book, "1", SightRules())
    titles = [delve.title for delve in game.mode.story.delves]
    assert titles.index("Frostworks") == len(titles) - 2 == 2
    game.mode.progress.cleared = 2
    game.enter(game.stage, game.mode.riverside.mouth(2))
    assert play(game, Stairs(True))
    assert game.stage.info.title == "Frostworks 1/1"
    assert {"ice_block", "rime_witch"} <= {monster.kind.name for monster in monsters(game)}
    assert "hoar_wand" in book.blueprints["treasure"].one_of
    fifth = next(floor for delve in game.mode.story.delves for floor in delve.floors if floor.depth == 5)
    assert "rime_witch" in fifth.packs
