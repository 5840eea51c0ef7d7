"""What the text display says: no more than the map shows, and no less that matters."""

import pytest

from riverdelve.content.folders import DataFolder
from riverdelve.dialogue import Dialogue
from riverdelve.display.text.plain import plain
from riverdelve.events import Key, Paste
from riverdelve.rules.awareness import notice
from riverdelve.rules.statuses import add_status
from riverdelve.ui.app import App, Screen
from riverdelve.ui.menus.menu import Menu, Option
from riverdelve.ui.menus.prompt import Prompt
from riverdelve.ui.play.screen import PlayScreen
from riverdelve.ui.speech.key_names import keys_named
from riverdelve.ui.widgets import put
from tests.drivers.headless import MemoryDisplay
from tests.game.arena import arena, content, modded, monsters


class Ear(MemoryDisplay):
    by_line = True

    def __init__(self):
        super().__init__(120, 60)
        self.heard = []

    def say(self, lines):
        self.heard += filter(None, map(plain, lines))


class Talk:
    def __init__(self, folder, make_screen):
        self.app, self.ear = App(content(), DataFolder(folder), "default"), Ear()
        self.loop = Dialogue(self.app, self.ear, [])
        self.loop.begin(lambda app: app.push(make_screen(app)))
        self.opening = self.ear.heard

    def __call__(self, line):
        self.ear.heard = []
        assert self.loop.respond([Paste(line)])
        return self.ear.heard


@pytest.fixture
def play(tmp_path):
    return lambda game: Talk(tmp_path, lambda app: PlayScreen(app, game))


ROOM = """
    #########
    #....g..#
    #.......#
    #.......+
    #..@..L.#
    #>......#
    #########
"""


def room(state="asleep"):
    return arena(ROOM, g="goblin", state=state)


def test_a_foe_is_placed_with_its_awareness_and_facing(play):
    game = room("unaware")
    monsters(game)[0].mind.facing = 0, -1
    assert "goblin, unaware, 3 north 2 east, facing north." in play(game).opening


def test_the_questions_take_no_turn_and_give_places(play):
    talk = play(game := room())
    assert talk("status")[0] == "Arena. Health 30/30. Seed 1. Turn 0."
    assert talk("exits")[:2] == ["a: stairs down, 1 south 2 west.", "b: door, 1 north 5 east."]
    assert talk("hazards") == ["a: lava, 3 east."]
    assert talk("stealth")[0].startswith("Lantern lit. Steps heard")
    shape = talk("room")
    assert shape[0].startswith("A room, 7 columns by 5 rows.")
    assert "East: 2 clear, then lava." in shape
    assert talk("repeat") == shape
    assert game.turn == 0


def test_in_an_irregular_space_the_clear_stretch_is_measured(play):
    talk = play(arena(".......\n..@....\n..#####\n..#####"))
    assert talk("room")[0].startswith("A clear stretch, 7 columns by 2 rows, in an irregular")


def test_a_current_does_not_sound_like_a_place(play):
    game = arena("@..")
    game.stage.set_tile(2, 0, "stream_west")
    game.look_around()
    assert "a: west-flowing stream, 2 east." in play(game)("room")


def test_nothing_out_of_sight_is_told(play):
    talk = play(arena("@.#g!L>", g="goblin", state="asleep"))
    said = " ".join([*talk.opening, *talk("foes items exits hazards room stealth map")])
    assert "No foes known." in said
    assert not any(word in said for word in ("goblin", "torch", "lava", "stairs"))


def test_a_secret_door_is_called_a_wall(play):
    game = arena("@.....#")
    game.stage.set_tile(6, 0, "secret_door")
    game.look_around()
    talk = play(game)
    said = [*talk.opening, *talk("room items exits")]
    assert "East: 5 clear, then wall." in said
    assert "secret" not in " ".join(said)


def test_a_machine_is_listed_and_what_it_changes_in_sight_is_told(play):
    game = arena("@..#.#.")
    for x in 3, 6:
        game.stage.set_tile(x, 0, "portcullis")
    game.look_around()
    talk = play(game)
    assert talk("items") == ["a: portcullis, 3 east."]
    for x in 3, 6:
        game.stage.set_tile(x, 0, "floor")
    assert [line for line in talk("wait") if "portcullis" in line] == ["portcullis is now floor, 3 east."]


def test_anything_listed_can_be_travelled_to_or_aimed_at(play):
    talk = play(game := arena("@....>\n......\n#####+"))
    talk("exits")
    talk("travel a")
    assert game.player.cell == (5, 0)
    talk = play(game := room())
    full = monsters(game)[0].health.now
    talk("t b hazards")
    assert talk("_ a")[-1].startswith("3 east. lava")
    assert "goblin (asleep)" in talk("foes _ a")[-1]
    talk("enter")
    assert not monsters(game) or monsters(game)[0].health.now < full


def test_harm_comes_first_with_the_health_that_is_left(play):
    talk = play(game := arena("@O", O="ogre"))
    while game.player.health.now == game.player.health.full:
        said = talk("wait")
    assert " you for " in said[0] or "take" in said[0]
    assert f"Health {game.player.health.now}/30." in " ".join(said[:3])


def test_what_a_blow_sets_off_is_told_after_the_blow(play):
    game = arena("@x", x="cave_cricket", state="asleep")
    cricket = monsters(game)[0]
    cricket.health.now = cricket.health.full = 500
    said = " ".join(play(game)("east"))
    assert said.index("You catch the cave cricket") < said.index("shrills")


