import shlex

import pytest
from typer.testing import CliRunner

from levelgen.export import as_text
from riverdelve.cli import app as command
from riverdelve.rules.modes.workshop import Plan
from riverdelve.ui.workshop.screen import WorkshopScreen
from tests.drivers.headless import Headless
from tests.game.arena import content


def workshop(folder, recipe):
    return Headless(folder, lambda app: app.push(WorkshopScreen(app, Plan(recipe, 1))))


def test_the_overlays_chart_the_graph_the_locks_and_the_solution(tmp_path):
    ui = workshop(tmp_path, "stronghold")
    ui.press("V", "O", "O", "O")
    for words in "no way round", "+ brass key", "1 take brass key":
        ui.press("O")
        assert words in ui.text


def test_steps_are_added_moved_removed_and_undone(tmp_path):
    ui = workshop(tmp_path, "gauntlet")
    bench = ui.screen

    def actions():
        return [step.action for step in bench.draft.recipe.steps]

    first = actions()
    ui.press("D", "A", *"post", "enter")
    assert actions() == [*first, "post"]
    ui.press("down", "+", "[")
    moved = bench.draft.recipe.steps[-2]
    assert moved.action == "post" and moved.at != "dead_ends"
    ui.press("left", "x")
    assert actions() == [*first[:-2], "post", "spawn"] and bench.draft.recipe.steps[-2] == moved
    words = ["map", *shlex.split(shlex.join(bench.plan.words())), "--data-dir", str(tmp_path)]
    assert CliRunner().invoke(command, words).stdout == as_text(bench.draft, figures=content().figures) + "\n"
    ui.press("home", "right", "x")
    assert actions()[0] == "cycles" and "no start yet" in bench.game.log[-1].text
    ui.press("Z", "Z", "Z", "Z")
    assert actions() == first and not bench.plan.settings
    ui.press("Z")
    assert "nothing to undo" in ui.text


@pytest.mark.parametrize("order", [[], [0], [99], [True], ["nonsense"], 3])
def test_a_bad_order_is_refused(order):
    with pytest.raises(ValueError, match=r"order|nonsense"):
        Plan("caves", 1, settings={"order": order}).recipe(content().book)
