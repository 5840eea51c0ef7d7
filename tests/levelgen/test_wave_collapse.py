import numpy as np
import pytest

from levelgen import Catalog, CollapseError, DataError, GenerationError, Rng, generate, wave_collapse
from tests.levelgen.sketches import border, pieces


def grid(picture):
    return np.array([["#.+".index(symbol) for symbol in row] for row in picture.split()])


ROOMS = grid("""
    ###########
    #....######
    #....+....#
    #....####.#
    ##.######.#
    ##.####...#
    ##........#
    #######...#
    ###########
""")
MAZE = grid("""
    ##########
    #...#.....
    #.###.#.##
    #.#...#...
    ###.#####.
    #...#...#.
    #.#.#.###.
    ..#...#...
""")
CELLS = grid("##### #..## #..## #####")
CHECKS = grid("#. .#")


def windows(cells, n):
    height, width = cells.shape
    return {
        tuple(map(tuple, cells[y : y + n, x : x + n].tolist()))
        for y in range(height - n + 1)
        for x in range(width - n + 1)
    }


def allowed(sample, n, symmetry=8, wrap=True):
    if wrap:
        sample = np.tile(sample, (n, n))[: len(sample) + n - 1, : len(sample.T) + n - 1]
    views = [
        view for turns in range(4) for view in (np.rot90(sample, turns), np.rot90(sample, turns)[:, ::-1])
    ]
    return set().union(*(windows(view, n) for view in views[:symmetry]))


@pytest.mark.parametrize(
    ("n", "symmetry", "wrap"), [(1, 1, True), (2, 1, True), (3, 2, True), (3, 8, False), (4, 8, True)]
)
def test_every_window_is_one_of_the_sample_s(n, symmetry, wrap):
    result = wave_collapse(ROOMS, 37, 23, n=n, symmetry=symmetry, wrap_sample=wrap, seed=1)
    assert result.shape == (23, 37) and result.flags.c_contiguous and len(np.unique(result)) > 1
    assert windows(result, n) <= allowed(ROOMS, n, symmetry, wrap)


def test_symmetry_turns_the_sample_only_when_asked():
    stripes = grid("## ..")
    is_level = {
        symmetry: {
            bool(np.ptp(wave_collapse(stripes, 6, 6, symmetry=symmetry, seed=seed)[0]) == 0)
            for seed in range(12)
        }
        for symmetry in (1, 8)
    }
    assert is_level == {1: {True}, 8: {True, False}}


def test_values_come_as_often_as_in_the_sample_whatever_they_are():
    result = wave_collapse([[-5, 10**12, 10**12, 10**12]], 60, 60, n=1, seed=1)
    assert set(result.ravel().tolist()) == {-5, 10**12} and 0.22 < (result == -5).mean() < 0.28


def test_a_seed_repeats_and_a_fresh_one_can_be_read_back():
    fresh = wave_collapse(ROOMS, 30, 20, connected=[1, 2])
    assert np.array_equal(fresh, wave_collapse(ROOMS, 30, 20, connected=[1, 2], seed=fresh.seed))
    assert not np.array_equal(*(wave_collapse(ROOMS, 30, 20, seed=seed) for seed in (-1, "otter")))


@pytest.mark.parametrize("sample", [ROOMS, MAZE], ids=["rooms", "maze"])
@pytest.mark.parametrize("seed", range(3))
def test_the_floor_is_one_region_through_the_pins(sample, seed):
    assert pieces(wave_collapse(sample, 60, 40, seed=seed) > 0) > 1
    pinned = {(2, 2): 1, (58, 38): 1, (31, 21): 0, (59, 3): 0}
    result = wave_collapse(sample, 60, 40, connected={1, 2}, pinned=pinned, seed=seed)
    assert pieces(result > 0) == 1 and (result > 0).mean() > 0.2
    assert all(result[y, x] == value for (x, y), value in pinned.items())
    assert windows(result, 3) <= allowed(sample, 3)


def test_rooms_that_cannot_be_joined_are_filled_but_for_one():
    sample = np.pad(CELLS, 1)
    result = wave_collapse(sample, 30, 20, connected=1, seed=1)
    assert result.sum() == 4 and windows(result, 3) <= allowed(sample, 3)


