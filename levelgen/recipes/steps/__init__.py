"""Every kind of recipe step, by the name that its `do` field gives."""

from levelgen.recipes.draft import Step
from levelgen.recipes.steps import dressing, files, plot, rivers, rooms, terrain

STEP_KINDS: dict[str, type[Step]] = {
    str(kind.__struct_config__.tag): kind
    for group in (rooms, dressing, plot, terrain, rivers, files)
    for kind in group.STEPS
}
