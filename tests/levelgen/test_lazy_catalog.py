"""The catalog reads no more than a level needs, and misses no fault by it."""

import pickle
import subprocess
import sys

import pytest

from levelgen import Catalog, DataError, generate
from levelgen.assets import ASSETS
from levelgen.data.faults import Faults
from levelgen.data.mods import find_files

PROGRAM = r"""
import sys
opened = []
sys.addaudithook(lambda event, details: event == "open" and opened.append(str(details[0])))
import levelgen
levelgen.Catalog.load().recipe("caves")
print(*sorted(path.replace("\\", "/").rpartition("/")[2] for path in opened if path.endswith(".toml")))
print(*sys.modules)
"""


def test_loading_opens_few_files_and_few_modules():
    lines = subprocess.run([sys.executable, "-c", PROGRAM], capture_output=True, text=True, check=True).stdout
    files, modules = (line.split() for line in lines.splitlines())
    assert "caves.toml" in files and "stronghold.toml" not in files and "biomes.toml" not in files
    heavy = "numba", "PIL", "levelgen.terrain.perlin", "levelgen.collapse.wave", "levelgen.export"
    assert not set(heavy) & set(modules)


def test_what_is_read_late_is_sound_and_the_same():
    faults = Faults()
    whole, lazy = Catalog(find_files([ASSETS], faults), faults), Catalog.load()
    whole.check_references(whole.names())
    faults.raise_any()
    assert "vault" in whole.layers and "vault" not in lazy.layers
    assert lazy.recipe("ruins") is lazy.recipes["ruins"]
    for catalog in (lazy, pickle.loads(pickle.dumps(Catalog.load()))):
        for table in ("recipes", "vaults", "machines", "patterns", "palettes", "biomes"):
            assert list(getattr(catalog, table).items()) == list(getattr(whole, table).items())


def test_a_mod_is_checked_at_once_against_what_has_not_been_read(tmp_path):
    (tmp_path / "recipes").mkdir()
    (recipe := tmp_path / "recipes" / "caves.toml").write_text(
        'steps = [{ do = "miniworld", palette = "reglar" }]'
    )
    with pytest.raises(DataError, match="did you mean 'regular'"):
        Catalog.load(tmp_path)
    recipe.write_text('verify = false\nsteps = [{ do = "vaults", count = 0 }]')
    assert not generate("caves", 1, catalog=Catalog.load(tmp_path)).level.walkable(0).any()
