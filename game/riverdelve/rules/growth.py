"""Experience, levels and talents."""

from levelgen.seeds import Rng
from riverdelve.rules.data.perk import Talent
from riverdelve.rules.events import LevelGained
from riverdelve.rules.game import Game


def experience_needed(level: int) -> int:
    """In all, to pass from `level` to the next."""
    return 8 * level * (level + 1)


def gain_experience(game: Game, amount: float) -> None:
    growth, player, rules = game.growth, game.player, game.rules
    growth.experience += round(amount)
    while growth.experience >= experience_needed(growth.level) and not game.ending:
        growth.level += 1
        player.health.full += rules.health_per_level
        player.health.now += rules.health_per_level
        player.strength.attack += growth.level % 2 == 0
        player.strength.defence += growth.level % 4 == 3
        growth.talents_due += bool(rules.talent_every) and growth.level % rules.talent_every == 0
        game.emit(LevelGained(growth.level))


def talents_on_offer(game: Game) -> list[Talent]:
    """They follow from the seed and the talents known, so putting off the choice changes little."""
    growth = game.growth
    if not growth.talents_due:
        return []
    # Every talent draws its place in the order, so that a higher level only adds to the choice.
    order = Rng(game.seed, "talents", len(growth.talents)).shuffled(game.book.talents.values())
    return [
        talent
        for talent in order
        if 0 < talent.level <= growth.level
        and not talent.challenge
        and talent.name not in growth.talents
        and (not talent.needs or any(name in growth.talents for name in talent.needs))
    ][: game.rules.talent_choices]
