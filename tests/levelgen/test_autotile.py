import numpy as np
import pytest

from levelgen import BLOB_CODES, Catalog, Looks, Rng, blob_cases, neighbour_codes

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


def test_a_tile_joins_by_the_codes_of_its_own_mask():
    looks, rng, tiles = Looks(CATALOG.tiles, CATALOG.autotiles), Rng(3), CATALOG.tiles
    joining = np.flatnonzero((tiles.column("autotile") != "") | (tiles.column("joins") != ""))
    ids, known = joining[(rng.floats(30, 40) * len(joining)).astype(int)], rng.floats(30, 40) < 0.8
    wanted = np.full(ids.shape, -1)
    for name, table in CATALOG.autotiles.items():
        members, is_mass = tiles.column("autotile")[ids] == name, table.bits == 8
        joined = np.where(known, members | (tiles.column("joins")[ids] == name), is_mass)
        wanted[members] = neighbour_codes(joined, table.bits, outside=is_mass)[members]
    assert np.array_equal(looks.codes(ids, known), wanted) and len(np.unique(wanted)) > 30
