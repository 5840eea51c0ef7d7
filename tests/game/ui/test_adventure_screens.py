import pytest

from riverdelve.events import Quit
from riverdelve.rules.actions import Stairs
from riverdelve.rules.combat import hurt
from riverdelve.rules.log import Message, add_message
from riverdelve.rules.statuses import add_status
from riverdelve.saves.choosing import list_saves
from riverdelve.saves.replay import fingerprint, read_recording
from riverdelve.ui.menus.title import TitleScreen
from riverdelve.ui.play.replay import ReplayScreen
from tests.drivers.headless import Headless
from tests.game.arena import give, monsters


@pytest.fixture
def title(tmp_path):
    return lambda: Headless(tmp_path, lambda app: app.push(TitleScreen(app, "1")), size=(80, 24))


@pytest.fixture
def ui(title):
    ui = title()
    ui.press("n")
    return ui


def test_the_stairs_key_leads_from_the_village_into_the_first_delve(ui, tmp_path):
    assert "Old Mine" in ui.text
    for _ in range(30):
        if ui.game.stage.info.key != "river":
            break
        ui.press("tab" if any(not foe.unaware for foe in ui.game.view.foes) else ">")
        ui.settle()
    assert "Old Mine 1/3" in ui.text
    assert len(list_saves(tmp_path)) == 1


@pytest.mark.parametrize("leave", ["Q", Quit()])
def test_quitting_saves_and_the_title_continues(ui, title, leave):
    ui.press(".", ".")
    ui.press(leave) if leave == "Q" else ui.send(leave)
    assert not ui.running
    again = title()
    assert "Continue" in again.text
    again.press("enter")
    assert "Turn 2" in again.text


def test_a_damaged_save_is_named_and_the_previous_one_offered(ui, title, tmp_path):
    ui.press(".", "Q")
    (save,) = list_saves(tmp_path)
    save.write_bytes(b"PK")
    again = title()
    again.press("c")
    assert "damaged" in again.text
    again.press("p")
    assert "Turn 0" in again.text


def test_a_save_that_fails_keeps_the_game_open(ui, tmp_path):
    (tmp_path / "saves").write_text("in the way")
    ui.press("Q")
    assert ui.running
    assert "not saved" in ui.text


def test_a_workshop_key_leaves_the_run_untouched(ui):
    game, before = ui.game, fingerprint(ui.game)
    ui.press("R")
    assert "riverdelve workshop rivers --seed" in ui.text
    assert str(ui.game.seed) != str(game.seed)  # or revealing its map would spoil the run
    ui.press("R", ".", "F", "escape")
    assert ui.game is game
    assert (fingerprint(game), game.sight.algorithm) == (before, "symmetric")


def test_items_are_used_and_thrown_from_the_menus(ui):
    ui.press("i", "a", "d", "t", "b", "left", "enter")
    assert "dagger" not in ui.game.player.pack.items
    assert ui.game.player.pack.items["dart"] == 2


def test_death_shows_the_seed_and_leaves_only_a_replay(ui, tmp_path):
    ui.game.player.health.now = 1
    add_status(ui.game, ui.game.player, "poisoned", 5)
    ui.press(".")
    assert all(text in ui.text for text in ("You have died", "poison", "Seed 1"))
    assert "Press" not in ui.text
    assert not list_saves(tmp_path)
    assert [path.name[-9:] for path in (tmp_path / "replays").iterdir()] == ["died.json"]
    ui.press("T")
    assert "Continue" not in ui.text


def test_killing_the_last_keeper_wins(ui):
    game = ui.game
    game.mode.progress.cleared = 2
    game.enter(game.stage, game.mode.riverside.mouth(2))
    ui.screen.act(Stairs(True))
    for _ in range(2):
        below = game.mode.floor_below(game)
        game.enter(below, below.info.start)
    hurt(game, next(foe for foe in monsters(game) if foe.identity.group == "keeper"), 999, "you")
    ui.press(".")
    assert "Victory" in ui.text
    assert "Delves cleared: 3 of 3" in ui.text


def test_a_replay_is_watched_to_its_end(ui, tmp_path):
    ui.press(">")
    ui.settle()
    ui.press("Q")
    recording = read_recording(next((tmp_path / "replays").iterdir()))
    viewer = Headless(tmp_path, lambda app: app.push(ReplayScreen(app, recording)))
    viewer.settle()
    assert "ended" in viewer.text
    assert viewer.screen.film.frame.eye == ui.game.player.cell


def test_the_log_folds_repeats():
    log = []
    for text in "aaab":
        add_message(log, Message(text, "plain", 0))
    assert list(map(str, log)) == ["a (×3)", "b"]


def test_a_workshop_that_cannot_open_leaves_the_run_going(tmp_path):
    (recipe := tmp_path / "rivers.toml").write_text('[[steps]]\ndo = "caves"')
    ui = Headless(tmp_path, lambda app: app.push(TitleScreen(app, "1")), mods=[recipe])
    ui.press("n", "R")
    assert "there is no start" in ui.text
    ui.press("escape", ".")
    assert "Turn 1" in ui.text


def test_the_panel_hints_at_the_next_key(ui):
    assert "Press > to travel." in ui.text
    ui.game.player.pack.items["leather_coat"] = 1
    ui.press(".")
    assert "Press i to equip." in ui.text


def test_the_stairs_key_goes_on_from_a_cleared_delve_and_a_click_goes_back_in(ui):
    game = ui.game
    river, mouth = game.stage, game.mode.riverside.mouth(0)
    game.mode.progress.cleared = 1
    game.enter(river, mouth)
    ui.press(">")
    assert game.stage is river
    assert game.player.cell != mouth
    game.enter(river, mouth)
    ui.screen.go_to(mouth)
    assert game.stage.info.key == "1.1"


def test_abilities_keep_their_letters_when_a_wand_is_found(ui):
    give(ui.game, "gust_wand")
    ui.press("a", "a")
    assert "creeping" in ui.game.player.statuses


@pytest.mark.parametrize(("key", "words"), [("f2", "Square map cells"), ("f1", "explore")])
def test_the_settings_and_help_keys_work_in_the_title_menu(title, key, words):
    (ui := title()).press(key)
    assert words in ui.text
    ui.press("escape")
    assert isinstance(ui.screen, TitleScreen)


def test_a_delve_whose_title_has_an_article_gets_no_second(tmp_path):
    (mod := tmp_path / "adventure.toml").write_text(
        '[[more_delves]]\ntitle = "The Bog"\nbefore = "Old Mine"\narrival = "Wet."\ncleared = "Dry."\n'
        'floors = [{ recipe = "grotto" }]'
    )
    ui = Headless(tmp_path / "data", lambda app: app.push(TitleScreen(app, "1")), mods=[mod])
    ui.press("n")
    assert ui.game.mode.objective(ui.game).text == "Go upstream to The Bog"
