from copy import deepcopy
from functools import cache

import numpy as np
import pytest
from msgspec.structs import replace

from levelgen.data.faults import DataError
from levelgen.geometry import DIRECTIONS
from levelgen.masks import spread
from levelgen.regions import find_regions
from riverdelve.autoplay import errands
from riverdelve.autoplay.known_paths import find_way
from riverdelve.autoplay.perils import marked_cells
from riverdelve.rules.actions import Move, Shutter, Stairs, Use, Wait
from riverdelve.rules.aiming import gap
from riverdelve.rules.components.keeper import Keeping
from riverdelve.rules.data.story import Floor
from riverdelve.rules.game import Game
from riverdelve.rules.modes.adventure.floors import build_floor
from riverdelve.rules.modes.adventure.keepers import fittings_of, keeper_of, tasks_of
from riverdelve.rules.modes.adventure.quest import ISLAND, Quest, start_adventure
from riverdelve.rules.turns import play
from riverdelve.rules.world.stage import MEMORY, TILES
from riverdelve.rules.world.vision import SightRules
from riverdelve.saves.snapshot import restore, take_snapshot
from riverdelve.ui.play.describe import describe
from tests.game.arena import content, give, modded, monsters, said

#: The delve whose last floor each keeps; 0 is the island.
KEEPERS = {
    **dict.fromkeys(["kobold_foreman", "lamp_warden", "brood_mother"], 1),
    **dict.fromkeys(["barrow_knight", "drowned_sexton", "gorgon"], 2),
    **dict.fromkeys(["black_heart", "tar_wyrm"], 3),
    "old_snapper": 0,
}
#: Health, attack and defence of a middling player who has come that far.
HEROES = {1: (40, 6, 2), 2: (56, 9, 3), 0: (56, 9, 3), 3: (80, 16, 6)}


@cache
def village():
    return start_adventure(content().book, "1", SightRules())


def lair(name, seed=1):
    """The keeper's floor, mapped and otherwise empty, with the player at the door of the lair."""
    book, number = content().book, KEEPERS[name]
    first = village()
    story, written = first.mode.story, book.story.delves[number - 1]
    delves = list(story.delves)
    delves[number - 1] = replace(written, floors=[replace(written.floors[-1], keeper=name, packs={})])
    state = replace(
        deepcopy(first.mode.progress), story=replace(story, delves=delves), cleared=max(number - 1, 0)
    )
    game = Game(book, seed, Quest(book, seed, state, first.mode.land), SightRules())
    game.begin(game.mode.river_stage(first.stage.info))
    game.enter(game.stage, state.riverside.mouth(number - 1) if number else state.riverside.harbour)
    assert play(game, Stairs(True))
    for monster in monsters(game):
        if monster is not keeper_of(game.stage):
            game.stage.entities.remove(monster)
    health, game.player.strength.attack, game.player.strength.defence = HEROES[number]
    game.player.health.now = game.player.health.full = health
    game.stage.layers[MEMORY] = game.stage.layers[TILES]
    for prop in game.stage.entities.props_in(game.stage.bounds):
        prop.sighting.seen = True
    end = game.stage.info.end
    way = find_way(game, lambda known: known.marking([end]), daring=True)
    game.enter(game.stage, next(cell for cell in way if gap(cell, end) <= 8))
    return game


def dodge(game):
    marks = marked_cells(game)
    safe = [cell for cell in game.view.free_steps(game.player.cell, "walk") if cell not in marks]
    return errands.step_to(game, safe[0]) if game.player.cell in marks and safe else None


def work_fittings(game):
    """One action of the quiet way, from the objective alone. It walks round the keeper, and never strikes."""
    here, tasks, keeper = game.player.cell, game.mode.objective(game).tasks, keeper_of(game.stage)

    def spots(task):
        x, y = task.cell
        return [task.cell] if task.work == "step" else [(x + dx, y + dy) for dx, dy in DIRECTIONS]

    at_hand = next((task for task in tasks if here in spots(task)), None)
    if game.lantern.lit != bool(at_hand and at_hand.condition == "lantern"):
        return Shutter()
    if at_hand:
        return errands.step_to(game, at_hand.cell)
    goals, ways, reached = {cell for task in tasks for cell in spots(task)}, [[here]], {here, keeper.cell}
    for way in ways:
        if way[-1] in goals:
            return errands.step_to(game, way[1])
        for dx, dy in DIRECTIONS:
            cell = way[-1][0] + dx, way[-1][1] + dy
            if (
                cell not in reached
                and game.view.area.contains(*cell)
                and game.view.can_step(*way[-1], dx, dy)
            ):
                reached.add(cell)
                ways += [[*way, cell]] * (
                    game.stage.tile(*cell).walkable and cell not in game.stage.entities.actor_at
                )
    return Wait()


def fight(game):
    keeper = keeper_of(game.stage)
    if keeper.kind.name == "tar_wyrm" and keeper.mods.resist and gap(keeper.cell, game.player.cell) == 1:
        steps = game.view.free_steps(game.player.cell, "walk")  # as its description says, draw it ashore
        return errands.step_to(game, max(steps, key=lambda cell: gap(cell, game.stage.info.end)))
    if "flare" in game.player.pack.items and keeper.mods.resist and gap(keeper.cell, game.player.cell) == 1:
        return Use("flare")
    if not game.lantern.lit and not game.player.mods.no_flame:
        return Shutter()
    if marked_cells(game):
        return Wait()
    beside = [foe for foe in game.view.foes if gap(foe.cell, game.player.cell) == 1]
    return next(errands.close_with_foe(game, [keeper_of(game.stage), *beside]))


