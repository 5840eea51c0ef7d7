"""The words that the game makes from its data."""

import pytest

from riverdelve.rules.actions import Wait
from riverdelve.rules.data.condition import Condition
from riverdelve.rules.data.perk import Perk
from riverdelve.rules.data.voice import YOU, Voice
from riverdelve.rules.turns import play
from riverdelve.ui.play.describe import describe, glossary, kind_text, perk_text
from riverdelve.ui.play.epitaph import lessons
from tests.game.arena import arena, content, modded, monsters, said, wear
from tests.game.ui.test_safety import show  # noqa: F401


def text_of(name, book=None):
    book = book or content().book
    if name in book.talents:
        return perk_text(book, "", book.talents[name])
    return kind_text(book, book.blueprints[name])


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("tallow", "on a kill: adds 35 oil, if you are holding a lit lantern"),
        ("river_born", "while you are in water and not holding a lit lantern: seen only from the next cell"),
        ("cutthroat", "if the target is unaware and not bruised"),
        ("dart", "25% of your attack"),
        ("thorn_coat", "(on the attacker), if the attacker is within reach"),
        ("goblin_archer", "if you are in light): strikes for up to 100% of its attack"),
        ("goblin_mender", "if the ally is wounded"),
        ("ghoul", "heals 6 (on itself)"),
        ("changeling", "changes places with you"),
        ("skulk", "while it is in light: runs away"),
        ("tar_flask", "releases oil for 40 turns"),
        ("nightshade_draught", "the status night-eyed"),
        ("spike_trap", "if the target is not unaware"),
    ],
)
def test_each_party_and_thing_is_called_what_the_player_would_call_it(name, words):
    assert words in text_of(name)


def test_nothing_built_in_speaks_of_the_user_or_the_other():
    book = content().book
    for name in (*book.talents, *book.blueprints):
        assert not any(words in text_of(name) for words in ("the user", "(on the other)", "if you is")), name


def test_a_denial_is_never_left_to_run_on():
    words = Condition("not wet and lit and not hunted").describe(Voice(target=YOU))
    assert words == "you are not in water and you are in light and not hunted"


def test_a_mod_s_status_is_explained_and_what_does_nothing_to_the_player_is_not_promised(tmp_path):
    wand = "name = 'zap', warning = 'glows', effects = [{ do = 'status', name = 'itchy' }]"
    book = modded(
        tmp_path,
        statuses="[itchy]\nmodifiers = { noise = 3, afraid = true }",
        entities=f"[wand]\nportable = true\nabilities = [{{ {wand} }}]",
    )
    assert (
        glossary(book, book.blueprints["wand"][Perk].abilities[0].effects) == " Itchy: noise +3, runs away."
    )
    assert perk_text(book, "", book.statuses["itchy"]) == "(noise +3)"
    assert "warning" not in text_of("wand", book)


def test_the_forecast_counts_the_fight_that_follows_a_first_blow_that_fails():
    game = arena("@k", k="kobold")
    monsters(game)[0].health.now = 5
    forecast = describe(game, (1, 0))[1][0]
    assert "of the time. If not, the fight would take about 2 blows, and cost you about" in forecast


def test_what_the_player_s_gear_kills_is_put_down_to_the_gear():
    game = arena("@r", r="rat")
    wear(game, "thorn_coat")
    monsters(game)[0].health.now = 1
    play(game, Wait())
    assert "The rat is killed by your thorn coat." in said(game)


def test_a_look_and_the_death_screen_say_what_the_light_does_to_a_blow():
    game = arena("@k", k="kobold")
    attack = monsters(game)[0].attack
    power = round(attack * game.rules.seeing_blows)
    assert f"attack {attack} ({power} as things stand)" in describe(game, (1, 0))[0][0]
    play(game, Wait())
    assert "The light suited the kobold. In the dark it hits far less hard." in lessons(game)


def test_a_long_name_in_the_panel_keeps_the_word_that_tells_it_apart(show):  # noqa: F811
    assert " lamplighter " in show(arena("@.k", k="kobold_lamplighter")).text
