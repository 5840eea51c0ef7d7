import numpy as np
import pytest

from levelgen.catalog import Catalog, built_in
from levelgen.recipes.draft import GenerationError
from levelgen.recipes.run import generate
from levelgen.recipes.steps import dressing, rooms
from tests.levelgen.sketches import border, is_doorway, pieces

LOCKED = {"cycles", "gauntlet", "stronghold"}  # tested in plot/
DUNGEONS = [name for name, recipe in built_in().recipes.items() if not recipe.outdoors and name not in LOCKED]
each_dungeon = pytest.mark.parametrize("name", DUNGEONS)


def assert_playable(draft):
    level, walkable = draft.level, draft.level.walkable(0)
    assert pieces(walkable) == 1
    assert border(level.having("solid", 0)).all()
    assert level.tile_at(*draft.start).stairs_up and level.having("stairs_down", 0).sum() == 1
    places = [spawn[1:4] for spawn in draft.spawns] + [draft.start]
    assert len(set(places)) == len(places)
    assert all(walkable[y, x] for x, y, _ in places)


@each_dungeon
@pytest.mark.parametrize("size", [None, (56, 34)])
def test_a_dungeon_is_playable_lit_and_peopled(name, size):
    for seed in range(6):
        draft = generate(name, seed, size=size)
        level = draft.level
        assert_playable(draft)
        assert all(is_doorway(level, x, y) for y, x in np.argwhere(level.having("door", 0)))
        assert {spawn.name for spawn in draft.spawns} > {"treasure"}
        assert np.count_nonzero(level.having("light_radius", 0)) > 2  # the stairs glow too


@each_dungeon
def test_odd_sizes_are_playable_or_refused_with_the_cause(name):
    assert_playable(generate(name, 1, size=(200, max(7, built_in().recipe(name).min_size[1]))))
    for size in [(1, 1), (2, 40), (5, 5), (7, 200), (12, 9)]:
        try:
            assert_playable(generate(name, 1, size=size))
        except GenerationError as error:
            assert "too small" in str(error)


@pytest.mark.parametrize("name", ["buds", "ruins", "maze"])
def test_asking_for_1000_rooms_gives_as_many_as_fit(name):
    draft = generate(built_in().recipe(name).with_setting("rooms", 1000), 1)
    assert_playable(draft)
    assert 15 < len(draft.rooms) < 1000


def test_dungeons_stay_playable_with_water_and_plants_made_solid(tmp_path):
    hardened = [
        "water",
        "deep_water",
        "lava",
        "moss",
        "fungus",
        "tall_grass",
        "web",
        "ash",
        "bones",
        "rubble",
    ]
    (tmp_path / "tiles.toml").write_text(
        "".join(f"[{name}]\nsolid = true\nwalkable = false\n" for name in hardened)
    )
    catalog = Catalog.load(tmp_path)
    for name in DUNGEONS:
        for seed in range(3):
            assert_playable(generate(name, seed, catalog=catalog))


def test_a_floor_that_cannot_be_walked_is_named(tmp_path):
    (tmp_path / "tiles.toml").write_text("[floor]\nsolid = true\n")
    with pytest.raises(GenerationError, match="the tile 'floor' must be walkable"):
        generate("ruins", 1, catalog=Catalog.load(tmp_path))


def test_every_step_is_used_by_a_built_in_recipe():
    used = {type(step) for name in DUNGEONS for step in built_in().recipe(name).steps}
    assert used == {*rooms.STEPS, *dressing.STEPS}


def test_long_steps_report_their_progress():
    shares = []
    draft = generate("maze", 1, size=(300, 300), progress=lambda step, share: shares.append(share))
    assert shares == sorted(shares)
    assert len(set(shares)) > len(draft.recipe.steps)
