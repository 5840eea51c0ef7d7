"""Running water, sluices, black water and boats."""

from textwrap import dedent

import pytest

from riverdelve.autoplay import errands
from riverdelve.autoplay.perils import peril_at
from riverdelve.autoplay.runner import Runner
from riverdelve.rules.actions import Drop, Move, Throw, Trade
from riverdelve.rules.carrying import items_at
from riverdelve.rules.clouds import add_cloud
from riverdelve.rules.stepping import step_loudness
from riverdelve.rules.turns import play
from tests.game.arena import arena, east, monsters, said, wait

WATERS = {"→": "stream_east", "»": "deep_stream_east", "w": "water", "=": "bridge"}
WATERS |= {"_": "spillway", "f": "flooded_spillway", "*": "sunken_hoard", "Φ": "basin_wheel"}


def river(picture, under=(), **options):
    """`under` gives the tile beneath a letter."""
    game, tiles = arena(picture, **options), WATERS | dict(under)
    for y, row in enumerate(dedent(picture).strip().splitlines()):
        for x, char in enumerate(row):
            if char in tiles:
                game.stage.set_tile(x, y, tiles[char])
    game.look_around()
    return game


def errand(game, actions):
    runner = Runner(game, actions, lambda action: play(game, action))
    while not runner.finished:
        runner.advance()


def test_an_item_floats_under_a_bridge_to_still_water_while_a_wader_stands():
    game = river("@→=→w.", {"@": "stream_east"})
    play(game, Drop("dart"))
    assert items_at(game, (1, 0))
    wait(game, 5)
    assert [item.kind.name for item in items_at(game, (4, 0))] == ["dart"]
    assert game.player.cell == (0, 0)


def test_running_water_hides_the_steps_that_still_water_gives_away():
    game = river("w@→")
    assert step_loudness(game, game.player, (2, 0)) == 0 < step_loudness(game, game.player, (0, 0))


def test_a_swimmer_is_doused_and_carried_but_can_always_swim_back():
    game = river("@»»»»»»»")
    east(game)
    wait(game, 2)
    assert (game.player.cell, game.lantern.lit) == ((4, 0), False)
    assert "The current carries you east" in said(game)
    for _ in range(4):
        play(game, Move(-1, 0))
    assert game.player.cell == (0, 0)


def test_the_current_takes_a_kobold_and_leaves_a_toad():
    under = {"k": "deep_stream_east", "t": "deep_stream_east"}
    game = river("k»»»#@\n######\nt»»»##", under, k="kobold", t="toad", state="asleep")
    wait(game, 2)
    assert [monster.cell for monster in monsters(game)] == [(2, 0), (0, 2)]


def test_burning_oil_rides_the_stream_to_a_foe_out_of_throwing_range():
    game = river("@.→→→→→→→→→→k→", {"k": "stream_east"}, k="ogre", state="asleep", lantern=False)
    (ogre,) = monsters(game)
    ogre.mods = ogre.steady = type(ogre.mods)(rooted=True)
    play(game, Throw("oil_flask", 4, 0))
    wait(game, 5)
    assert ogre.health.now == ogre.health.full
    wait(game, 3)
    assert ogre.health.now < ogre.health.full


def test_travel_does_not_step_where_burning_oil_is_about_to_drift():
    game = river("#@#\n→→→\n#.#")
    add_cloud(game, "blaze_cloud", 9, (0, 1))
    game.look_around()
    assert peril_at(game, (1, 1)).name == "burning oil"
    errand(game, errands.travel(game, (1, 2)))
    assert (game.player.cell, game.turn) == ((1, 0), 0)


def test_neither_rest_nor_the_fight_key_lets_the_current_carry_the_player_into_harm():
    game = river("@»»\nk..", {"@": "deep_stream_east"}, k="kobold", state="asleep")
    game.player.health.now -= 5
    errand(game, errands.rest(game))
    assert "cannot rest while the current" in said(game)
    add_cloud(game, "blaze_cloud", 9, (1, 0))
    errand(game, errands.close_with_foe(game, game.view.foes))
    assert "would carry you into the burning oil" in said(game)
    assert game.turn == 0


def test_a_sluice_floods_a_basin_over_a_monster_and_a_fire_and_drains_it_again():
    game = river("@Φ_O__#_", {"O": "spillway"}, O="ogre", state="asleep")
    (ogre,) = monsters(game)
    add_cloud(game, "fire_cloud", 9, (5, 0))
    east(game)
    assert [game.stage.tile(x, 0).water for x in (2, 5, 7)] == [True, True, False]
    assert ogre.health.now == ogre.health.full - 10
    assert not game.stage.entities.cloud_at
    east(game)
    assert game.stage.tile(5, 0).name == "spillway"


def test_a_drained_hoard_pays_once():
    game = river("@Φf*f")
    east(game, 3)
    assert len(items_at(game, (3, 0))) == 2


def test_black_water_spreads_from_a_seep_until_it_is_torn_out():
    game = river("@s→→→w.w", {"s": "stream_east"}, s="black_seep")

    def waters():
        return [game.stage.tile(x, 0).name for x in (2, 5, 7)]

    wait(game, 80)
    assert waters() == ["black_stream_east", "black_water", "water"]
    assert play(game, Trade(1, 0, "Tear it out, loudly"))
    wait(game, 60)
    assert waters() == ["stream_east", "water", "water"]


def test_black_water_mends_monsters_and_not_the_player():
    under = {"@": "black_water", "k": "black_stream_east"}
    game = river("@#k", under, k="kobold", state="asleep", lantern=False)
    (kobold,) = monsters(game)
    kobold.health.now = game.player.health.now = 2
    wait(game, 3)
    assert (game.player.health.now, kobold.health.now) == (2, 5)


@pytest.mark.parametrize("boat", ["skiff", "boat"])
def test_a_boat_keeps_the_lantern_lit_and_waits_where_it_was_left(boat):
    game = river("@b»»»w..", {"b": "deep_water"}, b=boat, state=None)
    if boat == "skiff":
        game.stage.set_tile(1, 0, "water")
    east(game, 5)
    assert (game.player.cell, game.lantern.lit, list(game.player.statuses)) == ((5, 0), True, ["afloat"])
    east(game, 2)
    assert not game.player.statuses
    assert {cell: prop.kind.name for cell, (prop,) in game.stage.entities.props_at.items()} == {
        (5, 0): "skiff"
    }
