"""The effect language, through small mods."""

import esper
import pytest

from levelgen import DataError
from riverdelve.rules import events
from riverdelve.rules.actions import Drop, Invoke, PickUp, Shutter, Throw, Use
from riverdelve.rules.carrying import put_in
from riverdelve.rules.components.creature import Health
from riverdelve.rules.components.items import Item
from riverdelve.rules.components.light import Glow
from riverdelve.rules.data.effect import EFFECT_KINDS
from riverdelve.rules.systems import SYSTEMS
from riverdelve.rules.systems.light import Flames
from riverdelve.rules.turns import play
from tests.game.arena import arena, east, give, modded, monsters, said, wait

DUMMY = "[dummy]\nhealth = 50\nmodifiers = { helpless = true }\ncarries = ['dart']\n"


@pytest.fixture
def zap(tmp_path):
    """Aim a wand with these effects at the cell (x, 0)."""

    def cast(effects, picture="@..d....", x=3, **options):
        wand = f"[wand]\nportable = true\nabilities = [{{ name = 'zap', effects = [{effects}] }}]"
        game = arena(picture, book=modded(tmp_path, entities=DUMMY + wand), d="dummy", **options)
        give(game, "wand")
        assert play(game, Invoke("zap", x, game.player.cell[1]))
        return game

    return cast


@pytest.mark.parametrize(
    ("effect", "player", "dummy"),
    [
        ("{ do = 'push', distance = 2 }", 0, 5),
        ("{ do = 'pull', distance = 5 }", 0, 1),
        ("{ do = 'swap' }", 3, 0),
        ("{ do = 'teleport', to = 'aim', target = 'self' }", 2, 3),
    ],
)
def test_effects_that_move(zap, effect, player, dummy):
    game = zap(effect)
    assert (game.player.cell[0], monsters(game)[0].cell[0]) == (player, dummy)


@pytest.mark.parametrize(
    ("area", "marked"),
    [
        ("area = 'burst', radius = 1", ["..xxx..", "..xxx..", "..xxx.."]),
        ("area = 'line', radius = 4", [".......", ".xxxx..", "......."]),
        ("area = 'cone', radius = 2", [".xx....", ".xx....", ".xx...."]),
    ],
)
def test_areas(zap, area, marked):
    game = zap(f"{{ do = 'tile', to = 'ash', {area} }}", ".......\n@......\n.......")
    assert [
        "".join("x" if game.stage.tile(x, y).name == "ash" else "." for x in range(7)) for y in range(3)
    ] == marked


def test_a_wall_shelters_from_a_burst(zap):
    game = zap("{ do = 'damage', amount = 5, radius = 3, who = 'foes' }", "@..d#d")
    assert [dummy.health.now for dummy in monsters(game)] == [45, 50]
    assert game.player.health.now == 30


@pytest.mark.parametrize(("lantern", "health"), [(True, 45), (False, 50)])
def test_a_condition(zap, lantern, health):
    game = zap("{ do = 'damage', amount = 5, if = 'lit and not self hurt' }", lantern=lantern)
    assert monsters(game)[0].health.now == health


def test_a_chance_is_rolled_for_each_cell(zap):
    game = zap("{ do = 'tile', to = 'ash', area = 'line', radius = 20, chance = 0.5 }", "@" + "." * 20)
    assert 3 < sum(game.stage.tile(x, 0).name == "ash" for x in range(21)) < 17


def test_the_player_can_steal_as_a_monster_does(zap):
    game = zap("{ do = 'steal' }")
    assert (game.player.pack.items["dart"], monsters(game)[0].pack.items["dart"]) == (4, 2)


