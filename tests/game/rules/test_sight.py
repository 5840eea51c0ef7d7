import pytest

from levelgen import fov
from riverdelve.rules.world.vision import SightRules
from tests.game.arena import arena, east, monsters, wait, wear

HALL = "@" + "." * 19


def seen(game):
    return sum(game.view.sees(x, 0) for x in range(game.stage.bounds.width))


def test_the_lantern_shows_more_than_the_eyes_alone():
    assert seen(arena(HALL)) == 7
    assert seen(arena(HALL, lantern=False)) == 4


def test_an_owl_charm_lengthens_sight_in_the_dark():
    game = arena(HALL, lantern=False)
    wear(game, "owl_charm")
    assert seen(game) == 8


def test_a_far_torch_is_seen_across_the_dark():
    game = arena(HALL + "!", lantern=False)
    assert game.view.sees(18, 0)
    assert not game.view.sees(9, 0)


def test_light_behind_a_wall_reveals_nothing():
    game = arena("@.....#.!", lantern=False)
    assert seen(game) == 4
    assert game.stage.remembered(6, 0) is None


def test_what_was_seen_is_remembered_as_it_was():
    game = arena("+" + HALL)
    east(game, 12)
    game.stage.set_tile(0, 0, "open_door")
    wait(game)
    assert game.stage.remembered(0, 0).name == "door"


def test_a_shot_from_the_dark_tells_its_direction():
    game = arena("@~~~~~~a", a="goblin_archer")
    wait(game)
    assert "Something in the dark to the east shoots you" in game.log[-1].text


@pytest.mark.parametrize("algorithm", fov.ALGORITHMS)
def test_monsters_notice_by_the_player_s_own_algorithm(algorithm):
    game = arena("k#.@.k", k="kobold", state="asleep", sight=SightRules(algorithm))
    wait(game, 25)
    assert [monster.mind.state for monster in monsters(game)] == ["asleep", "hunting"]


def test_a_doused_player_goes_unnoticed():
    game = arena("@.....k", k="kobold", state="asleep", lantern=False)
    wait(game, 100)
    assert monsters(game)[0].mind.state == "asleep"


@pytest.mark.parametrize(
    ("picture", "lantern", "heals"), [("@.", True, True), ("@.", False, False), ("@!", False, True)]
)
def test_wounds_heal_only_in_light(picture, lantern, heals):
    game = arena(picture, lantern=lantern)
    game.player.health.now = 10
    wait(game, 30)
    assert (game.player.health.now > 10) == heals
