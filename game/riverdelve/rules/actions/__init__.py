"""Everything that a creature can do. The player's keys and a monster's mind both produce these."""

from riverdelve.rules.actions.abilities import Invoke as Invoke, Learn as Learn
from riverdelve.rules.actions.base import Wait as Wait
from riverdelve.rules.actions.fittings import Close as Close, Peek as Peek, Shutter as Shutter, Tend as Tend
from riverdelve.rules.actions.handling import Drop as Drop, PickUp as PickUp, Throw as Throw, Use as Use
from riverdelve.rules.actions.melee import Melee as Melee, Pounce as Pounce
from riverdelve.rules.actions.moving import Climb as Climb, Move as Move, Stairs as Stairs

Action = (
    Wait | Move | Climb | Stairs | Melee | Pounce | Close | Peek | Shutter | Tend
    | PickUp | Drop | Use | Throw | Invoke | Learn
)  # fmt: skip

