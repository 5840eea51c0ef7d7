"""Compiling kernels in a process of their own, before the game needs them.

In a thread, compiling would hold the GIL and make play stutter. A process shares only the disk cache.
"""

import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path


class WarmUp:
    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._considered = False

    def start(self) -> None:
        """Do nothing if it has been started, or if an earlier launch finished the job. It imports numba."""
        if self._considered:
            return
        self._considered = True
        from levelgen.jit_cache import warm_marker

        with suppress(OSError):
            if (marker := warm_marker()) and not marker.exists():
                quiet, folder = subprocess.DEVNULL, Path(__file__).parent.parent
                command = [sys.executable, "-m", __name__]
                self._process = subprocess.Popen(command, cwd=folder, stdin=quiet, stdout=quiet, stderr=quiet)

    def stop(self) -> None:
        """What it has compiled is kept, and the next launch goes on from there."""
        if self._process:
            self._process.kill()
            self._process.wait()


def compile_sight() -> None:
    """First, since a first screen needs it last: the game compiles its generator meanwhile."""
    from levelgen import fov

    fov.illuminate([[True]], [(0, 0)], (1, 1, 1), 1, viewer=(0, 0), gaps=False)
    fov.visible([[True]], 0, 0, 1, gaps=False)


def compile_a_turn() -> None:
    """What the first few keys need: paths, sound, and the cones of those on watch."""
    import numpy as np

    from levelgen import distances, exits, find_path, fov, sound_map

    ground, cone = np.ones((4, 4), np.bool_), {"facing": [(1, 0)], "arc": [90], "gaps": False}
    sound_map(ground.astype(np.uint8), [(0, 0, 3)])
    for costs in (None, np.arange(1, 17).reshape(4, 4)):
        distances(exits(ground), [(0, 0)], costs)
        find_path(ground if costs is None else costs, (0, 0), (3, 3), diagonal=1.01)
    fov.who_sees(ground, [(0, 0)], (3, 3), [5], **cone)  # type: ignore[arg-type]
    fov.visible_from_any(ground, [(0, 0)], [5], **cone)  # type: ignore[arg-type]
    fov.visible(ground, 0, 0, 3, facing=(1, 0), gaps=False)


def compile_the_rest() -> None:
    from levelgen import fov
    from levelgen.countryside.world import Countryside
    from levelgen.jit_cache import warm_marker
    from levelgen.recipes.run import generate
    from levelgen.view.stills import render_view
    from riverdelve.content.load import load_content
    from riverdelve.rules.modes.adventure.quest import start_adventure
    from riverdelve.rules.world.vision import SightRules

    content = load_content()
    for name in content.catalog.recipes:
        if painting := generate(name, 1, catalog=content.catalog).painting:
            painting()
    game = start_adventure(content.book, 1, SightRules())
    for algorithm in fov.ALGORITHMS:
        game.view.field_from(*game.player.cell, algorithm)
    render_view(Countryside(1, content.catalog.tiles, varied=True), None, 16, 9)
    if marker := warm_marker():
        marker.touch()


if __name__ == "__main__":
    compile_sight()
    compile_a_turn()
    if hasattr(os, "nice"):
        os.nice(15)
    compile_the_rest()
