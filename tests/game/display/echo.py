"""A program for the drivers to run: it shows each event, and appends it to the file in ECHO_LOG.

Usage: echo.py [terminal|window|auto]. `!` raises, and `w` works for a moment.
"""

import os
import sys
import time
from pathlib import Path

from tcod.console import Console

from riverdelve.display import DisplayError, open_display
from riverdelve.events import Key, Quit


def log(line):
    with Path(os.environ["ECHO_LOG"]).open("a", encoding="utf-8") as file:
        print(line, file=file)


def draw(display, last):
    console = Console(*display.size())
    console.print(0, 0, f"size {console.width}x{console.height}.")
    console.print(0, 1, last)
    console.print(0, 2, "  ┌─┐é", fg=(255, 128, 0), bg=(0, 0, 200))
    console.ch[-1, -1] = ord("$")
    display.present(console)
    return console.width, console.height


def act(display, event):
    if event == Key("!"):
        raise RuntimeError("asked to fail")
    if event == Key("w"):
        log("working")
        time.sleep(0.5)
        log("worked")


def run(display):
    size, events = draw(display, "ready"), []
    log(f"ready {type(display).__name__} {size}")
    while Quit() not in events:
        events = display.events(60)
        for event in events:
            log(repr(event))
            act(display, event)
        before, size = size, draw(display, repr(events[-1:]))
        if size != before:
            log(f"size {size}")


if __name__ == "__main__":
    try:
        with open_display(None if sys.argv[1] == "auto" else sys.argv[1]) as display:
            run(display)
    except DisplayError as error:
        sys.exit(str(error))
    print("goodbye", flush=True)
    log("saved")
