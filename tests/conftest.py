import gc

from hypothesis import settings

from tests.drivers.command import riverdelve  # noqa: F401
from tests.drivers.pasting import pasted  # noqa: F401

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")
gc.set_threshold(10_000)


def pytest_collection_finish():
    """The modules and the tests last to the end, so the collector need not keep scanning them."""
    gc.freeze()
