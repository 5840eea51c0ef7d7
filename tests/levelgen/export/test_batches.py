"""One tileset for many maps, and drafts that cannot be written truly."""

import numpy as np
import pytest
import pytmx

from levelgen import Looks, Spawn, Tile, TileRegistry, generate, read_level
from levelgen.export import as_image, as_text, write
from tests.levelgen.export.levels import room


def test_tile_ids_are_the_same_for_every_seed_and_recipe(tmp_path):
    tilesets = set()
    for number, (recipe, seed) in enumerate([("keep", 1), ("keep", 2), ("island", 3)]):
        (folder := tmp_path / str(number)).mkdir()
        tmx, image = write(generate(recipe, seed, size=(40, 30)), folder / "a.tmx")
        tilesets.add((tmx.read_bytes().split(b"<tileset")[1].split(b"</tileset>")[0], image.read_bytes()))
    assert len(tilesets) == 1


def test_a_batch_shares_one_tileset_file_and_a_changed_one_is_not_replaced(tmp_path):
    (tmp_path / "maps").mkdir()
    shared = tmp_path / "all.tsx"
    for seed in (1, 2):
        draft = generate("keep", seed, size=(40, 30))
        path, *others = write(draft, tmp_path / "maps" / f"{seed}.tmx", tileset=shared)
        assert others == [shared, tmp_path / "all.tileset.png"]
        assert np.array_equal(read_level(path).level.ids, draft.level.ids)
        assert pytmx.TiledMap(str(path)).get_tile_properties(*draft.start)["name"] == "stairs_up"
    with pytest.raises(FileExistsError, match=r"2\.tmx"):
        write(draft, path, tileset=shared)
    shared.write_text("edited")
    with pytest.raises(FileExistsError, match=r"all\.tsx"):
        write(draft, tmp_path / "3.tmx", tileset=shared)
    assert shared.read_text() == "edited" and not (tmp_path / "3.tmx").exists()


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda draft: draft.spawns.append(Spawn("bat", 1.5, 1, 0)), "'bat' must be a whole number"),
        (lambda draft: draft.spawns.append(Spawn("bat", -1, 1, 0)), "'bat' is at -1,1,0, outside"),
        (lambda draft: setattr(draft, "start", (1, 1)), "'start' must be"),
        (lambda draft: draft.level.ids.fill(60_000), "ids holds 60000 at 0,0,0"),
    ],
)
@pytest.mark.parametrize("name", ["a.json", "a.tmx"])
def test_what_would_be_written_wrongly_is_refused(tmp_path, spoil, message, name):
    spoil(draft := room())
    with pytest.raises((TypeError, ValueError), match=message):
        write(draft, tmp_path / name)


def test_looks_and_paintings_must_fit_the_level():
    draft = room()
    with pytest.raises(ValueError, match="looks"):
        as_text(draft, looks=Looks(TileRegistry([Tile("other"), *draft.level.tiles]), {}))
    draft.painting = lambda: np.zeros((7, 4, 3), np.uint8)
    with pytest.raises(ValueError, match=r"painting must give uint8\(4, 7, 3\)"):
        as_image(draft)
