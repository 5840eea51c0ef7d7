"""The one key that a new player most likely wants now."""

from riverdelve.rules.game import Game
from riverdelve.rules.routes.quest import RIVER
from riverdelve.rules.turns import can_heal

_LOW_OIL = 60
_SEASONED_LEVEL = 4


def next_hint(game: Game) -> tuple[str, str] | None:
    """A command, and what it would do. After the first few levels, only what is easy to miss."""
    hero, fighter, foes = game.hero, game.player.fighter, game.view.foes
    carried = [game.book.blueprints[name] for name in fighter.items]
    hurt, novice = 3 * fighter.health < 2 * fighter.max_health, hero.level < _SEASONED_LEVEL
    hunted = any(not foe.unaware for foe in foes)
    can_light = not hero.lantern and hero.oil > 0 and "snuffed" not in fighter.conditions
    has_remedy = any(kind.use and kind.use.heal for kind in carried)
    candidates = (
        (hunted and 3 * fighter.health < fighter.max_health and has_remedy, "inventory", "heal"),
        (novice and hunted, "fight", "fight"),
        (game.stage.tile(*game.player.cell).stairs_down, "descend", "go on"),
        (hero.oil < _LOW_OIL and any(kind.use and kind.use.oil for kind in carried), "inventory", "add oil"),
        (any(kind.gear and kind.gear.slot not in hero.equipped for kind in carried), "inventory", "equip"),
        (novice and bool(foes) and hero.lantern and not game.in_daylight, "lantern", "sneak"),
        (not foes and can_light and not game.in_daylight, "lantern", "relight"),
        (novice and hurt and not foes and can_heal(game), "rest", "rest"),
        (game.stage.info.key == RIVER, "descend", "travel"),
        (novice and not foes, "explore", "explore"),
    )
    return next(((command, purpose) for applies, command, purpose in candidates if applies), None)
