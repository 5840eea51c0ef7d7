import numpy as np
import pytest

from levelgen.seeds import Rng, chance_at, chance_grid, derive, hash_grid, order_of, resolve_seed


def test_the_stream_is_fixed_for_ever():
    assert Rng(1).random() == 0.9039662767589787
    assert chance_grid(derive(1), -3, 4, 1, 1).item() == 0.3841518980862154


def test_different_seeds_and_labels_give_different_keys():
    keys = [(0,), (-1,), (1,), ("",), ("01",), (7, 1), (7, 1, 0), (71,), (2**64,), (10**5000,), ("\ud800",)]
    assert len({derive(*key) for key in keys}) == len(keys)


def test_a_typed_number_is_that_number():
    assert derive("-7") == derive(-7)


def test_a_stream_goes_on_from_its_position_however_it_was_read():
    rng = Rng("a")
    values = [rng.random(), *rng.floats(200), rng.random()]
    assert values == Rng("a").floats(202).tolist()
    assert Rng("a", position=rng.position).random() == rng.random()


def test_the_kernel_and_the_grid_agree():
    grid = chance_grid(derive(5), -2, 10**12, 4, 3)
    assert grid.tolist() == [[chance_at(derive(5), x, 10**12 + y) for x in range(-2, 2)] for y in range(3)]


def test_choices_follow_their_odds():
    rng = Rng(2)
    assert {rng.between(-1, 1) for _ in range(99)} == {-1, 0, 1}
    assert np.mean([rng.weighted({0: 3, 1: 1}) for _ in range(4000)]) == pytest.approx(0.25, abs=0.03)


def test_a_seed_is_an_int_or_a_str():
    assert resolve_seed(0) == 0
    assert len({resolve_seed(None) for _ in range(5)}) > 1
    with pytest.raises(TypeError, match="seed"):
        resolve_seed(1.5)


def test_a_fraction_is_not_rounded_into_a_seed():
    with pytest.raises(TypeError, match="seed"):
        Rng(1.5)


@pytest.mark.parametrize("count", [0, 1, 2, 1024, 5000])
def test_hashes_are_ordered_even_where_only_their_lowest_bits_differ(count):
    hashes = hash_grid(1, 0, 0, count, 1)[0]
    for values in (hashes, hashes.argsort().astype(np.uint64)):
        assert np.array_equal(order_of(values), values.argsort())
