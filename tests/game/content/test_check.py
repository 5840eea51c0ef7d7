"""Mods as people write and share them."""

import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from levelgen import Catalog
from levelgen.assets import ASSETS
from levelgen.data.archives import MAX_UNPACKED_BYTES
from levelgen.data.faults import Faults
from levelgen.data.mods import find_files
from riverdelve.content.load import load_content
from riverdelve.content.starter import write_schemas
from tests.drivers.programs import require

ROOT = Path(__file__).parents[3]
EXAMPLES = sorted((ROOT / "examples" / "mods").iterdir())
WALL = '[wall]\nglyph = "X"'
WIDE = "\\n".join(["#" * 120, "+" + "." * 118 + "#", "#" * 120])


def ability(name, more=""):
    return f"abilities = [{{ name = '{name}', {more} effects = [{{ do = 'sound' }}] }}]"


def write(folder, files):
    for name, text in ({"tiles.toml": WALL} | files).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return folder


@pytest.mark.parametrize(
    ("file", "text", "advice"),
    [
        ("recipies/a.toml", "", "'recipes/'"),
        ("tiles.tml", "", "'tiles.toml'"),
        ("entities.json", "", "'entities.toml'"),
        ("statuses/a.toml", "", "in statuses.toml"),
        ("more/stuff.toml", "", "to the top"),
        ("recipes/a.toml.txt", "", "'a.toml'"),
        ("vaults/mine/a.toml", "", "up into vaults/"),
        ("tiles.toml", '[Wall]\nglyph = "X"', "'wall'"),
        ("tiles.toml", '[flor]\nglyph = "X"', "'floor'"),
        ("tiles.toml", '[rat]\nglyph = "X"', "entities.toml"),
        ("tiles.toml", '[wall]\nname = "Wall"', "no effect"),
        ("entities.toml", '["black heart"]\nhealth = 5', "'black_heart'"),
        ("entities.toml", "[gobiln]\nhealth = 5", "'goblin'"),
        ("themes.toml", "[ASCII]\ncontrast = 5", "'ascii'"),
        ("recipes/Caves.toml", '[[steps]]\ndo = "caves"', "'caves'"),
        ("entities.toml", "[black_heart]\nhealth = 0", "cannot be won"),
        ("entities.toml", '[black_heart]\nbehaviour = "peaceful"', "cannot be won"),
        ("entities.toml", "[black_heart]\none_of = { sword = 1 }", "'sword' cannot be killed"),
        ("entities.toml", "[tar_wyrm]\nhealth = 0\nattack = 0", "cannot be won"),
        ("entities.toml", "[rat]\nroams = { depths = [40, 50] }", "no floor is at those depths"),
        ("entities.toml", "[yeti]\nattack = 5", "give it health"),
        ("statuses.toml", "[itchy]\non_turn = [{ do = 'heal', amount = 1, who = 'foes' }]", "give a radius"),
        ("entities.toml", "[pill]\nuse = [{ do = 'heal', amount = 1, who = 'others' }]", "give a radius"),
        ("entities.toml", f"[yeti]\nhealth = 5\n{ability('roar', 'spends = true,')}", "only an item"),
        ("keys.toml", 'wait = ">"', "'descend' has lost"),
        ("vaults/a.toml", f'[hall]\ntags = ["water"]\ndrawing = "{WIDE}"', "120x3, it fits no level"),
        ("vaults/a.toml", '[hall]\ntags = ["waters"]\ndrawing = "."', "'water'"),
    ],
    ids=lambda value: value[:24],
)
def test_what_would_be_ignored_is_reported_but_does_not_stop_play(riverdelve, tmp_path, file, text, advice):
    mod = write(tmp_path / "mod", {file: text})
    code, _, errors = riverdelve("check", "mod", "--seeds", 0)
    assert (code, errors.splitlines()[-1]) == (1, "1 fault."), errors
    assert advice in errors
    assert load_content([mod]).mods == (mod,)


def test_a_near_miss_is_suggested_even_where_it_makes_other_faults(riverdelve, tmp_path):
    write(tmp_path / "mod", {"palettes.toml": "[Lava]"})
    assert "did you mean 'lava'" in riverdelve("check", "mod")[2]


def test_a_file_that_cannot_be_read_is_one_fault_whoever_uses_its_names(riverdelve, tmp_path):
    tile = '[nettles]\non_enter = [{ do = "status", name = "stung" }, { do = "spawn", entity = "gobln" }]'
    write(tmp_path / "mod", {"statuses.toml": "[stung]\nlabel =", "tiles.toml": tile})
    errors = riverdelve("check", "mod")[2]
    assert all(text in errors for text in ("not valid TOML", "'gobln'", "check again", "2 faults."))


@pytest.mark.parametrize(
    ("words", "advice"),
    [("is wet", "leave out 'is'"), ("poisoned", '"has poisoned"'), ("lit or wet", 'no "or"')],
)
def test_a_condition_as_people_first_write_it_gets_advice(riverdelve, tmp_path, words, advice):
    write(
        tmp_path / "mod", {"tiles.toml": f'[x]\non_enter = [{{ do = "heal", amount = 1, if = "{words}" }}]'}
    )
    assert advice in riverdelve("check", "mod")[2]


