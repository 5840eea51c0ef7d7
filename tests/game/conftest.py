from tests.drivers.command import riverdelve  # noqa: F401
