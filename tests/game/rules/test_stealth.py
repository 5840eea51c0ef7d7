"""Sight cones, sound, awareness, and the verbs of sneaking."""

import pytest

from riverdelve.rules.actions import Drop, Invoke, Move, Peek, Shutter, Stairs, Throw
from riverdelve.rules.forecast import foresee_fight, foresee_notice
from riverdelve.rules.turns import play
from riverdelve.rules.watching import watched_cells
from riverdelve.rules.world.perks import gather_perks
from tests.game.arena import arena, east, modded, monsters, said, wait

SENTRY = """
[sentry]
health = 20
attack = 2
experience = 10
routine = "guard"
speed = 100
"""


@pytest.fixture(scope="module")
def scene(tmp_path_factory):
    book = modded(
        tmp_path_factory.mktemp("stealth"),
        entities=SENTRY + "[hound]\nhealth = 9\nscent = 8\n[lamplighter]\nhealth = 9\ntends_torches = true",
    )

    def make(picture, facing=(1, 0), state="unaware", **options):
        game = arena(picture, book=book, state=state, s="sentry", h="hound", l="lamplighter", **options)
        for monster in monsters(game):
            monster.mind.facing = facing
        game.look_around()
        return game, monsters(game)[0]

    return make


def test_a_watcher_sees_only_what_is_in_its_cone(scene):
    (ahead, facing), (behind, away) = (
        scene("@!\n..\n..\ns.", way, lantern=False) for way in ((0, -1), (0, 1))
    )
    wait(ahead, 2)
    wait(behind, 2)
    assert (facing.mind.state, away.mind.state) == ("hunting", "unaware")


def test_awareness_rises_by_steps_and_falls_again(scene):
    game, sentry = scene("@.........s", (-1, 0))
    wait(game)
    assert sentry.mind.state == "suspicious"
    play(game, Shutter())
    wait(game, 4)
    assert sentry.mind.state == "unaware"
    play(game, Shutter())
    states = [sentry.mind.state]
    for _ in range(3):
        wait(game)
        states.append(sentry.mind.state)
    assert list(dict.fromkeys(states)) == ["suspicious", "searching", "hunting"]


@pytest.mark.parametrize(("creeps", "caught"), [(False, True), (True, False)])
def test_creeping_gets_you_behind_a_sentry(scene, creeps, caught):
    game, sentry = scene("@.....s", lantern=False)
    if creeps:
        play(game, Invoke("creep"))
    east(game, 5)
    assert (sentry.mind.state != "unaware") == caught


@pytest.mark.parametrize(("between", "heard"), [(".", True), ("+", False), ("#", False)])
def test_a_shut_door_muffles_a_noise_and_a_wall_stops_it(scene, between, heard):
    game, sentry = scene(f"@...{between}..s", lantern=False)
    play(game, Throw("dart", 3, 0))
    assert (sentry.mind.alarm > 0) == heard


def test_a_monster_goes_to_look_where_a_thing_lands_and_then_goes_back(scene):
    game, sentry = scene("@.........\n########.#\n#######.s#", (0, 1), lantern=False)
    play(game, Throw("dart", 9, 0))
    assert (sentry.mind.state, sentry.mind.goal) == ("searching", (9, 0))
    wait(game, 3)
    assert sentry.cell == (9, 0)
    game.enter(game.stage, (0, 0))
    game.stage.set_tile(1, 0, "wall")
    wait(game, 40)
    assert (sentry.mind.state, sentry.cell) == ("unaware", (8, 2))


def test_a_monster_that_a_talent_has_placed_is_not_also_marked_as_a_sound(scene):
    game, sentry = scene("@......s", state="hunting", lantern=False)
    sentry.mind.goal = (0, 0)
    game.growth.talents.append("eavesdropper")
    gather_perks(game.book, game.player)
    wait(game)
    assert (sentry.sighting.last_at, sentry.cell, game.sounds) == ((7, 0), (6, 0), [])


def test_the_player_hears_steps_out_of_sight(scene):
    game, sentry = scene("@......s", state="hunting", lantern=False)
    sentry.mind.goal = (0, 0)
    wait(game)
    assert not game.view.foes
    assert game.sounds == [sentry.cell]


def test_a_hunter_gives_up_in_the_dark_but_a_hound_does_not(scene):
    def finds(letter):
        game, _ = scene(f"@.....{letter}\n######.\n######.", state="hunting", lantern=False)
        wait(game, 7)
        return game.player.health.now < 30

    assert (finds("s"), finds("h")) == (False, True)


def test_hiding_lets_a_watcher_pass_close_by_until_you_move(scene):
    game, sentry = scene("@.s", (0, 1), lantern=False)
    assert play(game, Invoke("hide"))
    sentry.mind.facing = (-1, 0)
    wait(game, 3)
    assert sentry.mind.alarm == 0
    assert not play(game, Move(0, 1))
    east(game)
    assert "hidden" not in game.player.statuses


