"""Faults that fuzzing led to."""

import json
import shutil

import pytest

from levelgen import DataError, read_level
from levelgen.export import write
from levelgen.reading import tiled_objects
from tests.levelgen.export.levels import room
from tests.levelgen.reading.test_editors_files import TILED, edited


def tiled_map(folder, inside, side=1):
    size = f'width="{side}" height="{side}" tilewidth="1" tileheight="1"'
    (path := folder / "a.tmx").write_text(f"<map {size}>{inside}</map>", "utf-8")
    return path


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ('<data encoding="base64">AAAAAAA=</data>', "it has 5 bytes, but 1x1 needs 4"),
        ('<data encoding="base64">é</data>', "not valid base64"),
        ('<data encoding="csv">-1</data>', "a tile's id is not a whole number of 32 bits: '-1'"),
        ('<data encoding="csv">4294967296</data>', "a tile's id .* 32 bits: '4294967296'"),
    ],
)
def test_a_layer_with_bad_data_says_what_is_wrong(tmp_path, data, cause):
    with pytest.raises(DataError, match=f"a.tmx: layer 'low': {cause}"):
        read_level(tiled_map(tmp_path, f'<layer name="low" width="1" height="1">{data}</layer>'))


def test_offsets_that_would_add_up_to_infinity_are_refused(tmp_path):
    layer = '<layer offsetx="1e308" width="1" height="1"><data encoding="csv">0</data></layer>'
    with pytest.raises(DataError, match="<group> has '1e308' for offsetx, which is out of range"):
        read_level(tiled_map(tmp_path, f'<group offsetx="1e308">{layer}</group>'))


def test_too_many_huge_layers_are_refused_before_any_is_unpacked(tmp_path):
    layer = '<layer width="8192" height="8192"><data encoding="base64" compression="zlib">AAAA</data></layer>'
    with pytest.raises(DataError, match="335,544,320 tiles in all; the limit is 268,435,456"):
        read_level(tiled_map(tmp_path, layer * 5, 8192))


def test_a_template_is_read_once_for_all_its_objects(tmp_path, monkeypatch):
    read, real = [], tiled_objects.read_linked
    monkeypatch.setattr(tiled_objects, "read_linked", lambda *given: read.append(given[1]) or real(*given))
    more = '<object template="goblin.tx" x="32" y="32"/>' * 3
    spawns = read_level(edited(tmp_path, "csv.tmx", "</objectgroup>", f"{more}</objectgroup>")).spawns
    assert [spawn.name for spawn in spawns].count("goblin") == 4
    assert read == ["goblin.tx"]


def test_a_template_named_with_backslashes_finds_the_tileset_beside_it(tmp_path):
    path = edited(tmp_path, "csv.tmx", 'template="goblin.tx"', 'template="more\\rat.tx"')
    (tmp_path / "more").mkdir()
    shutil.copy(TILED / "sheet.tsx", tmp_path / "more" / "own.tsx")
    (tmp_path / "more" / "rat.tx").write_text(
        '<template><tileset firstgid="1" source="own.tsx"/><object gid="5"/></template>'
    )
    assert [spawn.name for spawn in read_level(path).spawns] == ["rat", "rat"]


def test_an_entity_without_a_coordinate_is_told_which(tmp_path):
    (path,) = write(room(), tmp_path / "a.json")
    path.write_text(json.dumps(json.loads(path.read_bytes()) | {"entities": [{"name": "rat", "x": 1}]}))
    with pytest.raises(DataError, match="missing required field `y`"):
        read_level(path)


def test_a_damaged_level_in_an_image_is_named_as_that(tmp_path):
    (path,) = write(room(), tmp_path / "a.xp")
    path.write_bytes(path.read_bytes()[:-41])
    with pytest.raises(DataError, match=r"a\.xp: the level that is attached to the image: "):
        read_level(path)
