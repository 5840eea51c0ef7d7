"""Runs a program in a real window, on an X server of its own.

with Desktop() as desktop, desktop.run(["riverdelve", "workshop", "--window"]) as game:
    game.wait_until_drawn()
    game.press("Right", "F5")
    game.screenshot().save("game.png")
    game.close()
    assert game.wait_for_exit() == 0
"""

import ctypes
import os
import subprocess
import tempfile

from PIL import ImageGrab

from tests.drivers.programs import DEADLINE, environment, require, wait_until


class Desktop:
    """An Xvfb with no window manager. One can serve many programs in turn."""

    def __init__(self, width=1600, height=1000):
        require("Xvfb", "xdotool", "setxkbmap")
        reader, writer = os.pipe()
        options = f"-displayfd {writer} -screen 0 {width}x{height}x24 -noreset -nolisten tcp"
        self._server = subprocess.Popen(
            ["Xvfb", *options.split()], pass_fds=[writer], stderr=subprocess.DEVNULL
        )
        os.close(writer)
        with os.fdopen(reader) as pipe:
            self.name = ":" + pipe.readline().strip()
        assert self.name != ":", "Xvfb did not start"
        self.tool("xdotool", "key", "Shift_L")  # the first key sent replaces the layout with its own

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._server.terminate()
        self._server.wait()

    def crash(self):
        self._server.kill()

    def run(self, argv, *, env=None, cwd=None):
        return Window(self, argv, env or {}, cwd)

    def set_layout(self, layout):
        """Such as "us", "de", "fr" or "ru"."""
        self.tool("setxkbmap", layout)

    def tool(self, *argv, check=True):
        env = environment({"DISPLAY": self.name})
        argv = [str(word) for word in argv]
        return subprocess.run(
            argv, env=env, check=check, capture_output=True, text=True, timeout=DEADLINE
        ).stdout


class Window:
    """Positions and sizes are in pixels. A cell of the font is 10x20."""

    def __init__(self, desktop, argv, env, cwd):
        self._desktop = desktop
        self._output = tempfile.TemporaryFile()  # noqa: SIM115
        env = environment({"DISPLAY": desktop.name} | env)
        self.process = subprocess.Popen(
            argv, env=env, cwd=cwd, stdin=subprocess.DEVNULL, stdout=self._output, stderr=self._output
        )
        try:
            search = "xdotool", "search", "--onlyvisible", "--class", "riverdelve"
            self.id = int(self.wait_until(lambda: desktop.tool(*search, check=False)).split()[0])
            self._xdotool("windowfocus", self.id)
        except BaseException:
            self.__exit__()
            raise

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self._output.close()

    @property
    def output(self):
        """Its standard output and standard error so far."""
        return os.pread(self._output.fileno(), 1 << 20, 0).decode(errors="replace")

    @property
    def box(self):
        """Left, top, right and bottom on the desktop."""
        lines = self._xdotool("getwindowgeometry", "--shell", self.id).split()
        x, y, width, height = (int(line.split("=")[1]) for line in lines[1:5])
        return x, y, x + width, y + height

    def press(self, *keys):
        """X's names, such as "a", "F5" or "ctrl+c"; or the codes of physical keys, such as "50+60"."""
        self._xdotool("key", *keys)

    def type(self, text):
        self._xdotool("type", "--", text)

    def hover(self, x, y):
        self._xdotool("mousemove", "--window", self.id, x, y)

    def click(self, x, y):
        self.hover(x, y)
        self._xdotool("click", 1)

    def scroll(self, lines):
        self._xdotool("click", "--repeat", abs(lines), "--delay", 10, 5 if lines > 0 else 4)

    def resize(self, width, height):
        self._xdotool("windowsize", self.id, width, height)

    def signal(self, number):
        self.process.send_signal(number)

    def close(self):
        """Press its close button. That is a message from the window manager, so we send it ourselves."""
        x11 = ctypes.CDLL("libX11.so.6")
        x11.XOpenDisplay.restype = ctypes.c_void_p
        connection = ctypes.c_void_p(x11.XOpenDisplay(self._desktop.name.encode()))
        protocols, delete = (
            x11.XInternAtom(connection, n, 0) for n in (b"WM_PROTOCOLS", b"WM_DELETE_WINDOW")
        )
        client_message, bits = 33, 32
        event = (ctypes.c_long * 24)(client_message, 0, 0, 0, self.id, protocols, bits, delete)
        x11.XSendEvent(connection, ctypes.c_ulong(self.id), 0, ctypes.c_long(0), event)
        x11.XCloseDisplay(connection)

    def screenshot(self):
        return ImageGrab.grab(self.box, xdisplay=self._desktop.name)

    def wait_until(self, condition, deadline=DEADLINE):
        def met():
            ended, value = self.process.poll() is not None, condition()
            assert value or not ended, f"it ended, with code {self.process.returncode}\n{self.output}"
            return value

        return wait_until(met, lambda: self.output, deadline=deadline)

    def wait_until_drawn(self):
        self.wait_until(lambda: self.screenshot().getbbox())

    def wait_for_exit(self):
        return self.process.wait(DEADLINE)

    def _xdotool(self, *words):
        return self._desktop.tool("xdotool", *words)
