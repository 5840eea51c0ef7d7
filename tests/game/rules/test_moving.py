import pytest

from riverdelve.rules.actions import Climb, Close, Move, Shutter, Stairs
from riverdelve.rules.turns import play
from tests.game.arena import arena, east, monsters, said, wait


def test_a_wall_stops_the_player_and_takes_no_turn():
    game = arena("@.#")
    assert east(game)
    assert not east(game)
    assert (game.player.cell, game.turn) == ((1, 0), 1)


@pytest.mark.parametrize(("picture", "passes"), [("@#\n..", True), ("@#\n#.", False)])
def test_a_diagonal_cuts_one_corner_but_not_two(picture, passes):
    assert play(arena(picture), Move(1, 1)) == passes


def test_no_blow_passes_between_two_corners():
    game = arena("@#\n#k", k="kobold")
    assert not play(game, Move(1, 1))
    wait(game, 5)
    assert game.player.health.now == 30


def test_a_door_blocks_sight_until_it_is_opened_and_again_once_shut():
    game = arena("@+...")
    assert not game.view.sees(3, 0)
    east(game, 2)
    assert game.view.sees(0, 0)
    assert play(game, Close(-1, 0))
    assert not game.view.sees(0, 0)


def test_tall_grass_hides_until_it_is_trampled():
    game = arena('@"..')
    assert not game.view.sees(2, 0)
    east(game, 2)
    assert game.view.sees(0, 0)


def test_swimming_puts_the_lantern_out():
    game = arena("@~.")
    east(game)
    assert not game.lantern.lit
    assert not play(game, Shutter())
    east(game)
    assert play(game, Shutter())


def test_lava_burns():
    game = arena("@L.")
    east(game)
    assert game.player.health.now == 30 - game.stage.tiles["lava"].harm


def test_a_chasm_drops_the_player_a_floor():
    game = arena("@:.")
    east(game)
    assert game.stage.info.depth == 2
    assert game.player.health.now < 30


def test_a_slope_is_walked_and_a_cliff_is_climbed():
    game = arena("@14")
    assert east(game)
    assert not east(game)
    assert "cliff" in said(game)
    assert play(game, Climb(1, 0))
    assert game.player.cell == (2, 0)


def test_high_ground_hides_what_is_behind_it():
    assert arena("@1..").view.sees(3, 0)
    assert not arena("@2..").view.sees(3, 0)


def test_a_floor_is_as_it_was_left():
    game = arena("@>+.k", k="kobold", state="asleep")
    east(game)
    assert play(game, Stairs(True))
    assert game.stage.info.seed == "1.2"
    assert play(game, Stairs(False))
    assert game.player.cell == (1, 0)
    assert [monster.cell for monster in monsters(game)] == [(4, 0)]


def test_the_player_changes_places_with_a_neighbour():
    game = arena("#@v#", v="villager", state=None)
    assert east(game)
    assert (game.player.cell, monsters(game)[0].cell) == ((2, 0), (1, 0))
