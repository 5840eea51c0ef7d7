"""The rules of locks, played for real. `follow` is a bot that does what the solver says."""

import pytest
from msgspec import msgpack

from levelgen import DIRECTIONS, Wire, find_regions, generate, prove, solve
from levelgen.catalog import built_in
from levelgen.seeds import Rng
from riverdelve.autoplay import errands
from riverdelve.content.lock_trials import try_machine
from riverdelve.rules.actions import Close, Drop, Move, Shutter, Stairs, Throw, Wait
from riverdelve.rules.components.items import is_item
from riverdelve.rules.game import Game, Refusal
from riverdelve.rules.lock_events import Rescued
from riverdelve.rules.modes.adventure.floors import build_floor
from riverdelve.rules.modes.adventure.pools import draw_story
from riverdelve.rules.modes.adventure.quest import start_adventure
from riverdelve.rules.modes.staging import stage_from
from riverdelve.rules.modes.workshop import Plan, WorkshopMode
from riverdelve.rules.rescue import can_finish
from riverdelve.rules.turns import play
from riverdelve.rules.world.lockwork import Lockwork
from riverdelve.rules.world.vision import SightRules
from riverdelve.saves.snapshot import restore, take_snapshot
from riverdelve.ui.play.describe import describe
from tests.game.arena import content, east, give, modded, monsters, said
from tests.levelgen.plot.drawn import drawn


def game_on(draft, book=None):
    book = book or content().book
    game = Game(book, 1, WorkshopMode(book, Plan("caves", 1)), SightRules())
    game.begin(stage_from(draft, book, key="1", title="Locks", depth=1))
    return game


def game_from(picture, book=None, **wires):
    sketch, draft = drawn(picture, **wires), generate("buds", 1, catalog=(book or content().book).catalog)
    level = sketch.level
    draft.level = type(level).from_array(level.ids, level.tiles.names, tiles=draft.catalog.tiles)
    draft.start, draft.spawns, draft.wires = (
        sketch.start,
        sketch.spawns,
        [Wire(*wire) for wire in sketch.wires],
    )
    return game_on(draft, book)


def follow(game, moves):
    """The proof leaves out monsters and health, so the bot is spared both."""
    player, stage = game.player, game.stage
    for move in moves:
        for monster in monsters(game):
            stage.entities.remove(monster)
        player.health.now = player.health.full
        cell, step = (move.x, move.y), (move.x - player.cell[0], move.y - player.cell[1])
        if move.do in ("light", "douse"):
            action = Shutter() if player.has_flame != (move.do == "light") else None
        elif move.do == "bump":
            action = None if stage.tile(*cell).walkable else Move(*step)
        else:
            actions = {"walk": Move(*step), "shut": Close(*step), "wait": Wait()}
            action = actions.get(move.do, Throw(move.item, *cell))
        assert action is None or play(game, action), (move, said(game)[-300:])
        assert move.do != "walk" or player.cell == cell, (move, said(game)[-300:])
        assert game.stage is stage and Rescued() not in game.events


def run_errand(game, errand):
    with pytest.raises(Refusal) as stop:
        for action in errand:
            assert play(game, action), said(game)
    return str(stop.value)


def names(game):
    return [game.stage.tile(x, game.player.cell[1]).name for x in range(game.stage.bounds.width)]


@pytest.mark.parametrize("name", built_in().machines)
def test_a_bot_wins_each_machines_prize_and_then_reaches_the_stairs(name):
    for seed in 1, 2:
        draft = try_machine(content().catalog, name, seed)
        (machine,), game = draft.machines, game_on(draft)
        follow(game, solve(draft, machine.prizes[0]))
        assert game.player.cell == machine.prizes[0] and said(game).count(machine.cue) == 1
        if not game.stage.tile(*game.player.cell).stairs_down:
            draft.level.ids[0], draft.start = game.stage.layers[0], (*game.player.cell, 0)
            follow(game, solve(draft))
        assert game.stage.tile(*game.player.cell).stairs_down


