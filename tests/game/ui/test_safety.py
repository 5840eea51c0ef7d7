"""No convenience kills, and nothing that matters goes unseen."""

import pytest

from riverdelve.autoplay.risks import risk_of
from riverdelve.events import Key
from riverdelve.rules.actions import Throw
from riverdelve.rules.components.items import Item, is_item
from riverdelve.rules.data.perk import Perk
from riverdelve.rules.statuses import add_status
from riverdelve.ui.play.epitaph import lessons
from riverdelve.ui.play.hints import next_hint
from riverdelve.ui.play.screen import PlayScreen
from tests.drivers.headless import Headless
from tests.game.arena import arena, give, modded, monsters, said, wear


@pytest.fixture
def show(tmp_path):
    return lambda game, size=(80, 24): Headless(
        tmp_path, lambda app: app.push(PlayScreen(app, game)), size=size
    )


def test_a_held_key_stops_when_a_foe_appears_and_never_fights(show):
    ui = show(game := arena("@" + "." * 20 + "O", O="ogre", state="asleep"))
    ui.send(Key("right"), *[Key("right", repeat=True)] * 60)
    assert game.view.foes
    assert game.player.cell[0] < 16
    stopped = game.turn
    ui.press("right")
    assert game.turn == stopped + 1


def test_sprinting_and_ducking_past_each_have_a_key(show):
    ui = show(game := arena("#@k..", k="kobold", lantern=False))
    ui.press(";", "'")
    assert "sprinting" in game.player.statuses
    assert game.player.cell == (2, 0)


def test_keys_typed_ahead_are_dropped_when_danger_appears(show):
    ui = show(game := arena("@" + "." * 20 + "O", O="ogre", state="asleep"))
    assert ui.loop.respond([Key("l"), Key("right")] * 30)
    assert game.player.cell[0] < 16
    assert not show(arena("@+k", k="kobold")).loop.respond([Key("l"), Key("l"), Key("Q")])


@pytest.mark.parametrize("picture", ["@L.", "@:.", "@...."])
def test_a_step_into_known_harm_asks_first_and_no_step_answers(show, picture):
    ui = show(game := arena(picture))
    if picture == "@....":
        ui.screen.act(Throw("oil_flask", 2, 0))
    for _ in range(5):
        ui.press("l")
    assert "Are you sure?" in ui.text
    assert game.player.cell == (0, 0)


def test_a_busy_turn_s_messages_are_all_shown(show):
    ui = show(game := arena("@."), (80, 30))
    ui.press(".")
    for number in range(9):
        game.say(f"Something long enough to need most of a row happens, {number}.")
    ui.loop.draw()
    assert all(f"happens, {number}." in ui.text for number in range(9))
    for number in range(40):
        game.say(f"Something else that needs most of a row happens, {number}.")
    ui.loop.draw()
    assert "more: M reads them" in ui.text


def test_the_panel_and_the_map_show_light_noise_and_a_watcher_s_cone(show):
    game = arena("@..k......", k="kobold", state="unaware", lantern=True)
    game.view.foes[0].mind.facing = (1, 0)
    ui = show(game)
    assert all(text in ui.text for text in ("Lantern lit", "Steps heard 3 off", "unaware E", "@··k:::"))
    ui.press("s")
    assert "Steps silent" in ui.text


def test_looking_gives_a_forecast(show):
    ui = show(arena("@..k", k="kobold", state="asleep", lantern=False))
    ui.press("x", "tab")
    assert "It will sleep on" in ui.text
    assert "A blow now would kill" in ui.text or "One blow" in ui.text


def test_the_path_is_shown_before_a_throw_and_the_flight_after(show):
    ui = show(arena("@....k", k="kobold", state="asleep"))
    ui.press("t", "b")
    assert "@****k" in ui.text
    ui.press("enter")
    assert "@/···" in ui.text
    ui.press("x", "escape")
    assert not ui.screen.frames


def test_items_keep_their_letters_in_every_menu(show):
    ui = show(game := arena("@."))
    ui.press("i", "a", "d")
    give(game, "flare")
    for menu in ("i", "t"):
        ui.press(menu)
        assert all(row in ui.text for row in ("b  / dart", "f  / flare"))
        ui.press("escape")


@pytest.mark.parametrize("key", ["o", "z"])
def test_exploring_and_resting_give_a_hunter_no_free_blow(show, key):
    ui = show(game := arena("k@" + "." * 30, k="kobold"))
    game.player.health.now = 20
    ui.press(key, key, key)
    assert (game.turn, game.player.health.now) == (0, 20)
    assert "Not while the kobold is hunting you." in ui.text


def test_a_hunter_that_cannot_act_stops_no_errand(show):
    ui = show(game := arena("Y.@" + "." * 30, Y="stone_watcher"))
    ui.press("o")
    ui.settle()
    assert game.player.cell[0] > 6


def test_hiding_where_light_would_end_it_takes_no_turn(show):
    ui = show(game := arena("!@...."))
    ui.press("d", "v")
    assert (game.turn, game.player.statuses) == (0, {})
    assert "Not while you are in light with no cover." in ui.text


