from riverdelve.rules.actions import Shutter, Use
from riverdelve.rules.turns import play
from tests.game.arena import arena, east, first_edition, give, monsters, said, wait


def test_a_hunter_goes_round_lava():
    game = arena(
        """
        @.L.k
        ..L..
        .....
        """,
        k="kobold",
    )
    wait(game, 6)
    assert "The kobold hits you" in said(game)
    assert monsters(game)[0].health.now == 9


def test_a_sleeper_takes_a_far_harder_blow():
    def damage(state):
        game = arena("@O", O="ogre", state=state)
        east(game)
        return 42 - monsters(game)[0].health.now

    assert damage("asleep") >= 3 * damage("hunting")


def test_one_of_a_pack_wakes_the_rest():
    game = arena("@.j#j", j="jackal", state="asleep")
    wait(game, 6)
    assert monsters(game)[1].mind.state == "hunting"


def test_a_hurt_pack_member_runs_when_it_is_alone():
    game = arena("@g....", g="goblin")
    monsters(game)[0].health.now = 2
    wait(game, 2)
    assert monsters(game)[0].cell == (3, 0)


def test_an_archer_shoots_only_at_a_lit_target():
    lit, dark = (arena("@~~a", a="goblin_archer", lantern=lantern) for lantern in (True, False))
    wait(lit, 4)
    wait(dark, 4)
    assert "shoots" in said(lit)
    assert dark.player.health.now == 30


def test_a_lurker_is_unseen_in_the_dark_until_it_leaps():
    game = arena("@..l", l="lurker", state=None, lantern=False)
    assert not game.view.foes
    east(game)
    assert "leaps from the dark" in said(game)


def test_a_lantern_shows_a_lurker_before_it_can_leap():
    game = arena("@..l", l="lurker", state=None)
    east(game)
    assert "leaps" not in said(game)
    assert game.view.foes


def test_a_thief_runs_with_an_item_and_drops_it_when_killed():
    game = arena("@i..", i="imp")
    before = dict(game.player.pack.items)
    wait(game)
    assert game.player.pack.items != before
    assert game.player.pack.equipped == {"weapon": "dagger"}
    while game.player.cell != (3, 0):
        east(game)
    assert game.player.pack.items == before


def test_a_moth_puts_the_lantern_out_for_a_while():
    game = arena("@m", m="gloom_moth")
    wait(game)
    assert not game.lantern.lit
    assert not play(game, Shutter())


def test_the_sun_amulet_keeps_the_flame():
    game = arena("@m", m="gloom_moth")
    give(game, "sun_amulet")
    play(game, Use("sun_amulet"))
    wait(game, 3)
    assert game.lantern.lit


def test_an_ogre_knocks_the_player_back():
    game = arena("..@O", O="ogre")
    wait(game, 2)
    assert game.player.cell == (1, 0)


def test_nobody_is_knocked_deeper_into_lava():
    game = arena("LL@O", O="ogre")
    game.player.health.now = game.player.health.full = 500
    wait(game, 8)
    assert (game.player.cell, monsters(game)[0].cell) == ((1, 0), (2, 0))


def test_the_final_foe_heals_only_in_the_dark():
    def health_after(lantern):
        game = arena("@L.H", H="black_heart", lantern=lantern)
        game.stage.set_tile(1, 0, "bars")
        monsters(game)[0].health.now = 50
        wait(game, 3)
        return monsters(game)[0].health.now

    assert (health_after(True), health_after(False)) == (50, 53)


def test_kills_bring_levels():
    game = arena("@S", S="salamander", state="asleep", book=first_edition())
    monsters(game)[0].health.now = 1
    east(game)
    assert (game.growth.level, game.growth.kills, game.player.health.full) == (2, 1, 35)
