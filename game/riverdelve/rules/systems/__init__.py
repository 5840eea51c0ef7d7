"""The systems, as esper Processors."""

from riverdelve.rules.systems.base import System
from riverdelve.rules.systems.currents import Currents
from riverdelve.rules.systems.fields import Fields
from riverdelve.rules.systems.hazards import Hazards
from riverdelve.rules.systems.light import Flames, Sight
from riverdelve.rules.systems.locks import Machinery
from riverdelve.rules.systems.minds import Minds
from riverdelve.rules.systems.plot import Plot
from riverdelve.rules.systems.scheduler import Scheduler
from riverdelve.rules.systems.senses import Hearing, Watch
from riverdelve.rules.systems.sky import Sky
from riverdelve.rules.systems.statuses import StatusClock

#: In the order that they run, after each of the player's actions.
SYSTEMS: tuple[type[System], ...] = (
    Plot,
    Scheduler,
    Machinery,
    Watch,
    Minds,
    Currents,
    Hazards,
    StatusClock,
    Fields,
    Flames,
    Sky,
    Sight,
    Hearing,
)