def test_the_contract_s_examples(tmp_path):
    book = modded(
        tmp_path,
        statuses='[chilled]\nlabel = "Chilled"\non_turn = [{ do = "damage", amount = 1 }]',
        tiles='[rime]\non_enter = [{ do = "status", name = "chilled", turns = 5 }]',
        entities="""
            [slime]
            health = 1
            attack = 1
            on_hit = [{ do = "status", name = "chilled", turns = 5 }]
            on_death = [{ do = "spawn", entity = "slimelet", count = 2 }]
            [slimelet]
            health = 1
        """,
    )
    game = arena("@..", book=book, lantern=False)
    game.stage.set_tile(1, 0, "rime")
    east(game)
    wait(game, 10)
    assert game.player.health.now == 25
    game = arena("@s.", book=book, s="slime")
    wait(game)
    assert "chilled" in game.player.statuses
    east(game)
    assert [monster.kind.name for monster in monsters(game)] == ["slimelet"] * 2


def test_a_signal_runs_along_wires_and_through_an_area(tmp_path):
    book = modded(
        tmp_path,
        tiles="""
            [button]
            on_enter = [{ do = "signal" }]
            [bell_pull]
            solid = true
            on_bump = [{ do = "signal", radius = 3, target = "self" }]
            [hatch]
            on_signal = [{ do = "tile", to = "ash" }]
        """,
    )
    game = arena("@.......", book=book)
    for x, name in ((1, "button"), (2, "bell_pull"), (4, "hatch"), (7, "hatch")):
        game.stage.set_tile(x, 0, name)
    game.stage.wires[1, 0] = [(7, 0)]
    game.look_around()
    east(game)
    assert [game.stage.tile(x, 0).name for x in (4, 7)] == ["hatch", "ash"]
    east(game)
    assert game.stage.tile(4, 0).name == "ash"


@pytest.mark.parametrize(
    "trigger",
    [
        "on_death = [{ do = 'spawn', entity = 'ooze', count = 2 }, { do = 'damage', amount = 9, radius = 5 }]",
        "on_turn = [{ do = 'spawn', entity = 'ooze', count = 50, radius = 5 }]",
        "on_hurt = [{ do = 'heal', amount = 9 }, { do = 'damage', amount = 1, radius = 9, who = 'allies' }]",
    ],
)
def test_a_chain_that_feeds_itself_ends(tmp_path, trigger):
    book = modded(tmp_path, entities=f"[ooze]\nhealth = 6\nmodifiers = {{ helpless = true }}\n{trigger}")
    game = arena("@oo.....\n" + "........\n" * 7, book=book, o="ooze")
    for _ in range(12):
        east(game)
        assert game.effects_applied <= 5000
    assert all(monster.identity.generation <= 4 for monster in monsters(game))


def test_a_monster_can_take_the_player_s_actions(tmp_path):
    game = arena("@...t", book=modded(tmp_path, entities="[tinker]\nhealth = 9\nlantern = true"), t="tinker")
    (tinker,) = monsters(game)
    for name in ("sword", "dart", "healing_draught"):
        put_in(game, tinker, name)
    tinker.health.now = 1
    for action in (
        Use("healing_draught"),
        Drop("sword"),
        PickUp(),
        Use("sword"),
        Shutter(),
        Throw("dart", 0, 0),
    ):
        action.perform(game, tinker)
    assert (tinker.health.now, tinker.attack, tinker.has_flame) == (9, 5, False)
    assert game.player.health.now < 30
    assert "The tinker equips the sword." in said(game)


def test_actions_emit_typed_events_in_order():
    game = arena("@r", r="rat")
    monsters(game)[0].health.now = 1
    east(game)
    assert [type(event) for event in game.events][:2] == [events.Struck, events.Died]


def test_the_rules_live_in_esper():
    game = arena("@.#k", k="kobold", state="asleep")
    wait(game)
    assert all(esper.get_processor(system) for system in SYSTEMS)
    assert sorted(health.full for _, health in esper.get_component(Health)) == [9, 30]
    esper.remove_processor(Flames)  # which heals
    game.player.health.now = 1
    wait(game, 30)
    assert game.player.health.now == 1


def test_each_game_keeps_its_own_world():
    one, other = arena("@S", S="salamander"), arena("@k", k="kobold")
    assert monsters(one)[0].get(Glow)
    assert not monsters(other)[0].get(Glow)


