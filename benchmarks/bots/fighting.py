"""What a bot does while it is hunted."""

from collections.abc import Iterator

from benchmarks.bots.kit import Tool, tools, use_on_self
from benchmarks.bots.knowledge import IMPATIENT, Knowledge, cost_of_fight, likes_light, pace, wants_light
from levelgen import flee_map
from levelgen.geometry import Cell
from levelgen.movement import UNREACHED, distances
from riverdelve.autoplay.errands import step_to
from riverdelve.autoplay.known_paths import KnownMap
from riverdelve.autoplay.perils import peril_at
from riverdelve.rules.actions import Action, Invoke, Move, Shutter, Stairs, Wait
from riverdelve.rules.actions.abilities import cast_of, path_of
from riverdelve.rules.actions.melee import foe_in_reach
from riverdelve.rules.aiming import flight, gap, heading, throw_range
from riverdelve.rules.combat import melee_power
from riverdelve.rules.components.light import Glow
from riverdelve.rules.conditions import holds
from riverdelve.rules.events import Struck
from riverdelve.rules.flames import why_not_light
from riverdelve.rules.game import Game
from riverdelve.rules.world.entity import Actor
from riverdelve.rules.world.vision import LIT

_CHASES_FOR = 50


def lands_on(game: Game, tool: Tool, cell: Cell) -> bool:
    """Whether it can be used on that cell, without hurting its user."""
    player = game.player
    if not tool.danger < gap(player.cell, cell) <= tool.reach:
        return False
    if not tool.ability:
        return flight(game, player.cell, cell, throw_range(player), as_seen=True)[-1:] == [cell]
    cast = cast_of(game, player, tool.ability, cell)
    fits = holds(tool.ability.condition, game.view, cast.source, cast.target)
    return fits and path_of(game, player, tool.ability, cell, as_seen=True)[-1:] == [cell]


def set_lantern(knowledge: Knowledge, *, lit: bool) -> Iterator[Action]:
    """As far as the style has a choice."""
    game, style = knowledge.game, knowledge.style
    lit = style.uses_light and (lit or not style.uses_dark)
    if lit != game.lantern.lit and not (lit and (why_not_light(game, game.player) or game.lantern.oil < 3)):
        yield Shutter()


def blow_at(game: Game, foes: list[Actor]) -> Iterator[Action]:
    """The weakest that is in reach."""
    for foe in sorted(foes, key=lambda foe: foe.health.now * (1 + max(foe.mods.resist, 0))):
        step = heading(game.player.cell, foe.cell)
        if foe_in_reach(game, game.player, step) is foe:
            yield Move(*step)


def save_life(knowledge: Knowledge, hunters: list[Actor]) -> Iterator[Action]:
    """Drink, or get away, if the next turn could be the last."""
    game, player = knowledge.game, knowledge.game.player
    near = [foe for foe in hunters if gap(foe.cell, player.cell) <= 2 or foe.ability_reach > 2]
    blows = [melee_power(game, foe, player) * max(pace(foe) / 100, 1) for foe in near]
    if player.health.now <= max(1.1 * sum(blows) - player.defence / 2, player.health.full / 6):
        yield from use_on_self(game, knowledge.style, "heal")
        if not player.mods.unseen and not player.mods.haste > 0:
            yield from use_on_self(game, knowledge.style, "escape")


def charge(knowledge: Knowledge, hunters: list[Actor]) -> Iterator[Action]:
    """As Tab does."""
    game = knowledge.game
    yield from save_life(knowledge, hunters)
    yield from blow_at(game, game.view.foes)
    foes = [foe for foe in game.view.foes if knowledge.stalked[foe] < _CHASES_FOR or foe in hunters]
    if foes and not game.view.daylight:
        knowledge.stalked[foes[0]] += 1
        yield from _close_with(knowledge, foes, within=99)


def _close_with(knowledge: Knowledge, foes: list[Actor], within: int) -> Iterator[Action]:
    known = knowledge.chart(wary=False, reach=16)
    if (way := known.way_to(known.marking([foe.cell for foe in foes]))) and len(way) < within:
        knowledge.way = []
        yield step_to(knowledge.game, way[0])


def answer_the_unseen(knowledge: Knowledge) -> Iterator[Action]:
    """Get away from a blow that has come from out of sight. The dark foils an archer."""
    game, (x, y) = knowledge.game, knowledge.game.player.cell
    for event in game.events:
        if type(event) is Struck and event.target is game.player and not game.view.sees_actor(event.attacker):
            knowledge.hunted_until = game.turn + 4
            yield from save_life(knowledge, [])
            if event.verb == "shoots":
                yield from set_lantern(knowledge, lit=False)
            dx, dy = heading((x, y), event.attacker.cell)  # the log gives its direction
            yield from run_away(knowledge, [(x + dx, y + dy)])


