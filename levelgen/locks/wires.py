"""What joins a switch to the things that it works."""

from typing import NamedTuple

from levelgen.geometry import Cell


class Wire(NamedTuple):
    """When the tile or an entity on `source` signals, the tile and entities on each target get the signal."""

    source: Cell
    targets: tuple[Cell, ...]