def test_you_cannot_hide_with_a_lit_lantern(scene):
    game, _ = scene("@...s")
    assert not play(game, Invoke("hide"))
    assert "Not while you are holding a lit lantern." in said(game)


def test_a_torch_is_snuffed_by_a_bump(scene):
    game, _ = scene("#@!###\n###..l", lantern=False)
    assert game.view.player_lit
    east(game)
    assert (game.stage.tile(2, 0).name, game.view.player_lit) == ("cold_torch", False)


def test_a_lamplighter_relights_a_cold_torch(scene):
    game, _ = scene("@!....l", lantern=False)
    east(game)
    wait(game, 10)
    assert game.stage.tile(1, 0).name == "torch"


def test_healing_by_a_torch_burns_it_down(scene):
    game, _ = scene("@!#s", lantern=False)
    game.player.health.now = 5
    wait(game, 200)
    assert game.player.health.now == 5 + game.rules.torch_healing
    assert game.stage.tile(1, 0).name == "cold_torch"


def test_peeking_shows_the_room_and_not_the_peeker(scene):
    game, sentry = scene("@+..s!", (-1, 0))
    assert play(game, Peek(1, 0))
    assert (game.view.foes, sentry.mind.alarm) == ([sentry], 0)
    wait(game)
    assert not game.view.foes


def test_a_sleeper_three_steps_off_still_shows_in_the_dark(scene):
    game, sentry = scene("@..s", state="asleep", lantern=False)
    assert game.view.foes == [sentry]


def test_a_hunter_at_your_heels_follows_down_the_stairs(scene):
    game, sentry = scene("@>..s", state="hunting")
    east(game)
    assert play(game, Stairs(True))
    assert game.stage.info.depth == 2
    assert sentry in game.view.foes


def test_seeing_a_foe_gives_experience_once(scene):
    game, _ = scene("@..s", state="asleep", lantern=False)
    wait(game, 3)
    assert game.growth.experience == round(10 * game.rules.sighting_share) > 0


def test_the_tinted_cells_are_exactly_those_where_the_player_would_be_seen(scene):
    picture = ".......\n..#....\n....s..\n.......\n@......"
    game, sentry = scene(picture, (-1, 0))
    tinted = set(game.view.cells(watched_cells(game, [sentry])))
    seen = set()
    for cell in game.view.cells(game.view.having("walkable")):
        if cell != sentry.cell:
            game.enter(game.stage, cell)
            seen |= {cell} if "notice you" in foresee_notice(game, sentry) else set()
    assert seen == tinted - {sentry.cell, (2, 1)}
    assert 5 < len(seen) < 25


def test_the_forecast_of_being_noticed_comes_true(scene):
    game, sentry = scene("@.......s", (-1, 0))
    assert foresee_notice(game, sentry) == "It will notice you in 3 turns."
    wait(game, 2)
    assert sentry.mind.state != "hunting"
    wait(game)
    assert sentry.mind.state == "hunting"


def test_the_forecast_of_a_fight_is_near_what_fights_cost():
    lost = []
    for seed in range(40):
        game = arena("@k", k="kobold")
        game.rng.position, foe = 1000 * seed, monsters(game)[0]
        foe.health.now = foe.health.full = 20
        game.player.health.now = game.player.health.full = 100
        expected = foresee_fight(game, foe).health_lost
        while foe.health.now > 0:
            east(game)
        lost.append(100 - game.player.health.now)
    assert sum(lost) / len(lost) == pytest.approx(expected, rel=0.3)


def test_what_is_seen_round_a_pillar_can_be_hit():
    game = arena("#########\n#@X....>#\n#..P....#\n#########", P="kobold", state="asleep")
    game.stage.set_tile(2, 1, "pillar")
    game.look_around()
    (foe,) = game.view.foes
    play(game, Throw("dart", *foe.cell))
    assert foe.health.now < foe.health.full


def test_neither_sight_nor_a_dart_crosses_a_diagonal_gap():
    game = arena("@#.\n#..\n..k", k="kobold", state="asleep")
    assert not game.view.foes
    assert not play(game, Throw("dart", 2, 2))


def test_an_item_never_lands_beyond_a_wall():
    game = arena(".#~~~~@")
    for _ in range(4):
        play(game, Move(-1, 0))
    assert not play(game, Drop("dagger"))
    assert not game.stage.entities.props_at


def test_an_item_that_is_lost_is_told_of():
    game = arena("@~~~~~~~#.")
    play(game, Throw("dart", 7, 0))
    assert not game.stage.entities.props_at
    assert "A dart is lost" in said(game)


def test_one_who_is_swept_far_away_while_peeking_sees_nothing_through_the_door(tmp_path):
    book = modded(tmp_path, tiles='[floor]\non_turn = [{ do = "teleport" }]')
    game = arena("." * 60 + "@+", book=book)
    assert play(game, Peek(1, 0))
    assert not game.view.area.contains(61, 0) and not game.view.sees(61, 0) and game.view.visible.any()
