"""What a monster is likely to do about the player, from the same numbers that the rules use."""

from math import ceil
from typing import NamedTuple

from riverdelve.rules.awareness import HUNTING, ON_WATCH, SEARCHING
from riverdelve.rules.combat import melee_power, sneak_multiplier
from riverdelve.rules.game import Game
from riverdelve.rules.watching import alarm_rates
from riverdelve.rules.world.entity import Actor


class Fight(NamedTuple):
    """On average, with nobody else joining in. Blows and cost are for a foe that survives the first."""

    blows_to_win: int
    health_lost: int
    first_blow_kills: float  # the chance


def _damages(power: int, multiplier: int, target: Actor) -> list[int]:
    """Every outcome of a blow's dice, thinned where they are many."""
    blows, guards = range((power + 1) // 2, power + 1), range(target.defence + 1)
    return [
        max((blow * multiplier - guard) // (1 + max(target.mods.resist, 0)), 1)
        for blow in blows[:: len(blows) // 40 + 1]
        for guard in guards[:: len(guards) // 40 + 1]
    ]


def _mean(values: list[int]) -> float:
    return sum(values) / len(values)


def foresee_fight(game: Game, foe: Actor) -> Fight:
    player = game.player
    first = _damages(player.attack, sneak_multiplier(player, foe), foe)
    left = [foe.health.now - damage for damage in first if damage < foe.health.now]
    blows = 1 + (ceil(_mean(left) / _mean(_damages(player.attack, 1, foe))) if left else 0)
    pace = (
        foe.creature.speed
        * (100 + foe.mods.haste)
        / (player.creature.speed * max(100 + player.mods.haste, 10))
    )
    replies = (blows - foe.unaware if blows > 1 else 0) * pace * (1 + player.mods.delay / 10)
    lost = replies * _mean(_damages(melee_power(game, foe, player), 1, player))
    return Fight(blows, round(lost), 1 - len(left) / len(first))


def foresee_notice(game: Game, foe: Actor) -> str:
    """In words: what comes of the player's staying here, as they are."""
    state = foe.mind.state
    if state not in ON_WATCH:
        return {"fleeing": "It is running from you.", "lurking": "It is lying in wait."}.get(
            state, "It is after you."
        )
    if foe.mods.helpless:
        return "It can do nothing for now."
    [(rate, limit)] = alarm_rates(game, [foe])
    if game.rules.awareness == "sudden":
        return "It may notice you at any moment." if rate else "It cannot see you here."
    if not rate:
        return "It will sleep on, if you are quiet." if state == "asleep" else "It cannot see you here."
    goal = HUNTING if limit == HUNTING else SEARCHING
    turns = max(ceil((goal - foe.mind.alarm) / rate), 1)
    when = "next turn" if turns == 1 else f"in {turns} turns"
    if limit == HUNTING:
        return f"It will notice you {when}."
    cause = "your light" if game.player.has_flame else "your scent"
    result = "wake" if state == "asleep" else "alert" if foe.mods.rooted else "draw"
    return f"{cause.capitalize()} will {result} it {when}."