def test_what_does_harm_is_still_told_before_the_harm(play, tmp_path):
    spikes = (
        '[floor]\non_enter = [{ do = "say", text = "Click!", tone = "bad" }, { do = "damage", amount = 2 }]'
    )
    said = play(arena("@.", book=modded(tmp_path, tiles=spikes)))("east")
    assert said[0] == "Click!" and said[1].startswith("You take 2 damage")


def test_marked_ground_is_told_first_with_the_way_out(play, tmp_path):
    brute = """
        [brute]
        glyph = "B"
        health = 9
        [[brute.abilities]]
        name = "slam"
        warning = "rears up"
        effects = [{ do = "damage", amount = 5 }]
    """
    game = arena(".@.B", B="brute", book=modded(tmp_path, entities=brute))
    monsters(game)[0].readiness.warned = "slam", game.player.cell
    game.player.health.now = 30
    talk = play(game)
    assert talk.opening[1] == "The brute's slam will fall where you stand. Safe steps: east, west."
    assert "a: brute's slam, here." in talk("hazards")


def test_watched_ground_sounds_and_last_seen_places_are_told(play):
    game = arena("@....g", g="goblin", state="unaware")
    monsters(game)[0].mind.facing = -1, 0
    assert "You are on watched ground. Unwatched steps: none." in play(game).opening
    game = arena("@#.g", g="goblin", state="asleep")
    sighting = monsters(game)[0].sighting
    sighting.last_at, game.sounds = (3, 0), [(2, 0)]
    talk = play(game)
    assert "You hear something, 2 east." in talk.opening
    assert talk("foes") == ["a: a sound, 2 east.", "b: goblin, last seen, 3 east."]


def test_danger_cuts_a_line_short_and_says_so_but_later_lines_are_played(play):
    talk = play(game := arena("@" + "." * 20 + "O", O="ogre", state="asleep"))
    assert talk("l" * 20)[-1].startswith("Danger, so these keys were not played: l, l")
    stopped = game.turn
    talk("h")
    talk("h")
    assert game.turn == stopped + 2


def test_a_repeated_message_is_said_each_time(play):
    talk = play(arena("@#"))
    assert talk("l") == talk("l") == ["The wall blocks your way."]


def test_a_menu_speaks_itself_and_is_not_read_again_when_it_reopens(tmp_path):
    def shop(app, coins=5):
        buy = Option("! draught ×2", lambda: app.push(shop(app, coins - 1)), "It heals.")
        return Menu(
            app, "Shop", [buy, Option("Rope", print, "It is long.")], [(f"{coins} coins.", (0, 0, 0))]
        )

    talk = Talk(tmp_path, shop)
    assert talk.opening[1:5] == ["Shop.", "5 coins.", "a: draught times 2.", "b: Rope."]
    assert talk("down") == ["b: Rope. It is long."]
    assert "a: draught times 2. It heals." in talk("?")
    assert talk("a") == ["4 coins."]


def test_a_menu_that_the_line_answers_is_not_read_out(play):
    assert play(arena("@."))("i escape") == ["Back in the game."]


def test_a_prompt_takes_a_line_as_its_text(play):
    talk, numbers = play(arena("@.")), []
    talk.app.push(Prompt(talk.app, "Number", lambda text: numbers.append(int(text)), "7"))
    assert "invalid literal" in " ".join(talk("Q x"))
    talk("12")
    assert numbers == [12]


def test_a_screen_with_no_words_says_its_title_what_it_prints_and_how_to_leave(tmp_path):
    class StarChartScreen(Screen):
        def draw(self, console):
            put(console, 3, 2, "━━ Vega\x1b")

    assert Talk(tmp_path, StarChartScreen).opening[1:] == ["Star chart.", "Vega\\x1b", "escape: back."]


@pytest.mark.parametrize(
    ("line", "names"),
    [
        ("l", ["l"]),
        ("", ["enter"]),
        ("  Esc  F5 ", ["escape", "f5"]),
        ("i a space", ["i", "a", " "]),
        ("lljQ", ["l", "l", "j", "Q"]),
        ("_b", ["_", "b"]),
        ("explore north-east greater-than capital q", ["o", "pageup", ">", "Q"]),
    ],
)
def test_keys_are_named_on_a_line(line, names):
    assert keys_named(line, content().keys) == list(map(Key, names))


@pytest.mark.parametrize("line", ["l stauts", "l ctrl+zz", "l" * 3000])
def test_a_line_with_a_mistake_is_not_played_at_all(play, line):
    talk = play(game := arena("@.."))
    assert talk(line)[0].endswith("Nothing on that line was done.")
    assert game.turn == 0


def test_a_foe_that_notices_and_flees_in_one_turn_is_told_of(play):
    talk = play(game := room("unaware"))
    notice(game, foe := monsters(game)[0])
    foe.mind.state = "fleeing"
    assert any("goblin, fleeing" in line for line in talk.loop._narrator.news())


def test_the_menu_of_keys_says_punctuation_by_name(play):
    assert "b: go down, or travel onward: greater-than." in play(room())("f2 i b")


def test_health_that_a_status_takes_comes_with_its_cause(play):
    talk = play(game := arena("@.."))
    add_status(game, game.player, "poisoned", 5)
    talk("d")
    assert "Health 29/30, from poison." in talk(".")


def test_a_trap_that_is_found_is_told_once(play):
    talk = play(arena("@....^", **{"^": "bell_trap"}))
    heard = [*talk("l"), *talk("l")]
    assert len([line for line in heard if "bell trap" in line]) == 1