def play_out(game, way):
    for _ in range(300):
        if game.ending or not keeper_of(game.stage):
            return
        play(game, dodge(game) or way(game))


def assert_beaten(game, name):
    assert not keeper_of(game.stage), said(game)[-600:]
    if KEEPERS[name] == 3:
        assert game.ending.outcome == "won"
    elif game.stage.info.key == ISLAND:
        assert "sun_amulet" in [prop.kind.name for prop in game.stage.entities.props_in(game.stage.bounds)]
    else:
        game.enter(game.stage, game.stage.info.end)
        assert play(game, Stairs(True))
        assert game.mode.progress.cleared == KEEPERS[name]


def test_every_keeper_is_played_here():
    assert {name for name, kind in content().book.blueprints.items() if kind[Keeping].lair} == set(KEEPERS)


@pytest.mark.parametrize("name", KEEPERS)
def test_a_keeper_yields_to_its_rite_without_a_blow(name):
    game = lair(name)
    assert game.book.blueprints[name][Keeping].rite in game.mode.objective(game).text
    for task in game.mode.objective(game).tasks:
        words = describe(game, task.cell)[0][0].lower()
        assert ("step on" if task.work == "step" else "walk into") in words
    play_out(game, work_fittings)
    assert game.growth.kills == 0
    assert_beaten(game, name)


@pytest.mark.parametrize("name", KEEPERS)
def test_a_keeper_can_be_fought_and_signals_its_blows(name):
    game = lair(name)
    game.player.health.now = game.player.health.full = 3 * game.player.health.full  # in place of draughts
    keeper, dodged = keeper_of(game.stage), False
    keeper.mind.state, keeper.mind.goal, keeper.mind.patience = "hunting", game.player.cell, 30
    for _ in range(40):  # stand off, and let it show its attack
        if dodged := (mark := marked_cells(game).get(game.player.cell)) and mark.harm > 1:
            break
        near = gap(game.player.cell, keeper.cell) <= 5 and game.view.sees_actor(keeper)
        away = max(game.view.free_steps(game.player.cell, "walk"), key=lambda cell: gap(cell, keeper.cell))
        shoots = next(ability for ability in keeper.abilities if ability.warning).min_range > 1
        play(game, (errands.step_to(game, away) if shoots else Wait()) if near else fight(game))
    assert dodged
    assert dodge(game)
    game.player.health.now = game.player.health.full
    give(game, "flare")
    play_out(game, fight)
    assert game.growth.kills >= 1, said(game)[-1500:]
    assert_beaten(game, name)


def test_the_way_is_held_until_the_keeper_is_beaten():
    game = lair("kobold_foreman")
    game.stage.entities.move(game.player, game.stage.info.end)
    assert not play(game, Stairs(True))
    assert "Slay the kobold foreman, or knock out the pit props (3 to go)" in said(game)


def bump_first(game):
    x, y = tasks_of(game.stage)[0].cell
    game.enter(game.stage, (x, y - 1))
    assert play(game, Move(0, 1))


def test_a_tomb_will_not_close_by_lantern_light():
    game = lair("barrow_knight")
    bump_first(game)
    assert len(tasks_of(game.stage)) == 4
    assert "will not move" in said(game)


def test_a_bell_falls_silent_again_even_across_a_save():
    game = lair("drowned_sexton")
    bump_first(game)
    game.enter(game.stage, game.stage.info.start)
    game = restore(*take_snapshot(game), game.book)
    for turn in range(23):
        assert len(tasks_of(game.stage)) == 2, turn
        play(game, Wait())
    assert len(tasks_of(game.stage)) == 3


def test_the_objective_lists_only_fittings_that_have_been_seen():
    game = lair("gorgon")
    for fitting in fittings_of(game.stage)[1:]:
        fitting.sighting.seen = False
    assert len(game.mode.objective(game).tasks) == 1


@pytest.mark.parametrize("recipe", ["grotto", "undertown", "cisterns", "sewer", "island"])
def test_a_lair_fits_any_kind_of_floor(recipe):
    stage = build_floor(content().book, Floor(recipe=recipe, keeper="gorgon"), 3, key="", title="")
    labels = find_regions(stage.tiles.column("walkable").take(stage.layers[TILES])).labels
    reached = spread(labels == labels[stage.info.start[::-1]])
    assert np.all([reached[task.cell[::-1]] for task in tasks_of(stage)])
    assert len(tasks_of(stage)) == 4
    assert keeper_of(stage).cell == stage.info.end


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ('[lever]\nfitting = { work = "bump", base = "statue" }', "it needs on_bump"),
        ('[lever]\nfitting = { work = "bump" }', "needs a solid tile"),
        ('[lever]\nfitting = { work = "light", base = "statue" }', "lights_to"),
        ('[gorgon]\nlair = "barracks"', "needs stairs down"),
        ('[gorgon]\nlair = "hall_of_mirror"', "hall_of_mirrors"),
    ],
)
def test_a_rite_that_cannot_be_done_is_a_fault(tmp_path, text, fault):
    with pytest.raises(DataError, match=fault):
        modded(tmp_path, entities=text)
