import json

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from levelgen.data.files import read_json
from levelgen.seed_text import parse_seed, seed_in_name, spell_seed


@pytest.mark.parametrize(
    ("typed", "seed"),
    [(" 42\xa0", 42), ("007", "007"), ("a\xa0b", "a b"), ("e\u0301", "é"), ("a\\u00a0b", "a\xa0b")],
)
def test_text_that_looks_the_same_is_the_same_seed(typed, seed):
    assert parse_seed(typed) == seed


@pytest.mark.parametrize("typed", ["", " ", "x" * 201, "a\nb", "\x1b[2J", "a\u200bb", "\\u001b", "\\ud800"])
def test_a_seed_that_could_not_be_shown_is_refused(typed):
    with pytest.raises(ValueError, match="seed"):
        parse_seed(typed)


@given(
    st.text(
        st.sampled_from("\\u0aU2 .1-\xa0é\u0301種/\u037e🐉") | st.characters(categories="LMNPS"), min_size=1
    )
)
@example("\\u005cu0041")
@example("\\u0020a  b\\u00a0")
def test_a_seed_can_be_typed_back_from_the_screen(typed):
    if typed.strip():
        shown = spell_seed(seed := parse_seed(typed))
        assert parse_seed(shown) == seed
        assert shown.isprintable()
        assert max(shown) < "\u0530"


def test_different_seeds_get_different_names_and_plain_ones_keep_theirs():
    seeds = ["a/b", "a_b", "a\\b", "x" * 100, "x" * 101, "..", "con"]
    assert len({seed_in_name(seed) for seed in seeds} - {"..", "con"}) == len(seeds)
    assert [seed_in_name(seed) for seed in (-1, "42.2", "my é")] == ["-1", "42.2", "my é"]


def test_json_that_a_program_wrote_is_read_exactly(tmp_path):
    (tmp_path / "a.json").write_text(json.dumps("a\xa0e\u0301", ensure_ascii=False), encoding="utf-8")
    assert read_json(tmp_path / "a.json") == "a\xa0e\u0301"
