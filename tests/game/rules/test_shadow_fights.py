import pytest

from riverdelve.rules.actions import Invoke, Move, Shutter
from riverdelve.rules.combat import melee_power
from riverdelve.rules.turns import play
from tests.game.arena import arena, monsters


def power(name, *, lantern):
    game = arena("@X", X=name, lantern=lantern)
    [monster] = monsters(game)
    return melee_power(game, monster, game.player) / monster.attack


@pytest.mark.parametrize(("name", "suits"), [("kobold", True), ("lurker", False)])
def test_a_monster_hits_hard_only_where_the_light_suits_its_eyes(name, suits):
    assert power(name, lantern=suits) > 2
    assert power(name, lantern=not suits) < 1


def test_light_is_nothing_to_the_blind():
    assert power("blind_mole", lantern=True) == power("blind_mole", lantern=False) == 1


@pytest.mark.parametrize(("sprints", "lantern"), [(True, False), (True, True), (False, False)])
def test_it_takes_both_a_sprint_and_the_dark_to_lose_a_hunter(sprints, lantern):
    game = arena("X@" + "." * 30, X="kobold", state="hunting", lantern=lantern)
    [kobold] = monsters(game)
    if sprints:
        play(game, Invoke("sprint"))
    for _ in range(24):
        play(game, Move(1, 0))
    assert (kobold.mind.state != "hunting") == (sprints and not lantern)


def test_a_monster_that_has_not_acted_still_answers_to_the_light():
    game = arena("@..X", X="basker", state="asleep")
    [basker] = monsters(game)
    assert basker.mods.haste > 0
    play(game, Shutter())
    assert basker.mods.haste < 0
