import numpy as np
import pytest

from levelgen.data.faults import DataError
from levelgen.geometry import Rect
from levelgen.looks import Looks
from riverdelve.content.drawings import Drawings, built_in_drawings
from riverdelve.content.load import load_content

SHAPE = "[shapes]\nblock = '''\n" + "FFFFFFFFFFFF\n" * 12 + "'''\n"


@pytest.fixture(scope="module")
def content():
    return load_content()


def test_every_drawing_is_of_something_in_the_game(content):
    drawings, names = built_in_drawings(), set(content.catalog.tiles.names)
    assert set(drawings.tiles) <= names
    assert set(drawings.entities) <= set(content.book.blueprints)
    assert all(set(join.tiles) <= names for join in drawings.joins.values())


def test_shores_follow_the_land_but_not_the_unknown(content):
    tiles = content.catalog.tiles
    names = {".": "floor", "~": "water", "≈": "deep_water"}
    rows = [".....", ".~≈~.", ".~~~.", ".~~~.", "....."]
    ids = np.array([[tiles.id_of(names[char]) for char in row] for row in rows], np.uint16)

    def shores(x, y, known=None):
        codes = content.sprites.ground(Looks(tiles, content.catalog.autotiles), ids, Rect(0, 0, 5, 5), known)
        inks = content.sprites.atlas.inks[codes[y, x] - 0x110000].reshape(12, 12, 7)
        sides = {"N": inks[0, 5], "S": inks[-1, 5], "W": inks[5, 0], "E": inks[5, -1]}
        return "".join(side for side, ink in sides.items() if ink[:2].sum() < 0.6)

    assert [shores(1, 1), shores(2, 1), shores(2, 2), shores(3, 3)] == ["NW", "N", "", "SE"]
    assert shores(1, 1, np.indices((5, 5))[0] > 0) == "W"


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("[shapes]\nblock = 'FF'", "12 rows of 12"),
        (SHAPE + "[tiles]\nwall = { layers = ['blok'] }", "'block'"),
        (SHAPE + "[tiles]\nwall = { layers = ['block'] }", "not in the palette"),
        ("[palette]\nF = 'fg * 2'", "expected colours"),
        ("[tiles]\nwall = { join = 'edge' }", "edge"),
    ],
)
def test_a_faulty_drawing_is_named(tmp_path, text, fault):
    (tmp_path / "art.toml").write_text(text)
    with pytest.raises(DataError, match=rf"art\.toml.*{fault}"):
        Drawings(tmp_path)