CORRIDOR = "#" * 40 + "\n#@" + "." * 37 + "#\n" + "#" * 40
CURSES = {
    "statuses": "[sore]\non_wait = [{ do = 'all', effects = [{ do = 'damage', amount = 2 }] }]",
    "entities": "[curse]\ngear = { slot = 'charm' }\non_turn = [{ do = 'damage', amount = 1 }]",
}


def ailing(name, book=None):
    game = arena(CORRIDOR, book=book)
    game.player.health.now = 8
    wear(game, name) if name == "curse" else add_status(game, game.player, name, 12)
    return game


@pytest.mark.parametrize("key", ["o", "L"])
def test_no_errand_walks_while_each_step_bleeds_and_the_hint_is_to_rest(show, key):
    ui = show(game := ailing("bleeding"))
    ui.press(key)
    ui.settle()
    assert game.turn == 0
    assert "Each step would cost you 2 health." in said(game)
    assert next_hint(game)[0] == "rest"
    ui.press("z")
    ui.settle()
    assert not game.player.statuses


@pytest.mark.parametrize(("name", "key"), [("sore", "z"), ("curse", "z"), ("curse", "o")])
def test_no_errand_goes_on_until_a_mod_s_ailment_kills(show, tmp_path, name, key):
    ui = show(game := ailing(name, modded(tmp_path, **CURSES)))
    ui.press(key)
    ui.settle()
    assert "killed" not in said(game)
    assert 0 < game.player.health.now <= 8


@pytest.mark.parametrize(
    ("name", "key"), [("bleeding", "l"), ("poisoned", "l"), ("poisoned", "."), ("burning", "l")]
)
def test_a_held_key_stops_while_an_ailment_would_kill(show, name, key):
    ui = show(game := ailing(name))
    ui.send(Key(key), *[Key(key, repeat=True)] * 20)
    assert game.turn == 1


def test_a_held_key_goes_on_through_a_mild_poison(show):
    ui = show(game := arena(CORRIDOR))
    add_status(game, game.player, "poisoned", 4)
    ui.send(Key("l"), *[Key("l", repeat=True)] * 9)
    assert game.turn == 10


def test_a_step_that_would_kill_asks_first(show):
    ui = show(ailing("bleeding"))
    ui.press(*"llll")
    assert "Another step would kill you." in ui.text
    ui = show(game := arena("#@LLL."))
    ui.press("l", "s", "l", "l")
    assert "Are you sure?" in ui.text
    assert game.player.cell == (3, 0)


def test_ducking_past_a_flier_over_a_chasm_asks_first(show):
    game = arena("#@:..", lantern=False)
    game.stage.entities.spawn("bat", 2, 0)
    game.look_around()
    (ui := show(game)).press("'")
    assert "It would put you in the chasm." in ui.text
    ui.press("enter")
    assert game.turn == 0


def test_a_blast_that_would_catch_the_thrower_warns_asks_and_is_told(show):
    ui = show(game := arena("#@k..", k="kobold"))
    give(game, "blasting_stick")
    ui.press("t", game.player.pack.letters["blasting_stick"])
    assert "It would hurt you too." in ui.text
    ui.press("enter")
    assert game.turn == 0
    ui.press("s")
    assert "You take 20 damage from your own blasting stick!" in said(game)
    assert any("your own doing" in lesson for lesson in lessons(game))


def test_only_what_would_hurt_the_thrower_is_a_risk():
    game = arena("@......")
    kinds, talents = game.book.blueprints.values(), game.book.talents.values()
    perks = [*(kind[Perk] for kind in kinds if is_item(kind)), *talents]
    aimed = [ability.effects for perk in perks for ability in perk.abilities if ability.aim != "self"]
    for effects in [*aimed, *(kind[Item].thrown for kind in kinds)]:
        assert not risk_of(game, effects, (4, 0)), effects
    smoke, fire = (game.book.blueprints[name][Item].thrown for name in ("smoke_bomb", "oil_flask"))
    assert risk_of(game, fire, (1, 0)) and not risk_of(game, smoke, (1, 0))
    wear(game, "smith_apron")
    assert not risk_of(game, fire, (1, 0))


def test_tab_goes_for_the_hunter_and_not_the_nearer_sleeper(show):
    game = arena("O@...r", O="ogre", r="rat")
    ogre = next(foe for foe in monsters(game) if foe.kind.name == "ogre")
    ogre.mind.state = "asleep"
    show(game).press("tab")
    assert (ogre.health.now, game.player.cell) == (ogre.health.full, (2, 0))


def test_a_status_that_only_makes_a_noise_is_not_taken_for_a_deadly_one(show, tmp_path):
    book = modded(tmp_path, statuses="[hiccups]\non_turn = [{ do = 'sound' }]")
    ui = show(game := ailing("hiccups", book))
    ui.press("z")
    ui.settle()
    assert game.player.health.now > 8
