import numpy as np

from riverdelve.rules.game import Game
from riverdelve.rules.modes.workshop import Plan, WorkshopMode
from riverdelve.rules.world.stage import TILES
from riverdelve.rules.world.vision import SightRules
from tests.game.arena import content


def on_the_river(at=None):
    route = WorkshopMode(content().book, Plan("rivers", 5, at=at))
    game = Game(content().book, 5, route, SightRules())
    game.begin(route.build(1))
    return game


def test_changes_memory_and_entities_survive_eviction():
    game = on_the_river()
    stage, home, area = game.stage, game.player.cell, game.view.area
    stage.set_tile(home[0] + 1, home[1], "lava")
    game.look_around()
    villager = next(actor for actor in stage.entities.actors_in(area) if actor.kind.name == "villager")
    villager.health.now = 3
    assert villager.identity.group

    def others():
        return [
            stage.entities.freeze(thing) for thing in stage.entities.all_in(area) if thing is not game.player
        ]

    before = others()
    game.enter(stage, (home[0] + 5000, home[1]))
    assert not others()
    game.enter(stage, (home[0] - 40, home[1]))
    assert stage.remembered(home[0] + 1, home[1]).name == "lava"
    assert others() == before


def test_the_stage_is_the_library_s_world_wherever_it_slides():
    game = on_the_river(at=(-(10**12), 10**12))
    for _ in range(6):
        game.enter(game.stage, (game.player.cell[0] + 45, game.player.cell[1] - 30))
        area = game.view.area
        assert np.array_equal(game.stage.window(TILES, area), game.stage.world.window(*area).ids)
        assert game.stage.layers.shape == (3, 320, 320)
