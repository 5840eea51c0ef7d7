from dataclasses import replace

import pytest

from benchmarks.bots import __main__ as command
from benchmarks.bots import invariants
from benchmarks.bots.bot import Bot, DeadEnd
from benchmarks.bots.invariants import Breach, Referee
from benchmarks.bots.report import Report
from benchmarks.bots.runs import DEAD_END, Result, built_in, play_seed
from benchmarks.bots.styles import ALWAYS_LIT, BEST, NEVER_LIT
from riverdelve.rules.actions import Wait
from riverdelve.rules.log import Message
from riverdelve.rules.modes.adventure.quest import start_adventure
from riverdelve.rules.turns import play
from riverdelve.rules.world.vision import SightRules


def played(style, actions, act=play, seed="1"):
    """The game after each action."""
    game = start_adventure(built_in(), seed, SightRules())
    for _, action in zip(range(actions), Bot(game, style).actions(), strict=False):
        act(game, action)
        yield game


def underground():
    *_, game = played(BEST, 4)
    assert game.stage.info.key == "1.1"
    return game


def test_the_best_bot_can_win():
    assert any(play_seed(BEST, seed).won for seed in range(1, 13))


def test_the_invariants_hold_as_a_bot_plays():
    *_, game = played(BEST, 300, Referee(period=60))
    assert game.stage.info.key != "river"


def test_only_the_best_bot_chooses_its_light():
    def lanterns(style):
        return {game.lantern.lit for game in played(style, 200) if game.stage.info.key != "river"}

    assert [lanterns(style) for style in (BEST, ALWAYS_LIT, NEVER_LIT)] == [{True, False}, {True}, {False}]


def test_a_ghost_loses_by_killing_and_a_stuck_bot_by_its_dead_end():
    result = play_seed(replace(ALWAYS_LIT, most_kills=0, simple=True), 1)
    assert (result.won, result.cause) == (False, "too many kills")

    def stuck(game, action):
        raise DeadEnd

    assert play_seed(BEST, 1, act=stuck).cause == DEAD_END


def test_an_item_that_vanishes_or_appears_is_a_breach():
    game = underground()
    before, game.events = invariants.items_on_stage(game), []
    game.player.pack.remove("oil_flask", 1)
    with pytest.raises(Breach, match="oil_flask vanished"):
        invariants.check_items(game, before)
    game.player.pack.add("oil_flask", 2)
    with pytest.raises(Breach, match="oil_flask came from nowhere"):
        invariants.check_items(game, before)


def test_standing_in_a_wall_is_a_breach():
    game = underground()
    game.stage.set_tile(*game.player.cell, "wall")
    with pytest.raises(Breach, match="in the wall"):
        invariants.check_footing(game)


def test_naming_an_unseen_monster_is_a_breach():
    game = underground()
    seen = {actor.kind for actor in game.view.company}
    hidden = next(actor for actor in game.view.actors if actor.hostile and actor.kind not in seen)
    with pytest.raises(Breach, match="names the unseen"):
        invariants.check_log(game, [Message(f"The {hidden.kind.title} snores.", "plain", game.turn)], set())


def test_a_copy_that_goes_differently_is_a_breach():
    game, referee = underground(), Referee()
    referee(game, Wait())
    game.player.health.now -= 5
    with pytest.raises(Breach, match="gone differently"):
        referee(game, Wait())


def test_a_saved_game_keeps_its_land():
    game = start_adventure(built_in(), "1", SightRules())
    twin, far = invariants.reloaded(game), game.mode.riverside.mouth(2)
    for one in (game, twin):
        one.enter(one.stage, far)
    assert (game.view.ids == twin.view.ids).all()


def test_an_ablation_is_held_to_half_of_the_best_bots_wins_on_the_same_runs():
    def verdict(wins):
        best = [
            Result(seed, start, won=start == "thief") for seed in range(4) for start in ("thief", "other")
        ]
        lit = [Result(seed, "thief", won=seed < wins) for seed in range(4)]
        return next(line for line in Report({"best": best, "lit": lit}).lines if "never douses" in line)

    assert verdict(2).endswith("ok")
    assert verdict(3).endswith("MISS")


def test_the_command_resumes_from_what_it_kept(tmp_path, capsys):
    keep = tmp_path / "runs.jsonl"
    keep.write_text('["ghost",{"seed":4,"start":"thief","won":true}]\n["ghost",{"see')
    assert command.main(["4", "4", "--only", "ghost", "--keep", str(keep)]) == 1  # it has met nothing
    assert " 1/1 " in next(line for line in capsys.readouterr().out.splitlines() if "a ghost" in line)
