import numpy as np
import pytest

from levelgen import BLOB_CODES, Catalog, Looks, Rng, blob_cases, neighbour_codes
from levelgen.looks import Repainter

CATALOG = Catalog.load()


def drawn(*rows):
    """`?` is a cell that has not been seen."""
    names = {"#": "wall", ".": "floor", "+": "door", "?": "floor"}
    ids = np.array([[CATALOG.tiles.id_of(names[char]) for char in row] for row in rows], np.uint16)
    known = np.array([[char != "?" for char in row] for row in rows])
    glyphs = Looks(CATALOG.tiles, CATALOG.autotiles).picture(ids, known=known).glyphs
    return ["".join(map(chr, row)) for row in np.where(known, glyphs, ord("?"))]


def test_each_neighbour_has_its_bit():
    middle = np.zeros((3, 3), bool)
    middle[1, 1] = True
    assert neighbour_codes(middle, 8).tolist() == [[128, 2, 64], [8, 0, 4], [32, 1, 16]]
    assert neighbour_codes(middle).tolist() == [[0, 2, 0], [8, 0, 4], [0, 1, 0]]


def test_256_codes_reduce_to_47():
    assert sorted(set(blob_cases(np.arange(256)).tolist())) == list(range(47))
    assert BLOB_CODES[blob_cases(1 | 4 | 16 | 128)] == 1 | 4 | 16


def test_walls_join_along_their_open_faces():
    assert drawn("######", "#.#.##", "#+#.##", "#...##", "######") == [
        "┌─┬─┐ ",
        "│·│·│ ",
        "├+┘·│ ",
        "│···│ ",
        "└───┘ ",
    ]


def test_a_join_gives_away_no_unseen_room():
    assert drawn("...", "###", "?#?")[1] == "───"
    assert drawn("...", "###", ".#.")[1] == "─┬─"


@pytest.mark.parametrize(("arguments", "name"), [((np.zeros(3),), "mask"), ((np.zeros((2, 2)), 6), "bits")])
def test_bad_arguments_are_named(arguments, name):
    with pytest.raises(ValueError, match=name):
        neighbour_codes(*arguments)


def test_an_repainter_paints_each_frame_as_if_it_were_the_first():
    looks, rng = Looks(CATALOG.tiles, CATALOG.autotiles), Rng(3)
    repainter, ids = Repainter(looks), (rng.floats(9, 12) * len(CATALOG.tiles)).astype(np.uint16)
    for left in (0, 0, 0, 0, 5, 5):
        known = np.ones(ids.shape, bool)
        known[rng.below(9), rng.below(12)] = False
        ids[rng.below(9), rng.below(12)] = rng.below(len(CATALOG.tiles))
        wanted = looks.paint(ids, left, 2, known, hide=True)
        assert all(map(np.array_equal, repainter.paint(ids, left, 2, known), wanted))
