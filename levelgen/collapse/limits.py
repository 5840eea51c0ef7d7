"""The limits of a sample, which a recipe is checked against before any of the solver is loaded."""

MAX_SAMPLE_SIDE = 256
MAX_N = 6