def test_a_built_in_name_taken_for_a_new_one_is_noted(riverdelve, tmp_path):
    write(tmp_path / "mod", {"entities.toml": "[puffball]\nhealth = 3\n[yeti]\nhealth = 3"})
    code, output, _ = riverdelve("check", "mod", "--seeds", 0)
    assert (code, "entities.toml: changes the built-in puffball;" in output) == (0, True)


def test_keys_that_the_first_release_left_free_may_be_taken(riverdelve, tmp_path):
    write(tmp_path / "mod", {"keys.toml": 'explore = ["e", "f2"]'})
    code, output, _ = riverdelve("check", "mod", "--seeds", 0)
    assert (code, "'tend' has lost its keys" in output) == (0, True)


def test_a_roamer_reaches_side_delves(tmp_path):
    mod = write(tmp_path, {"entities.toml": "[yeti]\nhealth = 5\nroams = { depths = [1, 100] }"})
    story = load_content([mod]).book.story
    assert all("yeti" in floor.packs for delve in story.every_delve for floor in delve.floors)


def test_what_is_meant_is_not_reported(riverdelve, tmp_path):
    asides = "README.md LICENSE notes.txt tiles.png tiles.toml~ tiles.toml.bak art/a.png recipes/README.md"
    entities = '[cat]\nhealth = 1\n[rat2]\nhealth = 1\n[rats]\nhealth = 1\n[rat]\nsummons = "rats"'
    write(tmp_path / "mod", dict.fromkeys(asides.split(), "") | {"entities.toml": entities})
    for mod in ("mod", *EXAMPLES, ROOT / "tests" / "data" / "mod-format-1"):
        assert riverdelve("check", mod, "--seeds", 0)[::2] == (0, "")


def test_a_sprite_in_pixels_is_reported(riverdelve, tmp_path):
    example = ROOT / "examples" / "mods" / "pixel_dungeon"
    shutil.copytree(example, tmp_path / "mod", copy_function=shutil.copyfile)  # Wine 8 cannot do copy2
    write(tmp_path / "mod", {"tiles.toml": "[wall]\nsprites = [[0, 240]]"})
    assert "off the sheet" in riverdelve("check", "mod")[2]


def zipped(path, files, compression=zipfile.ZIP_DEFLATED):
    path.parent.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(path, "w", compression) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return path


@pytest.mark.parametrize(
    "names",
    [["tiles.toml"], ["a/tiles.toml", "README.md", "__MACOSX/a/._tiles.toml"], ["a\\b\\tiles.toml"]],
)
def test_a_zip_is_a_mod(tmp_path, names):
    assert Catalog.load(zipped(tmp_path / "a.ZIP", dict.fromkeys(names, WALL))).tiles["wall"].glyph == "X"


def test_a_zip_brings_its_sprite_sheet(tmp_path):
    archive = shutil.make_archive(tmp_path / "a", "zip", ROOT / "examples" / "mods", "pixel_dungeon")
    assert Path(load_content([Path(archive)]).sheets[""].image).is_file()


def test_a_bad_zip_is_named_with_its_cause(riverdelve, tmp_path):
    zipped(tmp_path / "typo.zip", {"a/tiles.toml": "[wall]\nglyf = 1"})
    zipped(tmp_path / "huge.zip", {"tiles.toml": bytes(MAX_UNPACKED_BYTES + 1)})
    zipped(tmp_path / "odd.zip", {"tiles.toml": WALL}, zipfile.ZIP_BZIP2)
    (tmp_path / "cut.zip").write_bytes((tmp_path / "typo.zip").read_bytes()[:50])
    errors = riverdelve("check", "typo.zip", "huge.zip", "odd.zip", "cut.zip")[2].replace("\\", "/")
    for cause in ("typo.zip/a/tiles.toml: [wall] glyf", "64 MB", "Deflate", "cut.zip: this is not a zip"):
        assert cause in errors


def test_an_installed_zip_applies_and_a_stray_download_does_not_stop_the_game(riverdelve, tmp_path):
    mods = tmp_path / "data" / "riverdelve" / "mods"
    zipped(mods / "a.zip", {"tiles.toml": WALL})
    zipped(mods / "photos.zip", {"cat.jpg": ""})
    (mods / "b.rar").touch()
    code, level, errors = riverdelve("map", "caves")
    assert (code, level[:3], "photos.zip" in errors) == (0, "XXX", True)
    assert riverdelve("check")[2].splitlines()[-1] == "2 faults."


def test_taplo_accepts_every_data_file_and_rejects_a_typo(tmp_path):
    taplo = shutil.which("taplo", path=Path(sys.executable).parent) or "taplo"
    require(taplo)
    schemas = write_schemas(tmp_path)

    def lint(kind, text):
        schema = (schemas / f"{kind}.schema.json").as_uri()
        argv = [taplo, "lint", "--no-auto-config", "--schema", schema, "-"]
        return subprocess.run(argv, input=text, capture_output=True, cwd=tmp_path, check=False)

    for kind, paths in find_files([ASSETS, ASSETS / "starter_mod", *EXAMPLES], Faults()).items():
        for path in paths:
            ended = lint(kind, path.read_bytes().replace(b"#:schema", b"#"))
            assert ended.returncode == 0, (path, ended.stderr.decode())
        assert lint(kind, b"[wall]\nwalkabel = true").returncode == 1, kind
