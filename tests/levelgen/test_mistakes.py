"""What a newcomer tries first either works, or is refused by name."""

import pickle

import numpy as np
import pytest

import levelgen
from levelgen import (
    Catalog,
    Level,
    Recipe,
    Step,
    distances,
    draw_vault,
    exits,
    generate,
    make_step,
    place_vaults,
)
from levelgen.catalog import built_in

COSTS = np.array([[1, 1, 5, 1], [1, 0, 2, 1], [1, 1, 1, 1]])


class Idle(Step, frozen=True, kw_only=True, tag="idle"):
    pass


def rock():
    return Level(40, 30, tiles=built_in().tiles, fill="wall")


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: distances(COSTS, [(0, 0)]), "ways must be what exits"),
        (lambda: distances((COSTS > 0).astype(np.uint8), [(0, 0)]), "ways must be what exits"),
        (lambda: levelgen.flee_map(COSTS, [(0, 0)]), "ways must be what exits"),
        (lambda: Catalog.load(["a", "b"]), "mods must be paths"),
        (lambda: Catalog.load(steps=Idle), "steps must be a list"),
        (lambda: generate("caves", catalog="my_mod"), "catalog must be what Catalog.load"),
        (lambda: generate([make_step("caves")]), "recipe must be a name, or a Recipe"),
        (lambda: generate(Recipe(steps=[Idle()])), "Idle needs a method run"),
        (lambda: generate("caves", size=((1, 2), 3)), "width must be a whole number"),
        (lambda: place_vaults(rock(), 0, ["gaol"], 1, "floor"), "vaults: expected a Vault"),
        (lambda: draw_vault(rock(), 0, 0, 0, "gaol"), "vault: expected a Vault"),
        (lambda: levelgen.prove(rock()), "finished must be a Draft"),
        (lambda: levelgen.solve(generate("walk", 1), (1, 2, 0)), r"goal: expected \(x, y\)"),
        (lambda: levelgen.find_areas(rock(), (1, 2, 0)), r"start: expected \(x, y\)"),
        (lambda: levelgen.find_areas(generate("walk", 1), (1, 2)), "level must be a Level"),
        (lambda: levelgen.ground_height(levelgen.Landscape(1), 0, 0), "world must be a Countryside"),
    ],
)
def test_a_mistake_is_named(call, message):
    with pytest.raises((TypeError, ValueError), match=message):
        call()


def test_ways_may_be_edited_in_any_whole_dtype():
    ways = exits(COSTS > 0)
    one_cell_shut = ways * (COSTS != 5).astype(int)
    assert distances(one_cell_shut, [(0, 0)])[2, 3] == distances(ways, [(0, 0)])[2, 3] == 3


def test_arguments_are_taken_in_the_forms_that_people_have_them():
    assert generate("walk", 1, size=np.array([20, 12])).level.ids.shape == (1, 12, 20)
    assert np.array_equal(Level.from_text(["#.\n", "+#\n"]).ids, Level.from_text("#.\n+#").ids)
    by_name, listed, vaults = rock(), rock(), built_in().vaults
    draw_vault(by_name, 1, 1, 0, vaults["gaol"], library=vaults, seed=1)
    draw_vault(listed, 1, 1, 0, vaults["gaol"], library=iter(vaults.values()), seed=1)
    assert np.array_equal(by_name.ids, listed.ids) and listed.walkable(0).any()
    recipe = Recipe(steps=[make_step("caves"), make_step("join", floor="moss")])
    assert [step.floor for step in recipe.with_setting("caves.floor", "dirt").steps] == ["dirt", "moss"]


def test_a_list_where_a_table_belongs_is_one_fault():
    with pytest.raises(ValueError, match="expected a table") as caught:
        make_step("layout", rooms={"a": {"joins": ["b"]}, "b": {}}, links=[["a", "b"]])
    assert "missing" not in str(caught.value)


def test_a_fresh_seed_comes_back_from_another_process():
    cells = levelgen.wave_collapse([[0, 1], [1, 0]], 4, 4, n=2)
    again = pickle.loads(pickle.dumps(cells))
    assert again.seed == cells.seed is not None and np.array_equal(again, cells)


def test_things_say_what_they_are():
    assert repr(levelgen.Pathfinder(COSTS)) == "<Pathfinder 4x3>"
    assert repr(levelgen.distance_map(exits(COSTS), [(0, 0)])) == "<DistanceMap 4x3: 11 cells reached>"
    assert repr(levelgen.Landscape("a", varied=True)) == "<Landscape, seed 'a', varied>"
