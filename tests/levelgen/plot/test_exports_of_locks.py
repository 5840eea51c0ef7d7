import json

import pytest

from levelgen import DataError, export, generate, prove, read_level


@pytest.mark.parametrize("suffix", [".json", ".tmx"])
@pytest.mark.parametrize("recipe", ["stronghold", "cycles", "gauntlet"])
def test_a_level_with_locks_comes_back_whole(tmp_path, recipe, suffix):
    draft, path = generate(recipe, 2), tmp_path / f"level{suffix}"
    export.write(draft, path)
    back = read_level(path)
    assert (back.level.ids == draft.level.ids).all() and list(back.level.tiles) == list(draft.level.tiles)
    assert (back.wires, back.machines, back.spawns) == (draft.wires, draft.machines, draft.spawns)
    assert prove(back).solution == prove(draft).solution


def test_the_legend_has_keys_secrets_and_all_that_tiles_turn_into(tmp_path):
    export.write(generate("stronghold", 1), tmp_path / "keep.json")
    legend = {tile["name"]: tile for tile in json.loads((tmp_path / "keep.json").read_text())["legend"]}
    assert (legend["brass_door"]["key"], legend["brass_door"]["walkable"]) == ("brass_key", False)
    assert legend["secret_door"]["secret"] is True and legend["door"]["walkable"]
    assert {tile["opens_to"] for tile in legend.values() if "opens_to" in tile} <= set(legend)


def test_a_wire_off_the_map_is_refused(tmp_path):
    export.write(generate("stronghold", 1), path := tmp_path / "keep.json")
    path.write_text(json.dumps(json.loads(path.read_text()) | {"wires": [[[1, 1], [[900, 2]]]]}))
    with pytest.raises(DataError, match=r"keep\.json.*wire.*900,2"):
        read_level(path)