@pytest.mark.parametrize("recipe", ["stronghold", "cycles", "gauntlet"])
def test_a_bot_plays_each_recipe_to_its_stairs(recipe):
    for seed in range(5):
        draft = generate(recipe, seed, catalog=content().catalog)
        draft.spawns = [spawn for spawn in draft.spawns if "trap" not in spawn.name]
        game = game_on(draft)
        follow(game, prove(draft).solution)
        assert game.stage.tile(*game.player.cell).stairs_down


def test_a_key_needs_no_room_cannot_be_parted_with_and_stays_on_its_floor():
    game = game_from("####### #B@b.># #######")
    assert not play(game, Move(-1, 0)) and "The brass door needs a brass key." in said(game)
    book = game.book
    junk = [name for name, kind in book.blueprints.items() if is_item(kind) and name not in book.keys]
    give(game, *junk[:20])
    assert east(game) and game.stage.lockwork.ring == {"brass_key": 1} and "no room" not in said(game)
    assert not play(game, Drop("brass_key")) and not play(game, Throw("brass_key", 5, 1))
    assert east(game, 2) and play(game, Stairs(True))
    assert not game.stage.lockwork.ring and "brass_key" not in game.player.pack.items
    assert play(game, Stairs(False))
    for _ in range(5):
        play(game, Move(-1, 0))
    assert game.player.cell == (1, 1) and "You turn the brass key in the brass door." in said(game)


def test_a_coin_pays_for_one_gate():
    game = game_from("######## #@cT.T># ########")
    assert east(game, 4) and not east(game) and names(game)[3:6] == ["archway", "floor", "toll_gate"]


def test_a_ledge_is_one_way():
    game = game_from("####### #@lf.># #######")
    assert east(game, 2) and not play(game, Move(-1, 0)) and "too high to climb" in said(game)


def test_a_monster_presses_no_plate_and_gets_clear_of_a_falling_gate():
    game = game_from("########## #L@.^..p># ##########", L="p", plate="p")
    rat = game.stage.entities.spawn("rat", 5, 1)
    assert Move(-1, 0).perform(game, rat) and rat.cell == (4, 1) and names(game)[7] == "raised_portcullis"
    game.stage.entities.move(rat, (7, 1))
    Move(-1, 0).perform(game, game.player)
    assert names(game)[7] == "portcullis" and rat.cell != (7, 1)


def test_the_signal_effect_works_tiles_and_a_lever_sets_off_on_signal(tmp_path):
    tiles = """
        [latch_plate]
        trigger = ""
        on_enter = [{ do = "signal" }]
        [grille]
        on_signal = [{ do = "say", text = "Clang." }]
    """
    book = modded(tmp_path, tiles=tiles)
    for step, wires in (1, {"plate": "G"}), (-1, {"L": "G"}):
        game = game_from("####### #L@^G># #######", book, **wires)
        assert play(game, Move(step, 0)) and names(game)[4] == "archway"
        assert "The grille opens. Clang." in said(game)


@pytest.mark.parametrize(("landing", "ends_at"), [((5, 1), (2, 1)), ((3, 1), (3, 1))])
def test_a_leap_into_a_sealed_room_is_undone_and_a_harmless_one_is_not(landing, ends_at):
    game = game_from("######## #>@.=.L# ########")
    game.enter(game.stage, landing)
    assert play(game, Wait()) and game.player.cell == ends_at


def test_a_secret_door_is_a_wall_until_it_is_passed_in_light():
    game = game_from("####### #@...># ####s## ####.## #######")
    assert describe(game, (4, 2)) == describe(game, (3, 2)) and game.stage.remembered(4, 2).name == "wall"
    assert play(game, Shutter()) and east(game, 2) and "secret" not in said(game)
    assert play(game, Shutter()) and game.stage.tile(4, 2).name == "door" and "secret door!" in said(game)


