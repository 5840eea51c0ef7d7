"""The quiet way past a keeper: work every fitting of its lair, and it yields."""

from typing import NamedTuple

from levelgen.geometry import Cell
from riverdelve.rules.casting import Cast, party, run, trigger
from riverdelve.rules.components.keeper import Handling, Keeping
from riverdelve.rules.components.light import Torch
from riverdelve.rules.components.place import KEEPER
from riverdelve.rules.data.condition import ALWAYS, Condition
from riverdelve.rules.data.perk import Perk
from riverdelve.rules.effects.making import Vanish
from riverdelve.rules.events import Event
from riverdelve.rules.game import Game
from riverdelve.rules.growth import gain_experience
from riverdelve.rules.world.entity import Actor, Entity
from riverdelve.rules.world.stage import Stage


class Yielded(Event, frozen=True):
    """A keeper has been beaten without being killed."""

    actor: Actor


class Task(NamedTuple):
    """A fitting that is still to be worked. Moving into its cell works it, whatever the handling."""

    cell: Cell
    title: str
    work: Handling
    #: What must hold of whoever works it, as looking at it tells.
    condition: Condition
    seen: bool


def keeper_of(stage: Stage) -> Actor | None:
    return next(iter(stage.entities.members(KEEPER)), None)


def fittings_of(stage: Stage) -> list[Entity]:
    return [entity for entity in stage.entities.having(Keeping) if entity.kind[Keeping].fitting]


def tasks_of(stage: Stage) -> list[Task]:
    tasks = []
    for entity in fittings_of(stage):
        fitting, perk, torch = entity.kind[Keeping].fitting, entity.kind[Perk], entity.get(Torch)
        assert fitting
        if fitting.work != "none" and not (torch and torch.lit == (fitting.work == "light")):
            effects = perk.on_enter if fitting.work == "step" else perk.on_bump
            condition = effects[0].condition if effects else ALWAYS
            tasks.append(Task(entity.cell, entity.kind.title, fitting.work, condition, entity.sighting.seen))
    return tasks


def both_ways(keeper: Actor, stage: Stage, verb: str) -> str:
    """Such as "Slay the sexton, or ring the bells (2 to go)"."""
    fight, left = f"{verb} the {keeper.kind.title}", len(tasks_of(stage))
    rite = keeper.kind[Keeping].rite or "work its fittings"
    return f"{fight}, or {rite} ({left} to go)" if left else fight


def settle_rite(game: Game) -> None:
    """With the last fitting worked, the keeper goes. It leaves what it carried, and is worth a kill."""
    stage, rules = game.stage, game.rules
    if not fittings_of(stage) or tasks_of(stage) or not (keeper := keeper_of(stage)):
        return
    trigger(game, keeper, "on_yield")
    run([Vanish()], Cast(game, party(keeper), party(keeper), ""))
    game.say(f"You have overcome the {keeper.kind.title}.", "good")
    game.emit(Yielded(keeper))
    gain_experience(game, keeper.creature.experience * max(rules.kill_share, rules.evasion_share))
