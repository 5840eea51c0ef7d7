"""Carrying a draft's locks and machines over to its stage."""

import numpy as np

from levelgen.proof.board import has_locks
from levelgen.recipes.draft import Draft
from riverdelve.rules.world.lockwork import Lockwork
from riverdelve.rules.world.stage import TILES, Stage


def wire_up(stage: Stage, draft: Draft) -> None:
    """Call it once the stage has its entities: those in machines start asleep, if they ever sleep."""
    if not has_locks(draft) and not draft.machines:
        return
    for source, targets in draft.wires:
        stage.wires.setdefault(source, []).extend(targets)
    secrets = np.argwhere(stage.tiles.column("secret").take(stage.layers[TILES])).tolist()
    stage.lockwork = Lockwork(
        active=True,
        cues=[(machine.entrance, machine.cue) for machine in draft.machines],
        secrets=[(x, y) for y, x in secrets],
        foothold=stage.info.start,
    )
    for machine in draft.machines:
        for actor in stage.entities.actors_in(machine.room):
            if actor.conduct.asleep and actor.mind.state == "unaware":
                actor.mind.state = "asleep"
