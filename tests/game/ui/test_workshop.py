import shlex
import time
from pathlib import Path

import numpy as np
import pytest
from typer.testing import CliRunner

from levelgen.assets import ASSETS
from levelgen.export import as_text
from riverdelve.cli import app as command
from riverdelve.content.keys import PLAYING, WORKSHOP
from riverdelve.events import Click, Hover, Redraw
from riverdelve.rules.modes.workshop import Plan
from riverdelve.rules.world.stage import TILES
from riverdelve.ui.workshop.screen import WorkshopScreen
from tests.drivers.headless import Headless
from tests.game.arena import content

EXAMPLES = Path(__file__).parents[3] / "examples" / "mods"


@pytest.fixture
def workshop(tmp_path):
    def opened(recipe="caves", seed=3, **options):
        return Headless(tmp_path, lambda app: app.push(WorkshopScreen(app, Plan(recipe, seed))), **options)

    return opened


def until(ui, condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline, ui.text
        time.sleep(0.02)
        ui.loop.step()


@pytest.mark.parametrize("recipe", sorted(content().catalog.recipes))
def test_every_recipe_is_shown_with_its_facts_at_80x24(workshop, recipe):
    ui = workshop(recipe, size=(80, 24))
    ui.press(".")
    assert ui.text.count("@") == 1
    for fact in (f"Recipe {recipe}", "Seed 3", "FOV symmetric", "Turn 1"):
        assert fact in ui.text


def test_seeds_go_forward_back_and_by_typing(workshop):
    ui = workshop()
    first = ui.game.stage.layers[TILES].copy()
    ui.press("R")
    assert not np.array_equal(ui.game.stage.layers[TILES], first)
    ui.press("Z")
    assert np.array_equal(ui.game.stage.layers[TILES], first)
    ui.press("S", *"Quay 7x", "backspace", "enter")
    assert "Seed Quay 7" in ui.text


def test_recipe_sight_and_reveal_keys(workshop):
    ui = workshop()
    ui.press("]")
    assert "Recipe chasm" in ui.text
    ui.press("[", "F", "-", "-", "+")
    assert "Recipe caves" in ui.text
    assert "FOV shadowcast 11" in ui.text
    hidden = ui.text.count("·")
    ui.press("V")
    assert ui.text.count("·") > 2 * hidden


def test_remembered_cells_are_dimmer_than_when_they_were_seen(workshop):
    ui = workshop(size=(140, 60))
    x, y = ui.screen.camera.to_screen(*ui.game.player.cell)
    ui.press("o")
    lit = ui.display.frame.fg[y, x].sum()
    ui.game.enter(ui.game.stage, ui.game.stage.info.end)
    ui.loop.draw()
    assert 0 < ui.display.frame.fg[y, x].sum() < 0.6 * lit


def test_the_screen_does_not_depend_on_what_has_not_been_seen(workshop):
    ui = workshop("ruins")
    before, stage = ui.display.frame.rgb.copy(), ui.game.stage
    for y, x in np.ndindex(stage.bounds.height, stage.bounds.width):
        if not stage.remembered(x, y):
            stage.set_tile(x, y, "floor")
    ui.loop.draw()
    assert np.array_equal(ui.display.frame.rgb, before)


def test_help_lists_every_command_with_its_live_key(workshop, tmp_path):
    (tmp_path / "keys.toml").write_text('explore = "f9"')
    ui = workshop(mods=[tmp_path / "keys.toml"], size=(80, 24))
    ui.press("?")
    assert "f9      explore" in ui.text
    top = ui.text
    ui.press(*["down"] * 12)
    assert all(description in top + ui.text for description in (PLAYING | WORKSHOP).values())


def test_a_tiny_display_shows_a_notice_and_recovers(workshop):
    ui = workshop()
    for size, expected in (((20, 5), "Too small"), ((1, 1), "T"), ((80, 24), "Turn 0")):
        ui.display.columns, ui.display.rows = size
        ui.send(Redraw())
        assert expected in ui.text


def test_the_mouse_inspects_and_travels(workshop):
    ui = workshop("walk")
    (x, y), stage = ui.game.player.cell, ui.game.stage
    goal = next(
        (x + dx, y + dy)
        for dx in (3, -3, 0)
        for dy in (3, -3, 0)
        if getattr(stage.remembered(x + dx, y + dy), "walkable", 0)
    )
    ui.send(Hover(*ui.screen.camera.to_screen(*goal)))
    assert f"[{stage.tile(*goal).name}]" in ui.text
    assert "assets/tiles.toml" in ui.text
    ui.send(Click(*ui.screen.camera.to_screen(*goal)))
    ui.settle()
    assert ui.game.player.cell == goal


@pytest.mark.parametrize(("key", "modes"), [("A", 4), ("O", 6)])
def test_each_lab_mode_and_overlay_colours_the_map_its_own_way(workshop, key, modes):
    ui = workshop("ruins")
    ui.press("F", "V")
    frames = []
    for _ in range(modes + 2):
        frames.append(ui.display.frame.bg[:25, 23:].tobytes())
        ui.press(key)
    assert frames[0] == frames[-1]
    assert len(set(frames)) >= modes


def test_the_lab_finds_no_one_way_sight_for_the_default(workshop):
    ui = workshop("ruins")
    ui.press("A", "A")
    assert all(text in ui.text for text in ("0 cannot see you", "0 see you unseen", "µs"))


def test_a_design_is_scrubbed_changed_reproduced_and_saved(workshop, tmp_path):
    ui = workshop()
    before = ui.game.stage.layers[TILES].copy()
    ui.press("D", "home")
    assert "Step 0/" in ui.text
    ui.press("right")
    while "openness = 0.52" not in ui.text:
        ui.press("down")
        if ui.screen._values() and list(ui.screen._values())[ui.screen._row] == "openness":
            ui.press("+")
    ui.press("S", "enter", "escape")
    assert not np.array_equal(ui.game.stage.layers[TILES], before)
    shown = as_text(ui.screen.draft, figures=content().figures)
    arguments = shlex.split(ui.text.splitlines()[-1].partition(" workshop ")[2])
    for words in (arguments, ["my_caves", "--seed", "3"]):
        assert (
            CliRunner().invoke(command, ["map", *words, "--data-dir", str(tmp_path)]).stdout == shown + "\n"
        )


def test_the_palette_key_recolours_and_keeps_the_land(workshop):
    ui = workshop("miniworld")
    ids, colours = ui.game.stage.layers[TILES].copy(), ui.display.frame.bg.copy()
    ui.press("P")
    assert "palette=lava" in ui.text
    assert np.array_equal(ui.game.stage.layers[TILES], ids)
    assert not np.array_equal(ui.display.frame.bg, colours)


def test_the_world_map_zooms_and_the_refinement_steps(workshop):
    ui = workshop("rivers")
    ui.press("m", "-", "left")
    assert "World map 1:8" in ui.text
    ui.press("escape", "G", "right")
    assert "half-step 1/" in ui.text
    assert "tilted" in ui.text


def test_no_export_replaces_a_file(workshop, tmp_path):
    ui = workshop(seed="../a b")
    for letter in "abcdefg" * 2:
        ui.press("E", letter)
    assert len(list((tmp_path / "exports").iterdir())) == 2 * 8


def test_an_export_draws_entities_in_the_theme_too(workshop, tmp_path):
    (file := tmp_path / "entities.toml").write_text('[rat]\nglyph = "≈"', encoding="utf-8")
    ui = workshop(mods=[file], theme="ascii")
    ui.screen.draft.spawns[0] = ui.screen.draft.spawns[0]._replace(name="rat")
    ui.press("E", "b")
    (export,) = (tmp_path / "exports").iterdir()
    assert export.read_bytes().isascii()


def test_a_saved_mod_shows_at_once_and_a_broken_one_keeps_the_last_good_data(workshop, tmp_path):
    (file := tmp_path / "tiles.toml").write_text("[wall]")
    ui = workshop(mods=[file])
    ui.press("V", "o")
    ui.settle()
    cell = ui.game.player.cell
    file.write_text('[wall]\nglyph = "X"')
    until(ui, lambda: "XXX" in ui.text)
    assert (ui.game.stage.info.seed, ui.game.player.cell) == (3, cell)
    for broken, fault in (("[wall]\nglyf = 1", "did you mean 'glyph'"), ("[floor]\nsolid = true", "floor")):
        file.write_text(broken)
        until(ui, lambda fault=fault: fault in " ".join(ui.app.faults))
        assert "last good data" in ui.text
        assert "XXX" in ui.text
    file.write_text('[wall]\nglyph = "W"')
    until(ui, lambda: "WWW" in ui.text and not ui.app.faults)


def test_the_theme_key_is_remembered_and_ascii_is_only_ascii(workshop):
    ui = workshop("ruins")
    ui.press("V", "T", "T", "T")
    assert ui.folder.settings().theme == "ascii"
    for key in ("A", "?", "escape", "i"):
        ui.press(key)
        assert ui.text.isascii()


def test_a_key_held_down_never_walks_into_lava(workshop):
    ui = workshop()
    x, y = ui.game.player.cell
    ui.game.stage.set_tile(x + 1, y, "lava")
    ui.game.look_around()
    ui.press(*"llllll")
    assert ui.game.player.cell == (x, y)
    ui.press("s")
    assert ui.game.player.cell == (x + 1, y)


def test_an_edit_to_a_recipe_drops_settings_that_no_longer_fit_and_says_which(tmp_path):
    (file := tmp_path / "pits.toml").write_text((ASSETS / "recipes/caves.toml").read_text("utf-8"), "utf-8")
    plan = Plan("pits", 3, settings={"1.rounds": 2})
    ui = Headless(tmp_path / "data", lambda app: app.push(WorkshopScreen(app, plan)), mods=[file])
    file.write_text((ASSETS / "recipes/maze.toml").read_text("utf-8"), "utf-8")
    until(ui, lambda: not ui.screen.plan.settings or ui.app.faults)
    assert not ui.app.faults and ui.screen.draft.recipe.steps[0].action == "maze"
    assert "--set 1.rounds=2" in ui.game.log[-1].text
