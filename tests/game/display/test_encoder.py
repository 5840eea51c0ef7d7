import numpy as np
import pyte
import pytest
from tcod.console import Console
from wcwidth import wcwidth

from riverdelve.display.terminal.capabilities import choose_palette
from riverdelve.display.terminal.encoder import FrameEncoder
from riverdelve.display.terminal.glyphs import GlyphTable
from riverdelve.display.terminal.palettes import NoColour, SixteenColours, TrueColour
from riverdelve.display.terminal.xterm256 import Xterm256
from tests.drivers.programs import posix_only


class Screen:
    def __init__(self, columns, rows, palette):
        self.encoder = FrameEncoder(columns, rows, palette, GlyphTable("utf-8"))
        self.pyte = pyte.Screen(columns, rows)
        self._stream = pyte.ByteStream(self.pyte)
        self._stream.feed(b"\x1b[?7l")

    def show(self, console):
        self._stream.feed(data := self.encoder.encode(console))
        return data

    def looks(self):
        """Each cell, less the ink of blanks, which does not show."""
        cells = (self.pyte.buffer[y][x] for y in range(self.pyte.lines) for x in range(self.pyte.columns))
        return [cell._replace(fg="000000") if cell.data == " " else cell for cell in cells]


def shown(palette, *cells):
    console, screen = Console(len(cells), 1), Screen(len(cells), 1, palette)
    console.rgb[0] = [(ord(glyph), fg, bg) for glyph, fg, bg in cells]
    screen.show(console)
    return screen.looks()


def scribble(console, rng):
    some = rng.random(console.ch.shape) < rng.random()
    console.ch[some] = rng.choice([ord(glyph) for glyph in "  .#─é𝔸"], some.sum())
    for colours in console.fg, console.bg:
        colours[some] = rng.choice([0, 40, 250], (some.sum(), 3), p=[0.8, 0.1, 0.1])


@pytest.mark.parametrize("palette", [TrueColour, Xterm256, SixteenColours, NoColour])
def test_a_run_of_updates_ends_like_one_full_frame(palette):
    rng, console, screen = np.random.default_rng(1), Console(23, 11), Screen(23, 11, palette())
    for _ in range(15):
        scribble(console, rng)
        screen.show(console)
        fresh = Screen(23, 11, palette())
        fresh.show(console)
        assert screen.looks() == fresh.looks()
        assert screen.show(console) == b""


def test_only_what_shows_is_sent():
    console, screen = Console(20, 3), Screen(20, 3, TrueColour())
    screen.show(console)
    console.fg[:] = 9, 9, 9
    assert screen.show(console) == b""
    console.print(2, 1, "ab   c", fg=(100, 2, 3))
    assert screen.show(console) == b"\x1b[2;3H\x1b[38;2;100;2;3mab\x1b[3Cc"


def test_slight_changes_are_skipped_but_do_not_add_up():
    console, screen, sent = Console(1, 1), Screen(1, 1, TrueColour()), 0
    for level in range(60):
        console.bg[:] = level
        sent += bool(screen.show(console))
        assert abs(int(screen.looks()[0].bg[:2], 16) - level) <= TrueColour.paper_tolerance
    assert sent <= 20


@pytest.mark.parametrize(("size", "expected"), [((2, 1), ["xx ", "   "]), ((5, 4), ["xxx", "xxx"])])
def test_a_console_of_a_stale_size_is_fitted(size, expected):
    console, screen = Console(*size), Screen(3, 2, TrueColour())
    console.ch[:] = ord("x")
    screen.show(console)
    assert screen.pyte.display == expected


@pytest.mark.parametrize("encoding", ["utf-8", "latin-1"])
def test_every_code_point_becomes_one_printable_column(encoding):
    codes = np.array([*range(0x20000), 0xE0001, 0xF0000, 0x10FFFF, 0x110000, 0xFFFFFFFF], np.uint32)
    text = GlyphTable(encoding).encode(codes).tobytes().replace(b"\0", b"").decode()
    assert len(text) == len(codes)
    assert text.isprintable()
    assert {wcwidth(char) for char in set(text)} == {1}
    assert text.isascii() == (encoding != "utf-8")


def test_the_256_colours_keep_hue_and_exact_matches():
    cells = shown(Xterm256(), ("x", (255, 135, 0), (0, 0, 0)), ("x", (200, 200, 200), (10, 20, 90)))
    assert [(cell.fg, cell.bg) for cell in cells] == [("ff8700", "000000"), ("c6c6c6", "00005f")]


@pytest.mark.parametrize("palette", [Xterm256, SixteenColours])
def test_dim_glyphs_do_not_vanish(palette):
    rng = np.random.default_rng(2)
    grounds = rng.integers(0, 200, (1500, 3)) // rng.integers(1, 5, (1500, 1))
    cells = shown(palette(), *((".", tuple(bg + rng.integers(1, 30)), tuple(bg)) for bg in grounds))
    assert all(cell.data == "." and cell.fg != cell.bg for cell in cells)


def test_of_sixteen_colours_lava_and_a_selection_get_a_background_but_lit_stone_does_not():
    lava, selection = ("~", (255, 180, 40), (170, 50, 10)), ("a", (0, 0, 0), (120, 120, 120))
    cells = shown(SixteenColours(), lava, selection, ("#", (220, 180, 120), (125, 90, 55)))
    assert [cell.bg for cell in cells] == ["red", "white", "black"]


def test_without_colour_a_bright_background_is_reversed():
    white, black, lit = (255, 255, 255), (0, 0, 0), (90, 70, 40)
    cells = shown(
        NoColour(), ("a", black, (220, 190, 90)), (" ", white, white), ("b", white, lit), (" ", lit, lit)
    )
    assert [cell.reverse for cell in cells] == [True, True, False, False]
    assert {cell.bg for cell in cells} == {"default"}


@pytest.mark.parametrize(
    ("environment", "palette"),
    [
        ({"TERM": "xterm-256color", "COLORTERM": "truecolor", "NO_COLOR": ""}, TrueColour),
        ({"TERM": "xterm-256color", "COLORTERM": "truecolor", "NO_COLOR": "1"}, NoColour),
        ({"TERM": "xterm-kitty"}, TrueColour),
        ({"TERM": "screen-256color"}, Xterm256),
        ({"TERM": "xterm"}, SixteenColours),
        ({"TERM": "vt100"}, NoColour),
    ],
)
@posix_only
def test_the_environment_chooses_the_palette(environment, palette):
    assert type(choose_palette(environment)) is palette
