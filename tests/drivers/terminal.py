"""Runs a program in a pseudo-terminal, and reads its screen through pyte.

with Terminal(["riverdelve", "workshop"]) as game:
    game.wait_for("Turn 0")
    game.press("right", "Q")
    assert game.wait_for_exit() == 0
    game.assert_restored()
"""

import os
import select
import signal
import subprocess

import pyte
import pytest

from tests.drivers.programs import DEADLINE, environment, wait_until

termios = pytest.importorskip("termios", reason="needs a pseudo-terminal")
fcntl = pytest.importorskip("fcntl")

KEYS = {
    **{"up": "\x1b[A", "down": "\x1b[B", "right": "\x1b[C", "left": "\x1b[D"},
    **{"home": "\x1b[H", "end": "\x1b[F", "pageup": "\x1b[5~", "pagedown": "\x1b[6~"},
    **{"enter": "\r", "escape": "\x1b", "tab": "\t", "backspace": "\x7f"},
    **{"f1": "\x1bOP", "f2": "\x1bOQ", "f5": "\x1b[15~", "ctrl+c": "\x03", "ctrl+z": "\x1a"},
}


def _as_from_a_shell():
    fcntl.ioctl(0, termios.TIOCSCTTY, 0)
    signal.signal(signal.SIGHUP, signal.SIG_DFL)  # even if the tests run under nohup


class Terminal:
    def __init__(self, argv, *, columns=80, rows=24, env=None, cwd=None):
        self.screen = pyte.Screen(columns, rows)  # screen.buffer[y][x] has .data, .fg, .bg and .reverse
        self.output = bytearray()  # every byte that the program has written
        self._stream, self._usual_modes = pyte.ByteStream(self.screen), set(self.screen.mode)
        self._master, slave = os.openpty()
        termios.tcsetwinsize(self._master, (rows, columns))
        self._usual_settings = termios.tcgetattr(self._master)
        os.set_blocking(self._master, False)
        self.process = subprocess.Popen(
            argv,
            stdin=slave,
            stdout=slave,
            stderr=slave,
            cwd=cwd,
            env=environment({"TERM": "xterm-256color", "COLORTERM": "truecolor"} | (env or {})),
            start_new_session=True,
            preexec_fn=_as_from_a_shell,
        )
        os.close(slave)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.hang_up()
        self.process.kill()
        self.process.wait()

    @property
    def lines(self):
        return self.screen.display

    @property
    def text(self):
        return "\n".join(self.lines)

    def find(self, text):
        """The (x, y) where the text first shows, or None."""
        return next(((line.index(text), y) for y, line in enumerate(self.lines) if text in line), None)

    def send(self, data):
        """Type text, or bytes, as they are."""
        rest = data.encode() if isinstance(data, str) else data
        while rest:
            wait_until(lambda: select.select([], [self._master], [], 0)[1], lambda: self.text, self.read)
            rest = rest[os.write(self._master, rest) :]

    def press(self, *keys):
        """Each is a character or a name in KEYS."""
        for key in keys:
            self.send(key if len(key) == 1 else KEYS[key])
            if key == "escape":
                self.settle()  # or a "[" that came next would make it an escape sequence

    def paste(self, text):
        """As a terminal does: in brackets if the program has asked for them, and otherwise as if typed."""
        asked = self.output.rfind(b"\x1b[?2004h") > self.output.rfind(b"\x1b[?2004l")
        self.send(f"\x1b[200~{text}\x1b[201~" if asked else text)

    def click(self, x, y):
        self.send(f"\x1b[<0;{x + 1};{y + 1}M\x1b[<0;{x + 1};{y + 1}m")

    def hover(self, x, y):
        self.send(f"\x1b[<35;{x + 1};{y + 1}M")

    def scroll(self, lines):
        self.send(f"\x1b[<{65 if lines > 0 else 64};1;1M" * abs(lines))

    def resize(self, columns, rows):
        self.read(0)
        self.screen.resize(rows, columns)
        termios.tcsetwinsize(self._master, (rows, columns))

    def signal(self, number):
        self.process.send_signal(number)

    def hang_up(self):
        """Close the terminal, as a dropped SSH connection does."""
        if self._master is not None:
            os.close(self._master)
            self._master = None

    def read(self, timeout):
        """Take in whatever is written within the timeout, and return how many bytes that was."""
        if not select.select([] if self._master is None else [self._master], [], [], timeout)[0]:
            return 0
        try:
            data = os.read(self._master, 1 << 20)
        except OSError:  # the program has ended
            return 0
        self.output += data
        self._stream.feed(data)
        return len(data)

    def settle(self, quiet=0.1):
        """Read until the program has been silent for a moment, and return the number of bytes."""
        before = len(self.output)
        wait_until(lambda: not self.read(quiet), pause=lambda _: None)
        return len(self.output) - before

    def wait_until(self, condition, deadline=DEADLINE):
        def met():
            ended = self.process.poll() is not None
            if ended:
                self.settle(0)
            value = condition()
            assert value or not ended, f"it ended, with code {self.process.returncode}\n{self.text}"
            return value

        return wait_until(met, lambda: self.text, self.read, deadline)

    def wait_for(self, text, deadline=DEADLINE):
        """Wait for the text, and return its (x, y). The rest of that frame may follow: see `settle`."""
        return self.wait_until(lambda: self.find(text), deadline)

    def wait_for_exit(self):
        wait_until(lambda: self.process.poll() is not None, lambda: self.text, self.read)
        self.settle(0)
        return self.process.returncode

    def assert_screen_restored(self):
        assert self.screen.mode == self._usual_modes, "a mode (cursor, mouse, spare screen...) was left set"
        assert self.screen.cursor.attrs == self.screen.default_char, "a colour was left set"

    def assert_restored(self):
        self.assert_screen_restored()
        assert termios.tcgetattr(self._master) == self._usual_settings, "the terminal was left raw"
