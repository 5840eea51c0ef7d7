"""Everything that a creature can do. The player's keys and a monster's mind both produce these."""

from riverdelve.rules.actions.abilities import Invoke as Invoke
from riverdelve.rules.actions.abilities import Learn as Learn
from riverdelve.rules.actions.base import Wait as Wait
from riverdelve.rules.actions.fittings import Close as Close
from riverdelve.rules.actions.fittings import Peek as Peek
from riverdelve.rules.actions.fittings import Shutter as Shutter
from riverdelve.rules.actions.fittings import Tend as Tend
from riverdelve.rules.actions.handling import Drop as Drop
from riverdelve.rules.actions.handling import PickUp as PickUp
from riverdelve.rules.actions.handling import Throw as Throw
from riverdelve.rules.actions.handling import Use as Use
from riverdelve.rules.actions.melee import Melee as Melee
from riverdelve.rules.actions.melee import Pounce as Pounce
from riverdelve.rules.actions.moving import Climb as Climb
from riverdelve.rules.actions.moving import Move as Move
from riverdelve.rules.actions.moving import Stairs as Stairs
from riverdelve.rules.actions.trading import Trade as Trade
from riverdelve.rules.actions.travelling import Travel as Travel

Action = (
    Wait | Move | Climb | Stairs | Melee | Pounce | Close | Peek | Shutter | Tend
    | PickUp | Drop | Use | Throw | Invoke | Learn | Travel | Trade
)  # fmt: skip
