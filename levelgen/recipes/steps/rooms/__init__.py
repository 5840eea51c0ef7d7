"""The steps that shape a dungeon. All work on layer 0."""

from levelgen.recipes.draft import Step
from levelgen.recipes.steps.rooms import built, examples, natural, repairs

STEPS: tuple[type[Step], ...] = (*built.STEPS, *natural.STEPS, *examples.STEPS, *repairs.STEPS)
