"""However little has been compiled, no key holds the game up for the compiler. Each case has its own process."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from levelgen.assets import ASSETS
from riverdelve.rules.actions import Stairs
from riverdelve.rules.modes.adventure.quest import RIVER
from riverdelve.rules.modes.workshop import Plan
from riverdelve.saves.choosing import list_saves
from riverdelve.ui.menus.saves import open_save
from riverdelve.ui.play.adventure import new_adventure
from riverdelve.ui.workshop.screen import WorkshopScreen
from tests.drivers.first_launch import FirstLaunch
from tests.drivers.headless import Headless

SIZE = 64, 20
#: Its second delve goes from a floor of plain rooms to one that is made from an example.
SEED = 7


def go_in(ui, door):
    ui.game.enter(ui.game.stages[RIVER], door)
    ui.screen.act(Stairs(down=True))


def fall(ui):
    below = ui.game.mode.floor_below(ui.game)
    ui.game.enter(below, below.info.start)
    ui.press(".")


def doors(folder):
    ui = FirstLaunch(folder, lambda app: new_adventure(app, SEED), size=SIZE)
    quest = ui.game.mode
    go_in(ui, quest.riverside.mouth(0))
    assert ui.game.stage.info.key == "1.1"
    quest.progress.cleared = 1
    for door, key in (quest.riverside.harbour, "island"), (quest.riverside.mouth(1), "2.1"):
        go_in(ui, door)
        turn = ui.game.turn
        ui.press(".", "m", "escape")
        assert (ui.game.stage.info.key, ui.game.turn) == (RIVER, turn + 1)
        go_in(ui, door)
        ui.finish_waiting()
        assert ui.game.stage.info.key == key
    fall(ui)
    return ui


def continued(folder):
    ui = FirstLaunch(folder, lambda app: open_save(app, list_saves(app.folder.root)[0]), size=SIZE)
    fall(ui)
    assert ui.game.stage.info.recipe == "cisterns"
    ui.press("m", "escape")
    go_in(ui, ui.game.mode.riverside.mouth(0))
    return ui


def designer(folder):
    ui = FirstLaunch(folder, lambda app: app.push(WorkshopScreen(app, Plan("maze", 1, (40, 24)))), size=SIZE)
    ui.press("D", "home", "A", *"wave_collapse", "enter")
    ui.finish_waiting()
    assert "Step 1/" in ui.text and "wave_collapse" in ui.text
    ui.press("Z")
    assert not ui.app.screens[0].plan.settings
    return ui


def large(folder):
    ui = FirstLaunch(
        folder, lambda app: app.push(WorkshopScreen(app, Plan("mine", 1, (300, 300)))), size=SIZE
    )
    ui.press(*"o.hjOOOVFFR]")
    ui.finish_waiting()
    assert ui.screen.plan.recipe_name == "miniworld"
    ui.press(*"o.hjOOO")
    return ui


def rewrite(ui, name, like):
    """Change a recipe in an installed mod."""
    (ui.folder.root / "mods/own/recipes" / f"{name}.toml").write_bytes(
        (ASSETS / f"recipes/{like}.toml").read_bytes()
    )
    ui.loop._reload()
    ui.press(".")
    assert "the old one is in use" in ui.text and ui.game.turn
    ui.finish_waiting()


def edited_workshop(folder):
    ui = FirstLaunch(folder, lambda app: app.push(WorkshopScreen(app, Plan("maze", 1, (40, 24)))), size=SIZE)
    rewrite(ui, "maze", like="cisterns")
    assert ui.screen.draft.recipe.steps == ui.app.content.catalog.recipe("cisterns").steps
    return ui


def edited_delve(folder):
    ui = FirstLaunch(folder, lambda app: new_adventure(app, SEED), size=SIZE)
    go_in(ui, ui.game.mode.riverside.mouth(0))
    rewrite(ui, "caves", like="cisterns")
    fall(ui)
    return ui


def put_off_in(case, folder):
    command = [sys.executable, "-m", __spec__.name, case.__name__, folder]
    waits, put_off = json.loads(subprocess.check_output(command, cwd=Path(__file__).parents[2]))
    assert waits == []
    return put_off


def test_a_plain_delve_opens_at_once_and_other_doors_are_put_off_until_all_behind_them_is_ready(tmp_path):
    island, delve = put_off_in(doors, tmp_path)
    assert island == "floors island" and delve.count("/") == 2


def test_a_save_opens_with_the_rest_of_its_delve_and_the_land_ready(tmp_path):
    ui = Headless(tmp_path, lambda app: new_adventure(app, SEED))
    ui.game.mode.progress.cleared = 1
    go_in(ui, ui.game.mode.riverside.mouth(1))
    ui.press("Q")
    assert put_off_in(continued, tmp_path) == []


def test_the_designer_puts_off_a_step_that_needs_the_compiler_and_can_then_undo_it(tmp_path):
    assert put_off_in(designer, tmp_path) == ["recipes"]


def test_a_large_level_opens_with_all_that_its_turns_need(tmp_path):
    assert put_off_in(large, tmp_path) == ["recipe miniworld"]


@pytest.mark.parametrize("case", [edited_workshop, edited_delve])
def test_a_changed_mod_is_taken_up_only_once_its_levels_can_be_made(tmp_path, case):
    (tmp_path / "mods/own/recipes").mkdir(parents=True)
    assert put_off_in(case, tmp_path) == ["recipes"]


if __name__ == "__main__":
    played = globals()[sys.argv[1]](sys.argv[2])
    print(json.dumps([played.waits, played.put_off]))
