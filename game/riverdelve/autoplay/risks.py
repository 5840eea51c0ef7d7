"""Single actions that are worth a question first, since the player can tell that they would do harm."""

from collections.abc import Iterable, Iterator

from levelgen.geometry import Cell
from riverdelve.autoplay.perils import peril_at
from riverdelve.rules.casting import Cast, cells_of, party, party_at
from riverdelve.rules.components.cloud import Vapour
from riverdelve.rules.data.effect import Effect
from riverdelve.rules.effects.making import Create
from riverdelve.rules.effects.motion import Swap, Teleport
from riverdelve.rules.game import Game

_SERIOUS = 2  # an effect's `harm` is 1 for what is merely unwelcome


def risk_of(game: Game, effects: Iterable[Effect], landing: Cell) -> str:
    """What the player's throw or ability would do to them, if it came down on this cell. Empty if nothing."""
    return next(_risks(game, effects, Cast(game, party(game.player), party_at(game, landing), "")), "")


def _element_of(game: Game, effect: Effect) -> str:
    kind = game.book.blueprints.get(effect.entity) if isinstance(effect, Create) else None
    return cloud.element if kind and (cloud := kind[Vapour].cloud) else effect.immunity()


def _risks(game: Game, effects: Iterable[Effect], cast: Cast) -> Iterator[str]:
    player, landing = game.player, cast.target.cell
    met = game.stage.entities.actor_at.get(landing)
    for effect in effects:
        if isinstance(effect, Teleport):
            carried = effect.to == "aim" and not met and game.stage.tile(*landing).walkable
        else:
            carried = isinstance(effect, Swap) and met is not None and "push" not in met.immune
        if carried and (peril := peril_at(game, landing)):
            yield f"It would put you in the {peril.name}."
        # A price that an ability always asks of its user is no accident.
        aimed = effect.target == "usual" and effect.who in ("any", "allies") and not effect.needs_user
        felt = aimed and _element_of(game, effect) not in player.immune and effect.harm(game.book) >= _SERIOUS
        if felt and player.cell in cells_of(effect, cast):
            yield "It would hurt you too."
        if not effect.radius and effect.target == "usual":
            yield from _risks(game, effect.parts(), cast)