def test_every_effect_has_words_that_follow_its_numbers(tmp_path):
    book = modded(
        tmp_path, entities="[pill]\nuse = [{ do = 'heal', amount = 7, radius = 2, chance = 0.5, if = 'wet' }]"
    )
    assert (
        book.blueprints["pill"][Item].use[0].describe()
        == "heals 7 within 2, 50% of the time, if the target is in water"
    )
    assert all({"words", "words_in"} & set(vars(kind)) for kind in EFFECT_KINDS.values())


@pytest.mark.parametrize(
    ("file", "text", "fault"),
    [
        (
            "entities",
            "[x]\nhealth = 1\non_hit = [{ do = 'damge' }]",
            r"\[x\] on_hit\[1\]: .*did you mean 'damage'",
        ),
        (
            "entities",
            "[x]\nhealth = 1\non_hit = [{ do = 'damage' }]",
            r"on_hit\[1\].amount: this field is missing",
        ),
        ("entities", "[x]\nuse = [{ do = 'status', name = 'posioned' }]", r"use\[1\].name: .*'poisoned'"),
        ("entities", "[x]\nuse = [{ do = 'spawn', entity = 'player' }]", "only one player"),
        ("entities", "[x]\nuse = [{ do = 'give', item = 'rat' }]", "'rat' is not an item"),
        ("entities", "[x]\nuse = [{ do = 'swap' }]", "the target is the source itself"),
        (
            "entities",
            "[x]\nuse = [{ do = 'heal', amount = 1, area = 'cone', radius = 3 }]",
            "needs a direction",
        ),
        ("entities", "[x]\nuse = [{ do = 'heal', amount = 1, chance = 0 }]", "never happens"),
        ("entities", "[x]\nuse = [{ do = 'heal', amount = 1, if = 'lit and dark' }]", "can never hold"),
        ("entities", "[x]\nuse = [{ do = 'heal', amount = 1, if = 'has posioned' }]", "'poisoned'"),
        ("entities", "[x]\nuse = [{ do = 'heal', amount = 1, if = 'litt' }]", "'lit'"),
        ("entities", "[x]\non_death = [{ do = 'sound' }]", "never happen to a fixture"),
        ("entities", "[x]\nhealth = 1\nimmune = ['frie']", "'fire'"),
        ("entities", "[x]\nhealth = 1\nabilities = [{ name = 'a' }]", "needs effects or tactics"),
        ("entities", "[x]\nhealth = 1\non_turn = [{ do = 'spawn' }]", "no `summons`"),
        ("entities", "[x]\nportable = true\namong = { rat = 1 }", "not a random pick"),
        (
            "tiles",
            "[x]\non_enter = [{ do = 'steal' }]",
            r"tiles.toml: \[x\] on_enter\[1\]: only a creature can steal",
        ),
        ("tiles", "[x]\nsolid = true\non_enter = [{ do = 'sound' }]", "nothing can stand"),
        ("tiles", "[x]\non_entre = [{ do = 'sound' }]", "'on_enter'"),
        ("statuses", "[x]\non_turn = [{ do = 'damage', amount = 1, target = 'other' }]", "nobody to mean"),
    ],
)
def test_an_effect_that_cannot_work_is_a_fault(tmp_path, file, text, fault):
    with pytest.raises(DataError, match=fault):
        modded(tmp_path, **{file: text})


def test_wands_whose_abilities_share_a_name_each_do_their_own_work(tmp_path):
    wands = "".join(
        f"[{name}]\nportable = true\nabilities = [{{ name = 'zap', spends = true, effects = [{effect}] }}]\n"
        for name, effect in (
            ("weak", "{ do = 'damage', amount = 1 }"),
            ("strong", "{ do = 'damage', amount = 9 }"),
        )
    )
    game = arena("@.d", d="dummy", book=modded(tmp_path, entities=DUMMY + wands))
    give(game, "weak", "strong")
    assert [ability.title for ability in game.player.abilities[:2]] == ["zap", "zap (strong)"]
    play(game, Invoke(game.player.abilities[1].name, 2, 0))
    assert monsters(game)[0].health.now == 41
    assert {"weak", "strong"} & set(game.player.pack.items) == {"weak"}
