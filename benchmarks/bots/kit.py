"""What a bot makes of its items and abilities, from the same effects that their descriptions are worded from."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from benchmarks.bots.styles import Style
from levelgen.geometry import Cell
from riverdelve.rules.actions import Action, Invoke, Throw, Use
from riverdelve.rules.actions.abilities import why_not_ready
from riverdelve.rules.components.cloud import Vapour
from riverdelve.rules.components.items import Item
from riverdelve.rules.components.light import Glow
from riverdelve.rules.data.ability import Ability
from riverdelve.rules.data.blueprint import Blueprint
from riverdelve.rules.data.effect import Effect
from riverdelve.rules.data.modifiers import total
from riverdelve.rules.data.perk import Perk
from riverdelve.rules.data.rulebook import Rulebook
from riverdelve.rules.game import Game

_HAMPERS = ("helpless", "rooted", "blind", "afraid", "confused")
_PURPOSES = {
    "damage": "harm", "strike": "harm", "heal": "heal", "grow": "gain", "reveal": "gain", "push": "hamper",
    "pull": "hamper", "swap": "hamper", "teleport": "escape", "mind": "escape", "sound": "noise", "steal": "rob",
}  # fmt: skip


class Tool(NamedTuple):
    name: str
    purposes: frozenset[str]
    aimed: bool
    reach: int
    #: How far from where it lands it could hurt its user.
    danger: int
    free: bool
    ability: Ability | None

    def on(self, cell: Cell) -> Action:
        if self.ability:
            return Invoke(self.ability.name, *cell)
        return Throw(self.name, *cell) if self.aimed else Use(self.name)


def _purposes(effects: list[Effect], book: Rulebook) -> Iterator[str]:
    for effect in effects:
        yield from _purposes(effect.parts(), book)
        if effect.action in _PURPOSES:
            yield _PURPOSES[effect.action]
        elif effect.action == "oil" and effect.amount > 0:
            yield "oil"
        elif effect.action == "light":
            yield "flame" if effect.lit else "snuff"
        elif effect.action == "status":
            status = book.statuses[effect.name]
            mods = total(status.all_modifiers)
            yield (
                "escape"
                if mods.unseen
                else "heal"
                if mods.mending > 0
                else "boon"
                if status.helpful
                else "hamper"
            )
            yield from ["harm"] * (effect.harm(book) > 1)
            yield from ["still"] * any(getattr(mods, flag) for flag in _HAMPERS)
        elif effect.action == "spawn" and effect.entity:
            kind = book.blueprints[effect.entity]
            cloud, perk = kind[Vapour].cloud, kind[Perk]
            yield from ["flame"] * (kind[Glow].light_radius > 0)
            if cloud:
                yield "escape" if cloud.opaque else "harm" if cloud.harm else "hamper"
            else:
                yield "trap" if perk.on_enter else "noise" if perk.on_turn else "boon"


def _danger(effects: list[Effect]) -> int:
    risky = (effect for effect in effects if effect.who == "any" and effect.area == "burst")
    return max(
        (effect.radius + (effect.action in ("spawn", "all")) for effect in risky if effect.radius), default=0
    )


@cache
def _tools_of(book: Rulebook, name: str) -> list[Tool]:
    item = book.blueprints[name][Item]
    ways = [(item.use, False), (item.thrown, True)] if not item.gear else []
    return [
        Tool(
            name,
            frozenset(_purposes(effects, book)),
            aimed,
            10,
            _danger(effects),
            aimed and item.reusable,
            None,
        )
        for effects, aimed in ways
        if effects
    ]


_abilities: dict[int, Tool] = {}


def _tool_for(book: Rulebook, ability: Ability) -> Tool:
    if id(ability) not in _abilities:
        purposes, aimed = frozenset(_purposes(ability.effects, book)), ability.aim != "self"
        free = not ability.spends and ability.oil < 60
        _abilities[id(ability)] = Tool(
            ability.name, purposes, aimed, ability.range, _danger(ability.effects), free, ability
        )
    return _abilities[id(ability)]


def tools(game: Game, style: Style) -> list[Tool]:
    """All that could be used now, the free first."""
    player, book = game.player, game.book
    found = [tool for name in player.pack.items for tool in _tools_of(book, name)]
    if style.simple:
        return [tool for tool in found if not tool.aimed and tool.purposes & {"heal", "oil", "gain"}]
    ready = (
        ability
        for ability in player.abilities
        if ability.effects and ability.name not in ("creep", "hide") and not why_not_ready(player, ability)
    )
    found += [_tool_for(book, ability) for ability in ready]
    banned = {"flame"} if not style.uses_light else set() if style.uses_dark else {"snuff"}
    return sorted((tool for tool in found if not tool.purposes & banned), key=lambda tool: not tool.free)


def worth(kind: Blueprint, style: Style) -> float:
    """Of a piece of gear. What has an `if` counts for half, and a trick for a little."""
    perk, value = kind[Perk], 0.0
    for mods in (kind[Item].gear, *perk.all_modifiers):
        fighting = mods.attack + 1.1 * mods.defence - 0.6 * mods.delay + 1.5 * mods.reach + mods.pierce / 2
        sneaking = style.prizes_sneak * mods.sneak - style.prizes_quiet * (mods.noise + mods.glare / 25)
        healing = (1.5 if style.uses_light else 9) * mods.dark_healing + mods.mending / 50
        healing -= (4 if style.uses_light else -1) * mods.no_healing
        seeing = 0.5 * mods.dark_sight * style.uses_dark + 0.15 * mods.hearing - mods.oil_use / 60
        moving = -0.7 * mods.step_delay + mods.swims + 2.5 * mods.flies + mods.steady_flame + mods.light_step
        value += (fighting + sneaking + healing + seeing + moving) * (0.5 if mods.condition else 1)
    return value + 1.5 * len(list(perk.triggers())) + 2 * len(perk.abilities) + 0.5 * len(perk.immune)
