"""What both drivers need: a clean environment, patience, and outside programs."""

import os
import shutil
import sys
import time

import pytest

DEADLINE = 90  # seconds: a first launch compiles kernels, perhaps on a busy machine

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX")

_ABOUT_THE_DISPLAY = (
    "DISPLAY",
    "WAYLAND_",
    "SDL_",
    "SSH_",
    "TMUX",
    "STY",
    "TERM",
    "COLORTERM",
    "NO_COLOR",
    "LC_",
)


def environment(changes):
    """Ours, less all that describes our own display. A change to None removes the variable."""
    kept = {name: value for name, value in os.environ.items() if not name.startswith(_ABOUT_THE_DISPLAY)}
    merged = kept | {"LANG": "C.UTF-8"} | changes
    return {name: str(value) for name, value in merged.items() if value is not None}


def wait_until(condition, describe=str, pause=time.sleep, deadline=DEADLINE):
    """Return the condition's first true value, or fail with `describe()`."""
    end = time.monotonic() + deadline
    while not (value := condition()):
        assert time.monotonic() < end, f"waited {deadline} s in vain\n{describe()}"
        pause(0.01)
    return value


def require(*programs):
    """Skip the test where a program is missing; but in CI, where nothing may go untried, fail."""
    if missing := [program for program in programs if not shutil.which(program)]:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {' and '.join(missing)}")
