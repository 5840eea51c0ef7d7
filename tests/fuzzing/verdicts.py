"""What counts as a clear refusal. Any other error is a finding."""

from contextlib import contextmanager

from levelgen import Rng


class Refused(Exception):
    pass


@contextmanager
def may_refuse(*names):
    """The block may raise a ValueError that is safe to show, and has one of `names` if any are given."""
    try:
        yield
    except ValueError as error:
        text = str(error)
        is_named = not names or any(str(name) in text for name in names)
        is_stray = type(error.__cause__ or error).__module__.startswith("numpy") or "itself failed" in text
        if is_stray or not (text and is_named and text.replace("\n", "").isprintable()):
            raise
        raise Refused(text) from error


def verdict(attempt, seed, number):
    """The same seed and number give the same input."""
    try:
        attempt(Rng(seed, f"attempt {number}"))
    except Refused:
        return "refused"
    return "accepted"
