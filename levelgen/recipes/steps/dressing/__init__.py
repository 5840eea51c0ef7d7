"""The steps that fill a level once it has its shape."""

from levelgen.recipes.draft import Step
from levelgen.recipes.steps.dressing import contents, scenery, water, waterworks

STEPS: tuple[type[Step], ...] = (*water.STEPS, *waterworks.STEPS, *scenery.STEPS, *contents.STEPS)
