"""A replay as an asciinema cast, or as a GIF."""

import json
from collections.abc import Callable, Iterator
from io import BytesIO

import numpy as np
from tcod.console import Console

from levelgen.looks import Picture
from levelgen.seed_text import spell_seed
from riverdelve.content.fonts import load_typeface
from riverdelve.display.terminal.encoder import FrameEncoder
from riverdelve.display.terminal.glyphs import GlyphTable
from riverdelve.display.terminal.palettes import TrueColour
from riverdelve.saves.replay import Recording
from riverdelve.ui.app import App
from riverdelve.ui.play.panel import seed_line
from riverdelve.ui.play.projector import Projector
from riverdelve.ui.play.replay import film_of

_COLUMNS, _ROWS = 80, 24
_MILLISECONDS, _LAST_MILLISECONDS = 100, 3000
_MOST_IN_GIF = 500  # Pillow holds every frame until the last is written


def _screens(app: App, recording: Recording, most: int) -> Iterator[Console]:
    """Evenly spaced, from the first to the last."""
    film = film_of(app, recording)
    projector = Projector(app, film)
    for position in np.linspace(0, film.length - 1, min(film.length, most)).round().astype(int).tolist():
        film.seek(position)
        if film.fault:
            raise ValueError(film.fault)
        console = Console(_COLUMNS, _ROWS)
        projector.draw(console, [seed_line(recording.seed)])
        if app.theme.changes_cells:
            frame = Picture(console.ch, console.fg.astype(np.float32), console.bg.astype(np.float32))
            console.ch[:], console.fg[:], console.bg[:] = app.theme.apply(frame)
        yield console


def cast_of(app: App, recording: Recording) -> bytes:
    """In asciicast version 2. Text reaches it only as cells, so none of it can be an escape code."""
    encoder = FrameEncoder(_COLUMNS, _ROWS, TrueColour(), GlyphTable("utf-8"))
    texts = [
        encoder.encode(screen).decode() for screen in _screens(app, recording, len(recording.actions) + 1)
    ]
    texts[0] = "\x1b[?25l\x1b[2J" + texts[0]
    events = [(index * _MILLISECONDS / 1000, "o", text) for index, text in enumerate(texts) if text]
    end = (len(texts) * _MILLISECONDS + _LAST_MILLISECONDS) / 1000, "o", f"\x1b[0m\x1b[{_ROWS}H\x1b[?25h"
    title = f"Riverdelve, seed {spell_seed(recording.seed)}"
    header = {"version": 2, "width": _COLUMNS, "height": _ROWS, "title": title}
    return "".join(json.dumps(line) + "\n" for line in (header, *events, end)).encode()


def gif_of(app: App, recording: Recording) -> bytes:
    """A long run is shown faster, by leaving out frames."""
    from PIL import Image

    from levelgen.cells import Cells
    from levelgen.export.font import draw_glyphs

    font = load_typeface(app.font).font
    first, *later = (
        Image.fromarray(draw_glyphs(Cells(screen.ch, screen.fg, screen.bg), font)).quantize(
            method=Image.Quantize.FASTOCTREE
        )
        for screen in _screens(app, recording, _MOST_IN_GIF)
    )
    file, durations = BytesIO(), [*[_MILLISECONDS] * len(later), _LAST_MILLISECONDS]
    first.save(file, "GIF", save_all=True, append_images=later, duration=durations, loop=0, optimize=False)
    return file.getvalue()


WRITERS: dict[str, Callable[[App, Recording], bytes]] = {".cast": cast_of, ".gif": gif_of}
