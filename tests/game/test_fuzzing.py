import pytest

from tests import fuzzing


def test_random_input_reaches_many_screens_and_breaks_none(tmp_path):
    assert len(fuzzing.mash(tmp_path, 1, 2500)) >= 8


@pytest.mark.parametrize(
    "fuzz", [fuzzing.fuzz_mods, fuzzing.fuzz_saves, fuzzing.fuzz_replays, fuzzing.fuzz_footage]
)
def test_mutated_files_are_accepted_or_clearly_refused(tmp_path, fuzz):
    assert set(fuzz(tmp_path, 1, 60)) == {"accepted", "refused"}
