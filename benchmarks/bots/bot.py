"""A bot's choice of action, turn by turn."""

from collections import Counter
from collections.abc import Iterator

from benchmarks.bots.fighting import blow_at, lands_on, run_away, save_life, set_lantern, when_hunted
from benchmarks.bots.kit import tools, worth
from benchmarks.bots.knowledge import Goals, Knowledge, cost_of_fight, likes_light
from benchmarks.bots.styles import BEST, Style
from levelgen import DIRECTIONS, Rng
from levelgen.geometry import Cell
from riverdelve.autoplay.errands import step_to, unexplored
from riverdelve.autoplay.perils import peril_at
from riverdelve.rules.actions import Action, Drop, Invoke, Learn, Move, Stairs, Travel, Use, Wait
from riverdelve.rules.aiming import gap, heading
from riverdelve.rules.components.items import Belongings, Item
from riverdelve.rules.components.place import KEEPER
from riverdelve.rules.events import Struck
from riverdelve.rules.flames import can_heal
from riverdelve.rules.game import Game
from riverdelve.rules.growth import talents_on_offer
from riverdelve.rules.modes.adventure.quest import RIVER
from riverdelve.rules.statuses import harm_to_come
from riverdelve.rules.world.entity import Actor

_STALKS_FOR = 25
#: Turns on one floor after which it stops being careful.
_IMPATIENT = 700


class DeadEnd(Exception):
    pass


