"""The ways that a bot can play. An ablation is the best bot with one choice removed, and the rest tuned again."""

from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Style:
    name: str
    #: Whether it ever douses, snuffs or hides; and whether it ever has a flame alight.
    uses_dark: bool = True
    uses_light: bool = True
    #: Only explore, Tab, rest, equip and drink.
    simple: bool = False
    most_kills: int | None = None
    #: It picks a fight with an unaware foe that would cost less than this share of its health.
    preys_below: float = 0.12
    #: It runs from a fight, and spends its supplies on one, that would cost more than these shares.
    flees_above: float = 0.6
    spends_above: float = 0.4
    rests_below: float = 0.75
    #: Turns that it spends on a floor before it heads for stairs that it knows.
    lingers: int = 220
    creeps_within: int = 5
    #: What a point of each is worth to it in gear, where a point of attack is 1.
    prizes_quiet: float = 0.5
    prizes_sneak: float = 0.9


BEST = Style("the best bot")
ALWAYS_LIT = replace(
    BEST,
    name="never douses, snuffs or hides",
    uses_dark=False,
    preys_below=0.3,
    prizes_quiet=0.1,
    prizes_sneak=0.3,
)
NEVER_LIT = replace(BEST, name="never lights a flame", uses_light=False, preys_below=0.05, lingers=200)
GHOST = replace(BEST, name="a ghost, with at most ten kills", most_kills=10, preys_below=-1, flees_above=0.1)
SIMPLE = replace(ALWAYS_LIT, name="only explore, Tab, rest, equip and drink", simple=True, lingers=10_000)
STYLES = {"best": BEST, "lit": ALWAYS_LIT, "dark": NEVER_LIT, "ghost": GHOST, "simple": SIMPLE}
