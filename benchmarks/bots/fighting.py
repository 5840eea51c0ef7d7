"""What a bot does while it is hunted."""

from collections.abc import Iterator

from benchmarks.bots.escaping import lie_low, run_away, sprint
from benchmarks.bots.kit import lands_on, tools, use_on_self
from benchmarks.bots.knowledge import Knowledge, cost_of_fight, is_ready, likes_light, pace, wants_light
from levelgen import Rng
from riverdelve.autoplay.errands import step_to
from riverdelve.rules.actions import Action, Move, Shutter, Wait
from riverdelve.rules.actions.melee import foe_in_reach
from riverdelve.rules.aiming import gap, heading
from riverdelve.rules.combat import melee_power
from riverdelve.rules.components.light import Glow
from riverdelve.rules.events import Struck
from riverdelve.rules.flames import why_not_light
from riverdelve.rules.game import Game
from riverdelve.rules.world.entity import Actor
from riverdelve.rules.world.vision import LIT

_CHASES_FOR = 50


def set_lantern(knowledge: Knowledge, *, lit: bool) -> Iterator[Action]:
    """As far as the style has a choice. One that never douses need not relight in the middle of a fight."""
    game, style = knowledge.game, knowledge.style
    if not style.uses_dark and not lit:
        lit = game.lantern.lit or game.turn > knowledge.hunted_until
    lit &= style.uses_light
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
        if player.health.full - player.health.now >= min(20, player.health.full / 2):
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


def try_anything(knowledge: Knowledge) -> Iterator[Action]:
    """For a stalemate, such as with a foe that is healed as fast as it is hurt."""
    game = knowledge.game
    for foe in game.view.foes[:1]:
        aims = [(tool, foe.cell if tool.aimed else game.player.cell) for tool in tools(game, knowledge.style)]
        yield from (tool.on(cell) for tool, cell in Rng(game.seed, "anything", game.turn).shuffled(aims))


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
            yield from run_away(knowledge, [(x + dx, y + dy)], hunted=True)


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
        if flees and "swap" in purposes:  # it is kept for getting past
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


def _has_sprint(game: Game) -> bool:
    return is_ready(game, "sprint") or "sprinting" in game.player.statuses


def _can_lose(knowledge: Knowledge, hunters: list[Actor]) -> bool:
    """Whether running might shake them off."""
    player, style = knowledge.game.player, knowledge.style
    if knowledge.spent > 2 * style.patience:
        return False
    if player.mods.rooted or knowledge.fled > style.runs_for or knowledge.blows > style.takes_blows:
        return False
    if _has_sprint(knowledge.game) and style.sprints:
        return True
    for foe in hunters:
        distance, sight = gap(foe.cell, player.cell), 0 if player.mods.unseen else foe.senses.dark_sight
        slow = pace(foe) < pace(player) or foe.mods.rooted or foe.mods.blind or foe.mods.confused
        level = pace(foe) == pace(player) and distance >= max(sight, 2)
        if not (slow or foe.mods.afraid or (style.uses_dark and (level or distance > sight + 1))):
            return False
    return True


def choose_light(knowledge: Knowledge, hunters: list[Actor], *, flees: bool) -> Iterator[Action]:
    """Whichever they see worse by. But a lantern that can blind them stays lit until it has."""
    game, style = knowledge.game, knowledge.style
    near = [foe for foe in hunters if gap(foe.cell, game.player.cell) <= 3]
    frozen = [foe for foe in game.view.foes if foe.mods.helpless and likes_light(foe) < 0]
    lit = wants_light((near or hunters) + [foe for foe in frozen if gap(foe.cell, game.player.cell) <= 3])
    if flees and not all(likes_light(foe) < 0 for foe in near or hunters):
        # They would follow its glow. That is the lesser evil only while the night-eyed can strike.
        lit &= any(
            gap(foe.cell, game.player.cell) <= 1 + game.lantern.lit for foe in near
        ) and not _has_sprint(game)
    elif game.lantern.lit and not knowledge.fled and style.most_kills is None:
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


def _must_kill(knowledge: Knowledge, hunters: list[Actor], danger: float) -> bool:
    """A ghost can spare about one kill a floor, for a foe that it has failed to lose."""
    game, style = knowledge.game, knowledge.style
    # It keeps two in hand, for those that die by mishap.
    spare = min(game.stage.info.depth + 1, (style.most_kills or 0) - 2) - game.growth.kills
    swift = any(pace(foe) > pace(game.player) for foe in hunters)
    dogged = knowledge.blows > style.takes_blows + (0 if swift else 2) or knowledge.fled > style.runs_for
    hurt = game.player.health.now < style.kills_below * game.player.health.full
    return dogged and hurt and len(hunters) <= spare and danger < 0.6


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
    struck = (event for event in game.events if type(event) is Struck and event.target is player)
    knowledge.blows += bool(knowledge.fled and knowledge.counted < game.turn and next(struck, None))
    knowledge.counted = game.turn
    lights = style.uses_light and wants_light(hunters[:4]) and not why_not_light(game, player)
    danger = cost_of_fight(game, hunters[:4], lights=lights) / player.health.now
    nearest = gap(hunters[0].cell, player.cell)
    if style.most_kills is None:
        hopeless = danger > style.hopeless_above and not player.mods.rooted and knowledge.fled < 100
        flees = hopeless or (danger > max(style.flees_above, 0.4 * lights) and _can_lose(knowledge, hunters))
    else:
        flees = not _must_kill(knowledge, hunters, danger)
    yield from choose_light(knowledge, hunters, flees=flees)
    if not flees and danger > 0.15:
        yield from _step_into_shadow(knowledge, hunters)
    if flees:
        yield from take_cover(knowledge, hunters)
    if not flees or (nearest <= 3 and not _has_sprint(game)):
        urge = max(danger, style.spends_above * (style.most_kills is not None))
        yield from _use_tools(knowledge, hunters, urge, flees=flees)
    leaps = danger > style.flees_above and style.most_kills is None and nearest <= 3 and knowledge.fled < 3
    if flees or (leaps and any("leap" in tool.purposes for tool in tools(game, style))):
        knowledge.fled += 1
        knowledge.pursuers = [player.cell, *(foe.cell for foe in hunters)]
        yield from sprint(knowledge, hunters)
        yield from run_away(knowledge, knowledge.pursuers[1:], hunted=True)
        if all(gap(foe.cell, player.cell) > 1 + foe.mods.reach for foe in hunters):
            yield from lie_low(knowledge)
    knowledge.pursuers = []
    yield from blow_at(game, hunters)
    # Let them come, so as to strike first; but go after any that fights from a distance.
    knowledge.stalked[hunters[0]] += 3
    if all(foe.ability_reach <= 2 and not foe.mods.reach for foe in hunters) and game.turn % 8:
        yield Wait()
    yield from _close_with(knowledge, hunters, within=12)