def _way_onward(knowledge: Knowledge, known: KnownMap, threats: list[Cell]) -> Cell | None:
    """A step towards the stairs or the unexplored, if it can keep ahead of the threats all the way."""
    game, here = knowledge.game, knowledge.game.player.cell
    sources = [known.index(cell)[::-1] for cell in threats if known.area.contains(*cell)]
    theirs, lead = distances(known.ways, sources), 0.6 if "sprinting" in game.player.statuses else 1
    ahead = (known.cost_to < UNREACHED) & (known.cost_to * lead < theirs)
    stairs = known.having("stairs_down") & game.mode.can_fall(game)
    for goals in (stairs, known.frontier()):
        way = known.way_to(goals & ahead & ~known.marking([here]))
        if not way or any(gap(way[0], threat) < min(gap(here, threat), 5) for threat in threats):
            continue
        if all(gap(cell, threat) > 1 for cell in way[:3] for threat in threats):
            return way[0]
    return None


def run_away(knowledge: Knowledge, threats: list[Cell], *, leaps: bool = False) -> Iterator[Action]:
    """To the stairs if it can get there first, or else away and into the dark."""
    game, view, player = knowledge.game, knowledge.game.view, knowledge.game.player
    if player.mods.rooted:
        return
    knowledge.way = []
    steps = [cell for cell in view.free_steps(player.cell, "walk") if not peril_at(game, cell)]
    known = knowledge.chart(wary=False, reach=22)
    for seen in knowledge.foes.values():
        if known.area.contains(*seen.cell) and seen.cell != player.cell:
            known.costs[known.index(seen.cell)] = 12
    if leaps and game.stage.tile(*player.cell).stairs_down and game.mode.can_fall(game):
        yield Stairs(True)
    onward = _way_onward(knowledge, known, threats) if leaps else None
    sources = [known.index(cell)[::-1] for cell in threats if known.area.contains(*cell)]
    values = flee_map(known.ways, sources, known.costs, limit=30).values

    def appeal(cell: Cell) -> float:
        blows = sum(gap(cell, threat) <= 1 for threat in threats) + known.costs[known.index(cell)] - 1
        return values[known.index(cell)] + 4 * blows + (not player.has_flame and view.is_lit(*cell))

    for tool in tools(game, knowledge.style) if leaps else ():
        if "leap" in tool.purposes:
            cells = [cell for cell in view.cells(view.visible) if 2 < gap(cell, player.cell) <= tool.reach]
            cells = [cell for cell in cells if known.walkable[known.index(cell)] and not view.is_lit(*cell)]
            for cell in sorted(cells, key=appeal)[:4]:
                if min(gap(cell, threat) for threat in threats) > 3 and lands_on(game, tool, cell):
                    yield tool.on(cell)
    if onward in steps:
        yield step_to(game, onward)
    steps = [cell for cell in steps if known.walkable[known.index(cell)]]
    if steps and appeal(best := min(steps, key=appeal)) < appeal(player.cell) + 3 * leaps:
        yield step_to(game, best)


def keep_running(knowledge: Knowledge) -> Iterator[Action]:
    """Out of sight is not yet safe: they will come to where they last saw it."""
    game = knowledge.game
    if game.turn > knowledge.hunted_until + 2:
        knowledge.pursuers = []
    elif knowledge.pursuers:
        near = [seen.cell for seen in knowledge.foes.values() if seen.state in ("searching", "hunting")]
        yield from run_away(knowledge, knowledge.pursuers + near, leaps=True)
        yield Wait() if game.player.mods.unseen or game.player.has_flame else Invoke("hide")


def take_cover(knowledge: Knowledge, foes: list[Actor]) -> Iterator[Action]:
    """One whom water hides calls up a pool, if there is time."""
    game, player = knowledge.game, knowledge.game.player
    if any(mods.unseen for mods in player.conditional) and not player.mods.unseen and not player.has_flame:
        dx, dy = heading(player.cell, foes[0].cell)
        ahead = player.cell[0] + dx, player.cell[1] + dy
        for tool in tools(game, knowledge.style) if gap(foes[0].cell, player.cell) > 1 else ():
            if "water" in tool.purposes and tool.aimed and tool.free and lands_on(game, tool, ahead):
                yield tool.on(ahead)