def test_random_samples_give_a_right_result_or_say_why_not():
    rng, solved = Rng("samples"), 0
    for seed in range(30):
        sample, n = (rng.floats(rng.between(3, 7), rng.between(3, 7)) < 0.6).astype(int), rng.between(2, 3)
        try:
            result = wave_collapse(sample, 14, 11, n=n, connected=[1], pinned={(13, 10): 1}, seed=seed)
        except CollapseError as error:
            assert error.seed == seed
            continue
        solved += 1
        assert windows(result, n) <= allowed(sample, n) and pieces(result == 1) == 1 and result[10, 13]
    assert solved > 20


@pytest.mark.parametrize("size", [(1, 1), (2, 9), (9, 1)])
def test_a_grid_may_be_smaller_than_a_pattern(size):
    result = wave_collapse(ROOMS, *size, connected=[1], seed=1)
    assert result.shape == size[::-1] and pieces(result == 1) == 1


@pytest.mark.parametrize(
    ("sample", "options", "message"),
    [
        (CHECKS, {"pinned": {(4, 4): 0, (5, 4): 0}}, "pinned: no pattern .* near"),
        (np.arange(16).reshape(4, 4), {"wrap_sample": False, "symmetry": 1}, "cannot fill 9x9"),
        (CHECKS, {"connected": [1]}, "connected: .* stayed in 4[01] regions"),
        (ROOMS, {"connected": [7]}, "connected: the sample has none"),
        (ROOMS, {"connected": "floor"}, "connected must be a whole number"),
        (ROOMS, {"pinned": {(9, 0): 1}}, "pinned: the cell 9,0 is outside"),
        (ROOMS, {"pinned": {(0, 0): 7}}, "pinned: the value 7"),
        (ROOMS, {"pinned": {3: 1}}, "pinned: a key must be"),
        (ROOMS, {"n": 0}, "n must be at least 1"),
        (ROOMS, {"symmetry": 9}, "symmetry must be at most 8"),
        (CHECKS, {"wrap_sample": False}, "n is 3, but the sample is only 2x2"),
        ([[0, 1], [0]], {}, "sample must have rows"),
        ([[0.5]], {}, "sample must hold whole numbers"),
        ([], {}, "sample must be a grid"),
        (np.arange(900).reshape(30, 30), {}, "sample has 7,200 patterns, and the limit is 2,048"),
    ],
)
def test_an_error_names_its_cause(sample, options, message):
    with pytest.raises((ValueError, TypeError), match=message):
        wave_collapse(sample, 9, 9, seed=1, **options)


def test_a_grid_too_large_to_hold_is_refused():
    with pytest.raises(ValueError, match=r"width and height give .* the limit is"):
        wave_collapse(ROOMS, 4000, 4000)


def mod(tmp_path, fields):
    (path := tmp_path / "cellar.toml").write_text(
        f'size = [40, 24]\n[[steps]]\ndo = "wave_collapse"\n{fields}\n[[steps]]\ndo = "stairs"'
    )
    return Catalog.load(path)


def test_a_mod_draws_its_sample_with_tiles_entities_and_pins(tmp_path):
    fields = r"""
        sample = "########\n#mmm####\n#mrm....\n#mmm####\n##.#####\n##.#####"
        tiles = { m = "moss" }
        entities = { r = "rat" }
        pinned = [{ x = -5, y = 4, symbol = "r" }]
    """
    draft = generate("cellar", 1, catalog=mod(tmp_path, fields))
    assert ("rat", 35, 4) in [spawn[:3] for spawn in draft.spawns]
    assert draft.level.tile_at(34, 4, 0).name == "moss"
    assert pieces(draft.level.walkable(0)) == 1 and border(draft.level.having("solid", 0)).all()


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        (r'sample = "##\n#\n##"', "sample: the drawing is ragged: row 2"),
        ('sample = "#?"', "undefined symbol '\\?'"),
        ('sample = ".."', "border: the sample has no '#'"),
        ('pinned = [{ x = 1, y = 1, symbol = "Z" }]', "pinned: the sample has no 'Z'"),
        ('tiles = { m = "mos" }', "did you mean 'moss'"),
    ],
)
def test_a_fault_in_the_step_names_the_file_and_the_step(tmp_path, fields, message):
    with pytest.raises(DataError, match=rf"cellar\.toml: \[step 1, wave_collapse\].*{message}"):
        mod(tmp_path, fields)


def test_a_sample_that_cannot_make_its_border_says_so(tmp_path):
    with pytest.raises(GenerationError, match=r'step 1, wave_collapse: border: .* border = ""'):
        generate("cellar", 1, catalog=mod(tmp_path, r'sample = "#.\n.#"'))