class Bot:
    def __init__(self, game: Game, style: Style = BEST) -> None:
        self.game, self.style = game, style
        self.knowledge = Knowledge(game)
        self._way: list[Cell] = []
        self._stalked: Counter[Actor] = Counter()
        self._resting = False
        self._pack: object = None
        self._waited = 0
        self._objective = game.mode.objective(game)

    def actions(self) -> Iterator[Action]:
        """The caller plays each action before it asks for the next."""
        game, instant = self.game, 0
        while not game.ending:
            if self.knowledge.stage is not game.stage:
                self.knowledge, self._way = Knowledge(game), []
            self.knowledge.update()
            before = self._state()
            for action in self._options() if instant < 6 else [Wait()]:
                yield action
                if self._state() != before:
                    instant = instant + 1 if game.turn == before[0] else 0
                    break
            else:
                raise DeadEnd(f"seed {game.seed}, {game.stage.info.title}, turn {game.turn}: {game.log[-1]}")

    def _state(self) -> tuple:
        game = self.game
        return game.turn, game.lantern.lit, len(game.player.statuses), len(game.growth.talents), game.ending

    def _options(self) -> Iterator[Action]:
        """In order of preference; the first that is not refused is taken."""
        game, style, player = self.game, self.style, self.game.player
        if offers := talents_on_offer(game):
            yield Learn(Rng(game.seed, "bot", len(game.growth.talents)).choice(offers).name)
        if not style.uses_light:
            yield from set_lantern(game, style, lit=False)
        yield from self._leave_harm()
        self._objective = game.mode.objective(game)
        tasks = self._objective.tasks if not style.simple else ()
        hunters = [foe for foe in game.view.foes if foe.mind.state == "hunting" and not foe.mods.helpless]
        if style.simple:
            yield from self._charge(hunters)
        elif hunters:
            self.knowledge.hunted_until, self._way = game.turn + 4, []
            yield from self._set_creeping(False)
            if tasks and self._rite_is_safer(hunters):
                yield from save_life(game, style, hunters)
                yield from self._work(tasks, wary=True)
            yield from when_hunted(game, style, self.knowledge, hunters)
        yield from self._answer_the_unseen()
        if player.health.now <= harm_to_come(game, player) < 1000:
            yield from (tool.on(player.cell) for tool in tools(game, style) if "heal" in tool.purposes)
        if not style.simple:
            yield from self._sneak()
        yield from self._tidy()
        yield from self._rest()
        if tasks:
            yield from self._work(tasks, wary=True)
        yield from self._press_on()
        yield Wait()

    @property
    def _spent(self) -> int:
        return self.game.turn - self.knowledge.arrived

    def _leave_harm(self) -> Iterator[Action]:
        game = self.game
        if peril_at(game, game.player.cell):
            steps = [
                cell for cell in game.view.free_steps(game.player.cell, "walk") if not peril_at(game, cell)
            ]
            goal = self._way[-1] if self._way else game.player.cell
            yield from (step_to(game, cell) for cell in sorted(steps, key=lambda cell: gap(cell, goal)))

    def _charge(self, hunters: list[Actor]) -> Iterator[Action]:
        game = self.game
        yield from save_life(game, self.style, hunters)
        foes = [foe for foe in game.view.foes if self._stalked[foe] < 2 * _STALKS_FOR or foe in hunters]
        yield from blow_at(game, game.view.foes)
        if foes and not game.view.daylight:
            self._stalked[foes[0]] += 1
            yield from self._head_for(lambda known: known.marking([foe.cell for foe in foes]), wary=False)

    def _answer_the_unseen(self) -> Iterator[Action]:
        """A blow has come from something out of sight: light shows one beside you, and the dark foils one far off."""
        game = self.game
        for event in game.events:
            if (
                type(event) is Struck
                and event.target is game.player
                and not game.view.sees_actor(event.attacker)
            ):
                self.knowledge.hunted_until = game.turn + 4
                yield from save_life(game, self.style, [])
                yield from set_lantern(game, self.style, lit=not game.lantern.lit)
                dx, dy = heading(game.player.cell, event.attacker.cell)  # the log gives its direction
                yield from run_away(
                    game, self.knowledge, [(game.player.cell[0] + dx, game.player.cell[1] + dy)]
                )

    def _set_creeping(self, creeps: bool) -> Iterator[Action]:
        if ("creeping" in self.game.player.statuses) != creeps and not self.style.simple:
            yield Invoke("creep")

    def _sneak(self) -> Iterator[Action]:
        game, style, knowledge, player = self.game, self.style, self.knowledge, self.game.player
        foes = [foe for foe in game.view.foes if foe.mind.state != "fleeing"]
        nearest, wary = knowledge.nearest(), game.turn <= max(knowledge.hunted_until, knowledge.heard_until)
        if any(
            likes_light(foe) < 0 and gap(foe.cell, player.cell) <= 4 and foe.mind.state != "asleep"
            for foe in foes
        ):
            yield from set_lantern(game, style, lit=True)
        elif (nearest <= 10 and (foes or nearest <= 5)) or wary:
            yield from set_lantern(game, style, lit=False)
        yield from self._set_creeping(nearest <= style.creeps_within or game.turn <= knowledge.heard_until)
        if not foes or game.view.daylight:
            return
        self._way = []
        yield from self._prey_on(foes)
        alert = [foe for foe in foes if foe.mind.state in ("suspicious", "searching")]
        if alert and self._spent < _IMPATIENT and min(gap(foe.cell, player.cell) for foe in alert) <= 6:
            if style.uses_dark and not game.view.player_lit and gap(alert[0].cell, player.cell) > 2:
                yield Wait() if player.mods.unseen else Invoke("hide")
            yield from run_away(game, knowledge, [foe.cell for foe in alert])
        yield from self._trick(foes)

    def _prey_on(self, foes: list[Actor]) -> Iterator[Action]:
        game, player = self.game, self.game.player
        for foe in foes:
            others = [other for other in foes if other is not foe and gap(other.cell, foe.cell) <= 6]
            alone = cost_of_fight(game, [foe])
            cost = cost_of_fight(game, [foe, *others[:2]]) if alone else 0
            beside = gap(foe.cell, player.cell) == 1 and foe.mind.state in ("suspicious", "searching")
            appetite = self.style.preys_below + 0.25 * (beside and self.style.most_kills is None)
            if self._spent > _IMPATIENT and foe.identity.group == KEEPER:
                appetite = 99
            if cost <= appetite * player.health.now and (self._stalked[foe] < _STALKS_FOR or appetite > 1):
                self._stalked[foe] += 1
                yield from blow_at(game, [foe])
                known = self.knowledge.chart(wary=True, ignoring=foe)
                way = known.way_to(known.marking([foe.cell]))
                if way and (appetite > 1 or (len(way) <= 10 and known.cost_to[known.index(foe.cell)] < 75)):
                    yield step_to(game, way[0])

    def _trick(self, foes: list[Actor]) -> Iterator[Action]:
        """Put out a watcher's lantern, rob or drug one that is close, or draw off one that has barred the way."""
        game, foe = self.game, foes[0]
        for tool in tools(game, self.style) if foe.unaware else ():
            if not tool.aimed:
                continue
            snuffs = tool.purposes == {"snuff"} and foe.has_flame
            drugs = tool.free and tool.ability and tool.purposes & {"rob"} and not foe.statuses
            lulls = "still" in tool.purposes and self._waited > 6 and not foe.statuses
            if (snuffs or drugs or lulls) and lands_on(game, tool, foe.cell):
                yield tool.on(foe.cell)
            if tool.purposes == {"noise"} and self._waited > 4:
                dx, dy = heading(game.player.cell, foe.cell)
                self._waited = 0
                yield tool.on((foe.cell[0] + 2 * dx - 2 * dy, foe.cell[1] + 2 * dy + 2 * dx))

    def _tidy(self) -> Iterator[Action]:
        game, style, pack = self.game, self.style, self.game.player.pack
        if self.knowledge.nearest() <= 3:
            return
        if game.lantern.oil < 60 and style.uses_light:
            yield from (
                tool.on(game.player.cell)
                for tool in tools(game, style)
                if "oil" in tool.purposes and not tool.aimed
            )
        if self._pack == (tuple(pack.items), tuple(pack.equipped.values())):
            return
        kinds = [game.book.blueprints[name] for name in pack.items]
        for slot in ("weapon", "armour", "charm"):
            fitting = [kind for kind in kinds if kind[Item].gear and kind[Item].gear.slot == slot]
            fitting.sort(
                key=lambda kind: -worth(kind, style) - Rng(game.seed, "taste", kind.name).random() * 2
            )
            if fitting and pack.equipped.get(slot) != fitting[0].name:
                yield Use(fitting[0].name)
            yield from (
                Drop(kind.name)
                for kind in fitting[1:]
                if len(pack.items) >= game.player.kind[Belongings].slots - 1
            )
        yield from (
            tool.on(game.player.cell)
            for tool in tools(game, style)
            if tool.purposes == {"gain"} and not tool.ability
        )
        if len(pack.items) >= game.player.kind[Belongings].slots:
            keep = {tool.name for tool in tools(game, style) if tool.purposes & {"heal", "oil", "escape"}}
            yield from (
                Drop(name) for name in pack.items if name not in keep and name not in pack.equipped.values()
            )
        self._pack = tuple(pack.items), tuple(pack.equipped.values())

    def _rest(self) -> Iterator[Action]:
        game, style, health = self.game, self.style, self.game.player.health
        share, knowledge = health.now / health.full, self.knowledge
        self._resting = share < (0.97 if self._resting else style.rests_below)
        awake = any(sighting.state != "asleep" for sighting in knowledge.foes.values())
        if (
            not self._resting
            or awake
            or knowledge.nearest() <= 5
            or game.turn <= max(knowledge.hunted_until, knowledge.heard_until)
        ):
            return
        if game.stage.info.key == RIVER:
            return
        if not can_heal(game):
            yield from set_lantern(game, style, lit=True)
        if can_heal(game) and not game.player.mods.no_healing:
            knowledge.arrived += 1  # rest is not time spent looking round
            yield Wait()
        if share < 0.4:
            yield from (tool.on(game.player.cell) for tool in tools(game, style) if "heal" in tool.purposes)
        if share < 0.6 and not game.lantern.lit:  # to a torch, if one is in sight
            torches = game.view.cells(game.view.visible & (game.view.having("snuffs_to") != ""))
            beside = [(x + dx, y + dy) for x, y in torches for dx, dy in DIRECTIONS]
            if beside and game.player.cell not in beside:
                yield from self._head_for(lambda known: known.marking(beside), wary=True)

    def _rite_is_safer(self, hunters: list[Actor]) -> bool:
        game = self.game
        others = [
            foe for foe in hunters if foe.identity.group != KEEPER and gap(foe.cell, game.player.cell) <= 1
        ]
        return (
            not others and cost_of_fight(game, hunters[:3]) > 0.4 * game.player.health.now
        ) or self.style.most_kills is not None

    def _work(self, tasks: tuple, *, wary: bool) -> Iterator[Action]:
        game, style, here = self.game, self.style, self.game.player.cell
        needs = {
            clause.wanted for task in tasks for clause in task.condition.clauses if clause.word == "lantern"
        }
        works = {task.work for task in tasks}
        if ((True in needs or "light" in works) and not style.uses_light) or (
            (False in needs or "snuff" in works) and not style.uses_dark
        ):
            return
        for task in tasks:
            if gap(task.cell, here) == 1 and (
                task.work != "step" or task.cell not in game.stage.entities.actor_at
            ):
                for lit in needs:
                    yield from set_lantern(game, style, lit=lit)
                if task.work == "light" and game.lantern.oil <= 20:
                    yield from (
                        tool.on(here)
                        for tool in tools(game, style)
                        if "oil" in tool.purposes and not tool.aimed
                    )
                if not needs or game.lantern.lit in needs:
                    yield Move(*heading(here, task.cell))
        beside = [(task.cell[0] + dx, task.cell[1] + dy) for task in tasks for dx, dy in DIRECTIONS]
        if here not in beside:
            yield from self._head_for(lambda known: known.marking(beside), wary=wary, waits=False)

    def _head_for(
        self, goals: Goals, *, wary: bool, waits: bool = True, daring: bool = False
    ) -> Iterator[Action]:
        """One step. If that is into sight, or next to a foe, it waits a while for the way to clear."""
        game = self.game
        known = self.knowledge.chart(wary=wary and self._spent < _IMPATIENT, daring=daring)
        if not (way := known.way_to(goals(known))):
            return
        awake = any(foe.mind.state != "asleep" for foe in game.view.foes)
        if (
            waits
            and wary
            and awake
            and known.costs[known.index(way[0])] > 28 > known.costs[known.index(game.player.cell)]
        ):
            self._waited += 1
            if self._waited < 14:
                yield Wait()
        else:
            self._waited = 0
        self._way = way[1 : max(len(way) - 2, 1)] if not game.view.foes else []
        yield step_to(game, way[0])

    def _press_on(self) -> Iterator[Action]:
        game, style, player = self.game, self.style, self.game.player
        if game.stage.info.key == RIVER:
            goal = self._objective.cell
            yield Stairs(True) if player.cell == goal else Travel(*goal)
            yield from self._head_for(lambda known: known.marking([goal]), wary=False)
            return
        mending = player.health.now < player.health.full and game.lantern.oil > 250
        if not game.view.foes and self.knowledge.nearest() > 6 and game.turn > self.knowledge.heard_until:
            yield from set_lantern(game, style, lit=mending and game.turn > self.knowledge.hunted_until + 10)
        if self._way and gap(self._way[0], player.cell) == 1 and not peril_at(game, self._way[0]):
            yield step_to(game, self._way.pop(0))
        objective, wary = self._objective, not style.simple
        barred = bool(objective.tasks or objective.cell) or (
            self._spent > style.lingers and self._is_held_shut()
        )
        if self._spent > style.lingers and not barred:
            yield from self._leave(wary)
        yield from self._head_for(lambda known: unexplored(game, known), wary=wary)
        yield from self._leave(wary)
        # All is seen, and the way is still shut: the keeper must be found, or some harm must be crossed.
        keepers = [foe for foe in game.view.foes if foe.identity.group == KEEPER]
        yield from blow_at(game, keepers)
        goal = keepers[0].cell if keepers else objective.cell
        if goal:
            yield from self._head_for(lambda known: known.marking([goal]), wary=False)
        yield from self._head_for(
            lambda known: unexplored(game, known) | known.having("stairs_down"), wary=False, daring=True
        )
        yield from blow_at(game, game.view.foes)
        known = self.knowledge.chart(wary=False)
        rows, columns = (known.cost_to < 10_000).nonzero()
        pick = Rng(game.seed, "wander", game.turn).below(len(rows))
        self._way = (
            known.way_to(known.marking([(int(columns[pick]) + known.area.x, int(rows[pick]) + known.area.y)]))
            or []
        )
        if self._way:
            yield step_to(game, self._way.pop(0))

    def _is_held_shut(self) -> bool:
        return self.knowledge.held_shut and not self._objective.text.startswith("Find")

    def _leave(self, wary: bool) -> Iterator[Action]:
        game = self.game
        if game.stage.tile(*game.player.cell).stairs_down:
            yield Stairs(True)
            self.knowledge.held_shut = True
        if not self._is_held_shut():
            yield from self._head_for(lambda known: known.having("stairs_down"), wary=wary)