def _use_tools(knowledge: Knowledge, hunters: list[Actor], danger: float, *, flees: bool) -> Iterator[Action]:
    game, style, player, foe = knowledge.game, knowledge.style, knowledge.game.player, hunters[0]
    distance = gap(player.cell, foe.cell)
    fresh = not foe.statuses and foe.cell not in game.stage.entities.cloud_at
    for tool in tools(game, style):
        purposes = tool.purposes
        if danger < (0.1 if tool.free else style.spends_above) or purposes & {"heal", "oil", "gain", "leap"}:
            continue
        if distance == 1 and len(hunters) > 1 and tool.aimed and not tool.danger and "still" not in purposes:
            continue
        if purposes & {"harm", "trap"} and style.most_kills is not None and (flees or danger < 0.8):
            continue
        if not tool.aimed:
            boon = "boon" in purposes and not flees and not player.statuses
            hamper = purposes & ({"still", "trap"} if flees else {"still"}) and fresh and not tool.danger
            hidden = player.mods.unseen or player.cell in game.stage.entities.cloud_at
            wanted = {"escape"} if danger > 1 else set()
            escape = not hidden and purposes & ({"escape", "cover"} if flees and distance > 1 else wanted)
            light = "flame" in purposes and likes_light(foe) < 0 and not game.view.is_lit(*foe.cell)
            if (distance <= 3 and (boon or hamper or escape or light)) and not (
                flees and distance == 1 and danger < 1
            ):
                yield tool.on(player.cell)
        elif "trap" in purposes:
            dx, dy = heading(player.cell, foe.cell)
            between = player.cell[0] + dx, player.cell[1] + dy
            free = between not in game.stage.entities.props_at and not foe.flies
            if 1 < distance < 5 and free and fresh and lands_on(game, tool, between):
                yield tool.on(between)
        elif "flame" in purposes and not purposes & {"harm", "still"}:
            if likes_light(foe) < 0 and not game.view.is_lit(*foe.cell) and lands_on(game, tool, foe.cell):
                yield tool.on(foe.cell)
        elif (
            ("harm" in purposes and not flees and (distance > 1 or tool.harm > 1.3 * player.attack))
            or ("still" in purposes and fresh and (flees or danger > 0.25))
            or ("hamper" in purposes and fresh and (tool.danger or (flees and distance <= 3)))
        ) and lands_on(game, tool, foe.cell):
            yield tool.on(foe.cell)


def _can_sprint(knowledge: Knowledge) -> bool:
    return "sprint" not in knowledge.game.player.readiness.cooldowns


def sprint(knowledge: Knowledge, hunters: list[Actor]) -> Iterator[Action]:
    """Once one of them is close enough to keep hold of it in the dark."""
    here = knowledge.game.player.cell
    if _can_sprint(knowledge) and any(gap(foe.cell, here) <= foe.senses.dark_sight + 2 for foe in hunters):
        yield Invoke("sprint")


def _can_lose(knowledge: Knowledge, hunters: list[Actor]) -> bool:
    """Whether running might shake them off."""
    player, style = knowledge.game.player, knowledge.style
    if knowledge.spent > 2 * IMPATIENT:
        return False
    if player.mods.rooted or knowledge.fled > style.runs_for or knowledge.blows > style.takes_blows:
        return False
    if (_can_sprint(knowledge) or "sprinting" in player.statuses) and style.sprints:
        return True
    if style.most_kills is not None and (player.health.now > player.health.full / 2):
        return True
    for foe in hunters:
        distance, sight = gap(foe.cell, player.cell), 0 if player.mods.unseen else foe.senses.dark_sight
        slow = pace(foe) < pace(player) or foe.mods.rooted or foe.mods.blind or foe.mods.confused
        level = pace(foe) == pace(player) and distance >= max(sight, 2)
        if not (slow or foe.mods.afraid or (style.uses_dark and (level or distance > sight + 1))):
            return False
    return True


