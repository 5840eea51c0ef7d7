"""The one rule for taking a step, and the distances that follow from it. The code is in `levelgen.paths`."""

from levelgen.paths.distances import distances, path_from
from levelgen.paths.flood import UNREACHED, Distances
from levelgen.paths.steps import MAX_CLIMB, Exits, exits

__all__ = ["MAX_CLIMB", "UNREACHED", "Distances", "Exits", "distances", "exits", "path_from"]
