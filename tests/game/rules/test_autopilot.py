from contextlib import suppress

import pytest
from riverdelve.rules.lookout import Lookout

from riverdelve.autoplay import errands
from riverdelve.rules.game import Refusal
from riverdelve.rules.turns import play
from tests.game.arena import arena, said


def carry_out(game, errand, *, watchful=True):
    lookout = Lookout(game)
    with suppress(Refusal):
        for action in errand:
            assert play(game, action)
            if watchful and lookout.alarmed():
                break


def test_exploring_sees_everything_and_collects_what_it_finds():
    game = arena(
        """
        ##############
        #@..+....#..s#
        #...#.##.+...#
        #####.LL.#####
        ##############
        """,
        s="sword",
    )
    carry_out(game, errands.explore(game), watchful=False)
    assert "sword" in game.player.pack.items
    assert game.player.health.now == 30
    with pytest.raises(Refusal, match="nothing left"):
        next(errands.explore(game))


@pytest.mark.parametrize(("thing", "news"), [("k", "kobold"), ("s", "You see a sword"), (">", "stairs")])
def test_an_errand_stops_for_anything_new(thing, news):
    game = arena("@+" + "." * 13 + thing, k="kobold", s="sword", state="asleep")
    carry_out(game, errands.explore(game))
    assert game.player.cell[0] < 13
    assert news in said(game)


def test_travel_uses_no_cell_that_has_not_been_seen():
    game = arena("@#>\n+++")
    with pytest.raises(Refusal, match="not found a way"):
        next(errands.travel_to_stairs(game, down=True))


def test_running_follows_a_corridor_and_stops_at_a_fork():
    game = arena(
        """
        @...####
        ###.####
        ###.....
        #####.##
        """
    )
    carry_out(game, errands.run(game, 1, 0))
    assert game.player.cell == (5, 2)


def test_resting_ends_at_full_health_and_is_refused_in_the_dark():
    lit, dark = arena("@."), arena("@.", lantern=False)
    lit.player.health.now = dark.player.health.now = 5
    carry_out(lit, errands.rest(lit))
    assert lit.player.health.now == 30
    with pytest.raises(Refusal, match="dark"):
        next(errands.rest(dark))