def _choose_light(knowledge: Knowledge, hunters: list[Actor]) -> Iterator[Action]:
    """Whichever they see worse by. But a lantern that can blind them stays lit until it has."""
    game, style = knowledge.game, knowledge.style
    near = [foe for foe in hunters if gap(foe.cell, game.player.cell) <= 3]
    frozen = [foe for foe in game.view.foes if foe.mods.helpless and likes_light(foe) < 0]
    lit = wants_light((near or hunters) + [foe for foe in frozen if gap(foe.cell, game.player.cell) <= 3])
    if game.lantern.lit and not knowledge.fled and style.most_kills is None:
        dazzles = any(tool.ability and "lantern" in tool.ability.condition for tool in tools(game, style))
        lit |= all(foe.mods.blind for foe in hunters) or (dazzles and game.lantern.oil > style.oil_reserve)
    # Lighting it takes a turn, which is not worth giving to a foe that is nearly beaten.
    if not lit or sum(foe.health.now for foe in hunters) > game.player.attack:
        knowledge.light_until = game.turn + 2 if lit else -1
        yield from set_lantern(knowledge, lit=lit)


def _step_into_shadow(knowledge: Knowledge, hunters: list[Actor]) -> Iterator[Action]:
    """Rather than fight in the light of a torch."""
    game, view, here = knowledge.game, knowledge.game.view, knowledge.game.player.cell
    if game.player.has_flame or not view.player_lit or view.daylight or game.player.mods.rooted:
        return
    if (
        not knowledge.style.uses_dark
        or wants_light(hunters)
        or knowledge.blows > knowledge.style.takes_blows + 1
    ):
        return
    if (
        any(foe.has_flame or foe.kind[Glow].light_radius or foe.mods.blind for foe in hunters)
        or game.player.statuses
    ):
        return
    known = knowledge.chart(wary=False, reach=6)
    way = known.way_to(known.marking(view.cells(view.visible & (view.brightness < LIT))))
    if way and len(way) <= 5 and all(gap(way[0], foe.cell) > min(gap(here, foe.cell), 1) for foe in hunters):
        knowledge.fled += 1
        yield step_to(game, way[0])


def when_hunted(knowledge: Knowledge, hunters: list[Actor]) -> Iterator[Action]:
    """Run if the fight would be dear and they can be lost. Otherwise spend what it is worth, and fight."""
    game, style, player = knowledge.game, knowledge.style, knowledge.game.player
    yield from save_life(knowledge, hunters)
    if all((foe.mods.afraid or foe.mods.rooted) and not foe.statuses for foe in hunters):
        knowledge.light_until = game.turn + 3 if likes_light(hunters[0]) < 0 else -1
        knowledge.hunted_until = -1
        knowledge.stalked[hunters[0]] += 1
        if style.most_kills is None:
            yield from blow_at(game, hunters)
        return
    if knowledge.stalked[hunters[0]] > 2 * _CHASES_FOR and gap(hunters[0].cell, player.cell) > 1:
        knowledge.hunted_until = -1  # it cannot get here
        return
    yield from _choose_light(knowledge, hunters)
    struck = (event for event in game.events if type(event) is Struck and event.target is player)
    knowledge.blows += bool(knowledge.fled and next(struck, None))
    danger = cost_of_fight(game, hunters[:4]) / player.health.now
    nearest = gap(hunters[0].cell, player.cell)
    may_kill = style.most_kills is None or game.growth.kills < style.most_kills
    # Even a ghost can spare about one kill a floor, for a weak foe that it cannot outrun.
    pest = danger < 0.25 and pace(hunters[0]) > pace(player) and game.growth.kills < game.stage.info.depth - 1
    wants_out = danger > style.flees_above and not pest
    flees = (wants_out and _can_lose(knowledge, hunters)) or (not may_kill and knowledge.fled < 99)
    if not flees and danger > 0.15:
        yield from _step_into_shadow(knowledge, hunters)
    if flees:
        yield from take_cover(knowledge, hunters)
    if not flees or (nearest <= 3 and not _can_sprint(knowledge) and "sprinting" not in player.statuses):
        urge = max(danger, style.spends_above * (style.most_kills is not None))
        yield from _use_tools(knowledge, hunters, urge, flees=flees)
    can_leap = wants_out and nearest <= 3 and any("leap" in tool.purposes for tool in tools(game, style))
    if flees or (can_leap and knowledge.fled < 3):
        knowledge.fled += 1
        knowledge.pursuers = [foe.cell for foe in hunters]
        yield from sprint(knowledge, hunters)
        yield from run_away(knowledge, [foe.cell for foe in hunters], leaps=True)
    knowledge.pursuers = []
    yield from blow_at(game, hunters)
    # Let them come, so as to strike first; but go after any that fights from a distance.
    knowledge.stalked[hunters[0]] += 3
    if all(foe.ability_reach <= 2 and not foe.mods.reach for foe in hunters) and game.turn % 8:
        yield Wait()
    yield from _close_with(knowledge, hunters, within=12)
