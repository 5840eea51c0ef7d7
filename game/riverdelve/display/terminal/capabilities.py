"""Which colours this terminal has. The environment says, so start-up never waits for a reply."""

import subprocess
import sys
from collections.abc import Mapping

from riverdelve.display.terminal.palettes import ColourMode, NoColour, SixteenColours, TrueColour
from riverdelve.display.terminal.xterm256 import Xterm256

_TRUE_COLOUR_NAMES = ("direct", "truecolor", "kitty", "alacritty", "wezterm", "foot", "ghostty", "iterm")


def choose_palette(environment: Mapping[str, str]) -> ColourMode:
    term = environment.get("TERM", "").lower()
    if environment.get("NO_COLOR") or term.startswith(("vt1", "vt2")) or term.endswith(("-m", "-mono")):
        return NoColour()
    in_screen = bool(environment.get("STY"))
    if environment.get("TMUX") and term.startswith(("tmux", "screen")):
        return TrueColour() if not in_screen and _tmux_shows_true_colour(environment) else Xterm256()
    if in_screen or term.startswith("screen"):  # GNU screen passes COLORTERM on, but garbles true colour
        return Xterm256() if "256" in term else SixteenColours()
    if environment.get("COLORTERM") in ("truecolor", "24bit") or sys.platform == "win32":
        return TrueColour()
    if any(name in term for name in _TRUE_COLOUR_NAMES):
        return TrueColour()
    return Xterm256() if "256" in term else SixteenColours()


def _tmux_shows_true_colour(environment: Mapping[str, str]) -> bool:
    """tmux takes any colour, but for a lesser terminal it rounds them in a way that hides dim glyphs."""
    question = ["tmux", "display-message", "-p", "#{client_termfeatures}"]
    try:
        features = subprocess.run(question, capture_output=True, timeout=1, env=environment).stdout.strip()
    except (OSError, subprocess.TimeoutExpired):
        return True
    return not features or b"RGB" in features
