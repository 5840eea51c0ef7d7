from riverdelve.display.terminal.repeats import Repeats
from riverdelve.events import Key


def test_a_key_that_comes_again_at_once_is_held_down():
    repeats, presses = Repeats(), [("l", 0), ("l", 0.03), ("l", 0.06), ("l", 0.3), ("j", 0.31)]
    assert [repeats.marked(Key(name), time).repeat for name, time in presses] == [
        False,
        True,
        True,
        False,
        False,
    ]
