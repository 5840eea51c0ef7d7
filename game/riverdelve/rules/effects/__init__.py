"""The effect language. An effect is a subclass of Effect, and one entry here."""

from riverdelve.rules.data.effect import EFFECT_KINDS, Effect
from riverdelve.rules.effects.control import Group, Signal
from riverdelve.rules.effects.fixtures import Become
from riverdelve.rules.effects.goods import Give, Steal, Take
from riverdelve.rules.effects.health import Afflict, Cure, Damage, Grow, Heal, Strike
from riverdelve.rules.effects.land import Flood, Leave, Remember, Sleep
from riverdelve.rules.effects.making import ChangeTile, Create, Vanish
from riverdelve.rules.effects.motion import Pull, Push, Swap, Teleport
from riverdelve.rules.effects.senses import Light, Oil, Reveal, Say, Sound, Sway

EFFECTS: tuple[type[Effect], ...] = (
    *(Damage, Strike, Heal, Grow, Afflict, Cure),
    *(Push, Pull, Teleport, Swap),
    *(Create, ChangeTile, Become, Vanish),
    *(Light, Oil, Sound, Sway, Reveal, Say),
    *(Steal, Give, Take),
    *(Flood, Leave, Sleep, Remember),
    *(Signal, Group),
)

EFFECT_KINDS.update({str(kind.__struct_config__.tag): kind for kind in EFFECTS})
