import random
from itertools import pairwise

import pytest

from riverdelve.display.terminal.parser import InputParser
from riverdelve.display.terminal.sequences import SEQUENCES, Suspend
from riverdelve.events import NAMED_KEYS, Click, Hover, Key, Paste, Quit, Scroll

MEANINGFUL = {
    b"j": [Key("j")],
    "é€ ".encode(): [Key("é"), Key("€"), Key(" ")],
    "рЮх".encode(): [Key("р", "h"), Key("Ю", ">"), Key("х", "[")],
    b"\r\x7f\t\x13": [Key("enter"), Key("backspace"), Key("tab"), Key("ctrl+s")],
    b"\x03\x1a": [Quit(), Suspend()],
    b"\x1b[A\x1bOB\x1b[1~\x1b[6~": [Key("up"), Key("down"), Key("home"), Key("pagedown")],
    b"\x1b[1;2D\x1b[c\x1b[7$": [Key("shift+left"), Key("shift+right"), Key("shift+home")],
    b"\x1bOP\x1b[15~\x1b[[E\x1b[24~": [Key("f1"), Key("f5"), Key("f5"), Key("f12")],
    b"\x1bOq\x1bOy\x1bOk\x1bOM": [Key("1"), Key("9"), Key("+"), Key("enter")],
    b"\x1b[E\x1bOE\x1b[G\x1bOu": [Key("5")] * 4,
    b"\x1b[<0;300;2M\x1b[<35;1;1M\x1b[<64;1;1M": [Click(299, 1), Hover(0, 0), Scroll(-1)],
    b"\x1bO2x\x1b[1;2q\x1bO1;2y\x1bO2u": [Key("shift+up"), Key("shift+end"), Key("shift+pageup"), Key("5")],
    "j\x1b[200~Qé\x03\x1b[A\rR\x1b[201~k".encode(): [Key("j"), Paste("Qé[A\rR"), Key("k")],
    b"\x1b[200~\x1b[201~": [Paste("")],
    b"\x1b[M \xc8\x22": [Click(167, 1)],
    b"\x1b\x1b[A\x1bj": [Key("escape"), Key("up"), Key("escape"), Key("j")],
}
MEANINGLESS = [
    *(b"\x1b[?64;1;2c", b"\x1b[1;2R", b"\x1b[?2026;2$y", b"\x1b[4;2$y", b"\x1b[I", b"\x1b[201~", b"\x1b(B"),
    *(b"\x1b]11;rgb:0000/0000/0000\x07", b"\x1bP>|tmux 3.3\x1b\\", b"\x1b_Gi=1;OK\x1b\\", b"\x1bO2P"),
    *(b"\x1b[<0;1;1m", b"\x1b[<2;1;1M", b"\x1b[<0;0;0M", b"\x1b[<0;-1;;M", b"\x1b[<66;1;1M", b"\x1b[999~"),
    *(b"\x1b[<0;" + b"9" * 5000 + b";1M", b"\x1b[[Z", b"\xff\xfe", b"\xc3", b"\xed\xa0\x80", b"\x00"),
    "\u200b\u202e\x85".encode(),
]


def parse(*chunks):
    parser = InputParser()
    return [event for chunk in chunks for event in parser.feed(chunk, 0)] + parser.feed(b"", 60)


@pytest.mark.parametrize("data", MEANINGFUL)
def test_sequences(data):
    assert parse(data) == MEANINGFUL[data]


@pytest.mark.parametrize("data", MEANINGLESS, ids=lambda data: repr(data[:20]))
def test_replies_and_rubbish_are_never_keys(data):
    assert parse(b"a" + data + b"z") == [Key("a"), Key("z")]


def test_every_named_key_can_be_typed():
    assert set(NAMED_KEYS) - {"ctrl+c"} <= {key.name for key in SEQUENCES.values() if isinstance(key, Key)}


def test_escape_is_prompt_but_a_started_sequence_may_be_slow():
    parser = InputParser()
    assert parser.feed(b"\x1b", 0) == []
    assert parser.feed(b"", 0.05) == [Key("escape")]
    assert parser.feed(b"\x1b[<0;1", 1) + parser.feed(b"", 1.2) == []
    assert parser.feed(b"0;5M", 1.3) == [Click(9, 4)]


def test_a_busy_game_does_not_split_a_sequence():
    parser = InputParser()
    assert parser.feed(b"\x1b", 0) + parser.feed(b"[A", 5) == [Key("up")]


def test_a_sequence_that_never_ends_does_not_swallow_the_keyboard():
    parser = InputParser()
    assert parser.feed(b"\x1b]", 0) + parser.feed(b"k", 0.4) + parser.feed(b"", 0.6) == []
    assert parser.feed(b"j", 0.7) == [Key("j")]
    assert parse(b"\x1b]0;\x03", b"\x1b[1;\x03", b"\x1b[M\x03") == [Quit()] * 3


def cut(data, rng):
    cuts = sorted({0, len(data), *(rng.randrange(len(data)) for _ in range(12))})
    return [data[start:end] for start, end in pairwise(cuts)]


def test_it_does_not_matter_where_reads_end():
    rng = random.Random(1)
    for _ in range(500):
        parts = rng.choices([*MEANINGFUL, *MEANINGLESS], k=6)
        assert parse(*cut(b"".join(parts), rng)) == [e for part in parts for e in MEANINGFUL.get(part, [])]


def test_noise_gives_only_valid_events():
    rng = random.Random(2)
    alphabet = [*b"\x1b\x1b\x1b\x1b[[[O]P<M;;~$\\0123" * 8, *range(256)]
    for _ in range(2000):
        data = bytes(rng.choices(alphabet, k=40))
        events = parse(data)
        assert parse(*cut(data, rng)) == events
        for key in (event for event in events if isinstance(event, Key)):
            assert key.name in NAMED_KEYS or (len(key.name) == 1 and key.name.isprintable())


def test_no_part_of_a_huge_paste_is_a_key_and_one_with_no_end_is_given_up():
    paste, key = parse(b"\x1b[200~", *[b"Q" * 65536] * 20, b"\x1b[2", b"01~j")
    assert (set(paste.text), key) == ({"Q"}, Key("j"))
    assert len(paste.text) < 65536
    assert parse(b"\x1b[200~lost") == [Paste("lost")]
