from random import Random

import pytest

from tests.drivers.command import riverdelve  # noqa: F401


@pytest.fixture(autouse=True)
def fresh_seeds_are_the_same_each_time(monkeypatch):
    monkeypatch.setattr("secrets.randbelow", Random(1).randrange)
