import numpy as np
import pytest

from riverdelve.autoplay import errands
from riverdelve.rules.actions import Stairs
from riverdelve.rules.components.place import KEEPER
from riverdelve.rules.modes.adventure.quest import start_adventure
from riverdelve.rules.turns import play
from riverdelve.rules.world.stage import TILES
from riverdelve.rules.world.vision import SightRules
from tests.game.arena import content, monsters, said, wait


def adventure(seed="1"):
    return start_adventure(content().book, seed, SightRules())


def go_down_at(game, cell):
    game.enter(game.stage, cell)
    return play(game, Stairs(True))


@pytest.mark.parametrize("seed", ["2", "-7", "otter"])
def test_the_trail_leads_to_every_delve_and_back_to_the_boat(seed):
    game = adventure(seed)
    riverside = game.mode.riverside
    for goal in (*map(riverside.mouth, range(3)), riverside.harbour):
        for action in errands.follow_trail(game, riverside.trail, goal):
            play(game, action)
            for foe in list(game.view.foes):
                game.stage.entities.remove(foe)
            game.look_around()
        assert game.player.cell == goal
        assert game.stage.tile(*goal).stairs_down


def test_the_delves_open_in_order():
    game = adventure()
    assert not go_down_at(game, game.mode.riverside.mouth(1))
    assert "Old Mine" in said(game)
    assert go_down_at(game, game.mode.riverside.mouth(0))


def test_the_island_has_its_prize_and_a_way_home():
    game = adventure()
    assert go_down_at(game, game.mode.riverside.harbour)
    keeper = next(monster for monster in monsters(game) if monster.identity.group == KEEPER)
    assert "sun_amulet" in keeper.pack.items
    assert play(game, Stairs(False))
    assert game.player.cell == game.mode.riverside.harbour


def test_a_floor_and_its_loot_do_not_depend_on_what_came_before():
    direct, roundabout = adventure(), adventure()
    wait(roundabout, 37)
    go_down_at(roundabout, roundabout.mode.riverside.harbour)
    play(roundabout, Stairs(False))
    found = []
    for game in (direct, roundabout):
        go_down_at(game, game.mode.riverside.mouth(0))
        found.append(
            [(thing.kind.name, thing.cell) for thing in game.stage.entities.all_in(game.stage.bounds)]
        )
    assert found[0] == found[1]
    assert np.array_equal(direct.stage.layers[TILES], roundabout.stage.layers[TILES])