def test_exploring_opens_a_door_with_its_key_and_names_one_without():
    game = game_from("########### #b.@.B..I># ###########")
    assert run_errand(game, errands.explore(game)) == "The iron door bars the way. It needs an iron key."
    assert names(game)[5] == "open_door"


def test_travel_pulls_no_lever():
    game = game_from("######## #L@.P.># ########", L="P")
    assert run_errand(game, errands.travel(game, (6, 1))) == "The portcullis bars the way."
    assert names(game)[1] == "lever"


def test_exploring_leaves_the_gifts_to_the_player():
    draft = try_machine(content().catalog, "three_gifts", 1)
    game = game_on(draft)
    assert "over the plinth" in run_errand(game, errands.explore(game))
    assert {game.stage.tile(*cell).name for cell in draft.machines[0].prizes} == {"plinth"}


def test_a_level_without_locks_runs_none_of_their_rules():
    assert game_on(generate("caves", 1, catalog=content().catalog)).stage.lockwork == Lockwork()


def test_a_key_that_could_be_drunk_is_refused(tmp_path):
    with pytest.raises(ValueError, match=r"brass_door.*key.*'healing_draught' can be worn, used or thrown"):
        modded(tmp_path, tiles='[brass_door]\nkey = "healing_draught"')


def test_each_delve_has_a_pick_one_vault_and_no_machine_holds_the_stairs_or_lies_too_shallow():
    book = content().book
    cues = {machine.cue: machine for machine in book.catalog.machines.values()}
    for seed in range(4):
        for delve in draw_story(book.story, seed).delves:
            found = []
            for floor in delve.floors[:2]:
                stage = build_floor(book, floor, seed, key="", title="")
                found += (here := [cues[cue] for _, cue in stage.lockwork.cues])
                assert here and all(machine.depths[0] <= floor.depth for machine in here)
                labels = find_regions(stage.tiles.column("walkable").take(stage.layers[0])).labels
                assert labels[stage.info.start[::-1]] == labels[stage.info.end[::-1]]
            assert [machine.name for machine in found].count("three_gifts") == 1


@pytest.mark.parametrize("name", built_in().machines)
def test_no_blundering_in_a_machine_strands_the_player(name):
    draft, rng = try_machine(content().catalog, name, 3), Rng(3, name)
    game, room = game_on(draft), draft.machines[0].room
    give(game, "stone", "stone", "oil_flask")
    follow(game, solve(draft, draft.machines[0].entrance))
    for _ in range(120):
        (x, y), (dx, dy) = game.player.cell, rng.choice(DIRECTIONS)
        game.player.health.now = game.player.health.full
        if room.contains(x + dx, y + dy) and not game.stage.tile(x + dx, y + dy).chasm:
            throw = Throw(rng.choice(["stone", "oil_flask"]), x + 3 * dx, y + 3 * dy)
            play(game, rng.choice([*[Move(dx, dy)] * 12, Shutter(), Wait(), Close(dx, dy), throw]))
        for monster in monsters(game):
            game.stage.entities.remove(monster)
    assert "crawlway" not in said(game)
    assert not game.stage.tile(*game.player.cell).walkable or can_finish(game, game.player.cell)


def test_a_save_keeps_wires_cues_and_the_key_ring():
    game = start_adventure(content().book, "1", SightRules())
    game.enter(game.stage, game.mode.riverside.mouth(0))
    assert play(game, Stairs(True))
    give(game, "jade_key")
    snapshot, arrays = take_snapshot(game)
    stage = restore(snapshot, arrays, game.book).stage
    assert (stage.lockwork, stage.wires) == (game.stage.lockwork, game.stage.wires)
    assert stage.wires and stage.lockwork.cues and stage.lockwork.ring == {"jade_key": 1}
    assert msgpack.decode(msgpack.encode(stage.lockwork), type=Lockwork) == stage.lockwork
