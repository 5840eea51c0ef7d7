"""What a bot does while it is hunted."""

from collections.abc import Iterator

from benchmarks.bots.kit import Tool, tools
from benchmarks.bots.knowledge import Knowledge, blow, cost_of_fight, likes_light
from benchmarks.bots.styles import Style
from levelgen import flee_map
from levelgen.geometry import Cell
from riverdelve.autoplay.errands import step_to
from riverdelve.autoplay.perils import peril_at
from riverdelve.rules.actions import Action, Move, Shutter, Stairs, Wait
from riverdelve.rules.actions.abilities import path_of
from riverdelve.rules.actions.melee import foe_in_reach
from riverdelve.rules.aiming import flight, gap, heading, throw_range
from riverdelve.rules.flames import why_not_light
from riverdelve.rules.game import Game
from riverdelve.rules.world.entity import Actor


def lands_on(game: Game, tool: Tool, cell: Cell) -> bool:
    player = game.player
    if gap(player.cell, cell) > tool.reach or gap(player.cell, cell) <= tool.danger:
        return False
    if tool.ability:
        return path_of(game, player, tool.ability, cell, as_seen=True)[-1:] == [cell]
    return flight(game, player.cell, cell, throw_range(player), as_seen=True)[-1:] == [cell]


def set_lantern(game: Game, style: Style, *, lit: bool) -> Iterator[Action]:
    lit = style.uses_light and (lit or not style.uses_dark)
    if lit != game.lantern.lit and not (lit and (why_not_light(game, game.player) or game.lantern.oil < 3)):
        yield Shutter()


def blow_at(game: Game, foes: list[Actor]) -> Iterator[Action]:
    """The weakest that is in reach."""
    for foe in sorted(foes, key=lambda foe: foe.health.now * (1 + max(foe.mods.resist, 0))):
        step = heading(game.player.cell, foe.cell)
        if foe_in_reach(game, game.player, step) is foe:
            yield Move(*step)


def save_life(game: Game, style: Style, hunters: list[Actor]) -> Iterator[Action]:
    player = game.player
    near = [foe for foe in hunters if gap(foe.cell, player.cell) <= 2 or foe.ability_reach > 2]
    threat = sum(foe.attack + game.rules.flanking * (len(near) - 1) for foe in near)
    if player.health.now <= max(1.1 * threat - player.defence / 2, player.health.full / 6):
        for purpose in ("heal", "escape"):
            yield from (
                tool.on(player.cell)
                for tool in tools(game, style)
                if purpose in tool.purposes and not tool.aimed
            )


def run_away(game: Game, knowledge: Knowledge, threats: list[Cell]) -> Iterator[Action]:
    view, player = game.view, game.player
    steps = [cell for cell in view.free_steps(player.cell, "walk") if not peril_at(game, cell)]
    known = knowledge.chart(wary=False)
    way = known.way_to(known.having("stairs_down")) if game.mode.can_fall(game) else None
    if way == []:
        yield Stairs(True)
    if way and way[0] in steps and len(way) < min(gap(cell, way[-1]) for cell in threats) + 1:
        yield step_to(game, way[0])
    threats = [known.index(cell)[::-1] for cell in threats if known.area.contains(*cell)]
    values = flee_map(known.ways, threats, known.costs, limit=30).values

    def appeal(cell: Cell) -> float:
        return values[known.index(cell)] + 1.5 * (not player.has_flame and view.is_lit(*cell))

    steps = [cell for cell in steps if known.walkable[known.index(cell)]]
    if steps and appeal(best := min(steps, key=appeal)) < appeal(player.cell):
        yield step_to(game, best)


def use_tools(
    game: Game, style: Style, hunters: list[Actor], danger: float, *, kills: bool
) -> Iterator[Action]:
    player, foe = game.player, hunters[0]
    distance, fresh = (
        gap(player.cell, foe.cell),
        not foe.statuses and foe.cell not in game.stage.entities.cloud_at,
    )
    for tool in tools(game, style):
        purposes = tool.purposes
        if danger < (0.1 if tool.free else style.spends_above) or purposes & {"heal", "oil", "gain"}:
            continue
        if "harm" in purposes and not kills:
            continue
        if not tool.aimed:
            boon = "boon" in purposes and distance <= 3 and not player.statuses.keys() - {"creeping"}
            hamper = purposes & {"hamper", "trap"} and fresh and distance <= 3 and not tool.danger
            if boon or hamper or ("escape" in purposes and danger > 1 and not game.stage.entities.cloud_at):
                yield tool.on(player.cell)
        elif "trap" in purposes:
            dx, dy = heading(player.cell, foe.cell)
            between = player.cell[0] + dx, player.cell[1] + dy
            if kills and 1 < distance < 5 and between not in game.stage.entities.props_at:
                yield tool.on(between)
        elif purposes == {"flame"} or purposes == {"flame", "hamper"}:
            if likes_light(foe) < 0 and not game.view.is_lit(*foe.cell) and lands_on(game, tool, foe.cell):
                yield tool.on(foe.cell)
        elif ("harm" in purposes and distance > 1) or (purposes & {"still", "hamper"} and fresh):
            if lands_on(game, tool, foe.cell):
                yield tool.on(foe.cell)


def when_hunted(game: Game, style: Style, knowledge: Knowledge, hunters: list[Actor]) -> Iterator[Action]:
    player = game.player
    danger = cost_of_fight(game, hunters[:4]) / player.health.now
    nearest = min(gap(foe.cell, player.cell) for foe in hunters)
    may_kill = style.most_kills is None or game.growth.kills < style.most_kills
    yield from save_life(game, style, hunters)
    slower = all(foe.creature.speed < 100 or foe.mods.rooted or foe.mods.helpless for foe in hunters)
    can_slip = style.uses_dark and nearest > 1 + max(foe.senses.dark_sight for foe in hunters)
    flees = not may_kill or (danger > style.flees_above and (can_slip or slower or player.mods.haste > 0))
    leaning = sum(likes_light(foe) for foe in hunters)
    armed_by_light = any("lantern" in mods.condition for mods in player.conditional)
    if leaning < 0 or (armed_by_light and not flees and nearest > 1):
        yield from set_lantern(game, style, lit=True)
    elif flees or (leaning > 0 and nearest > 1):
        yield from set_lantern(game, style, lit=False)
    yield from use_tools(game, style, hunters, max(danger, flees * 0.2), kills=may_kill)
    if flees:
        yield from run_away(game, knowledge, [foe.cell for foe in hunters])
    targets = [foe for foe in hunters if may_kill or foe.health.now > 2 * blow(player.attack, foe)]
    yield from blow_at(game, targets)
    # Let them come, so as to strike first; but go after any that fights from a distance.
    if all(foe.ability_reach <= 2 and not foe.mods.reach for foe in hunters) and game.turn % 8:
        yield Wait()
    known = knowledge.chart(wary=False)
    if may_kill and (way := known.way_to(known.marking([foe.cell for foe in hunters]))) and len(way) < 12:
        yield step_to(game, way[0])
    yield from blow_at(game, hunters)
