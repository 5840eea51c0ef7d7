"""A bot's choice of action, turn by turn."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

from benchmarks.bots import escaping, fighting, sneaking, upkeep, walking
from benchmarks.bots.kit import use_on_self
from benchmarks.bots.knowledge import Knowledge, cost_of_fight
from benchmarks.bots.roaming import Itinerary
from benchmarks.bots.styles import BEST, Style
from benchmarks.bots.talents import choose_talent
from riverdelve.rules.actions import Action, Learn, Move, Wait
from riverdelve.rules.actions.melee import foe_in_reach
from riverdelve.rules.aiming import gap
from riverdelve.rules.components.place import KEEPER
from riverdelve.rules.forecast import foresee_fight
from riverdelve.rules.game import Game
from riverdelve.rules.growth import talents_on_offer
from riverdelve.rules.modes.adventure.quest import ISLAND, RIVER
from riverdelve.rules.statuses import harm_to_come
from riverdelve.rules.world.entity import Actor

#: Turns without progress after which even a ghost kills what is in its way.
_DESPERATE = 500
#: Between these counts of actions on one floor, it gives up all care, and charges whatever it meets.
_RECKLESS = 1500, 2400
#: After that, it tries its tools on what is in its way, once in so many actions.
_TRIES_EVERY = 20


class DeadEnd(Exception):
    """The bot can get no farther."""


class Bot:
    """Plays one game. Each of its parts yields actions, and the first that is not refused stands."""

    def __init__(self, game: Game, style: Style = BEST) -> None:
        self.game, self.style = game, style
        self.knowledge = Knowledge(game, style)
        self._itinerary = Itinerary(game, style)

    def actions(self) -> Iterator[Action]:
        """The caller plays each action before it asks for the next."""
        game = self.game
        done: list[Action] = []  # that took no time, in this turn; doing one again would only undo it
        usual, acted = self.style, 0
        while not game.ending:
            acted += 1
            if self.knowledge.stage is not game.stage:
                self.style, acted = usual, 0
                self.knowledge = Knowledge(game, usual)
            elif acted in _RECKLESS and game.stage.info.key != RIVER:
                reckless, before = acted == _RECKLESS[0], self.knowledge
                self.style = replace(usual, simple=True, tinkers=False, lingers=0) if reckless else usual
                self.knowledge = Knowledge(game, self.style)
                if game.stage.info.key == ISLAND:  # where the boat is, and how long it has been away
                    self.knowledge.entrance, self.knowledge.arrived = before.entrance, before.arrived
            self.knowledge.update()
            before = self._state()
            stuck = acted > _RECKLESS[1] and acted % _TRIES_EVERY == 0
            for action in chain(fighting.try_anything(self.knowledge) if stuck else (), self._options()):
                if action in done or self._would_kill_too_many(action):
                    continue
                yield action
                if self._state() != before:
                    done = [*done, action] if game.turn == before[0] else []
                    break
            else:
                raise DeadEnd(f"seed {game.seed}, {game.stage.info.title}, turn {game.turn}: {game.log[-1]}")

    def _would_kill_too_many(self, action: Action) -> bool:
        game, most = self.game, self.style.most_kills
        if most is None or game.growth.kills < most or not isinstance(action, Move):
            return False
        foe = foe_in_reach(game, game.player, (action.dx, action.dy))
        deadly = foe in game.view.foes and foresee_fight(game, foe).first_blow_kills > 0
        return deadly and self.knowledge.stalled < _DESPERATE

    def _state(self) -> tuple:
        game = self.game
        return game.turn, game.lantern.lit, tuple(game.player.statuses), len(game.growth.talents), game.ending

    def _options(self) -> Iterator[Action]:
        game, style, knowledge, player = self.game, self.style, self.knowledge, self.game.player
        if offers := talents_on_offer(game):
            yield Learn(choose_talent(game, offers, style).name)
        if not style.uses_light:
            yield from fighting.set_lantern(knowledge, lit=False)
        yield from walking.leave_harm(knowledge)
        objective = game.mode.objective(game)
        tasks = () if style.simple else objective.tasks
        hunters = [foe for foe in game.view.foes if foe.mind.state == "hunting" and not foe.mods.helpless]
        if knowledge.bold and game.stage.info.key != RIVER and not self._is_beset(hunters):
            yield from fighting.save_life(knowledge, hunters)
            yield from walking.work(knowledge, tasks) if tasks else ()
            yield from walking.press_on(knowledge, objective)
        if style.simple:
            yield from fighting.charge(knowledge, hunters)
        elif hunters:
            knowledge.hunted_until, knowledge.way = game.turn + 4, []
            yield from sneaking.set_creeping(game, creeps=False)
            if tasks and self._rite_is_safer(hunters, len(tasks)):
                knowledge.pursuers = []
                yield from fighting.save_life(knowledge, hunters)
                if game.turn > knowledge.light_until:
                    yield from fighting.choose_light(knowledge, hunters, flees=True)
                yield from escaping.sprint(knowledge, hunters)
                yield from walking.work(knowledge, tasks)
            yield from fighting.when_hunted(knowledge, hunters)
        else:
            yield from escaping.keep_running(knowledge)
            if game.turn > knowledge.hunted_until:
                knowledge.fled = knowledge.blows = 0
        yield from fighting.answer_the_unseen(knowledge)
        if player.statuses and player.health.now <= harm_to_come(game, player) < 1000:
            yield from use_on_self(game, style, "heal")
        if not style.simple and knowledge.hunted_until < game.turn + 4:
            yield from sneaking.sneak(knowledge, busy=bool(tasks))
        yield from upkeep.tidy(knowledge)
        yield from upkeep.rest(knowledge)
        if tasks:
            yield from walking.work(knowledge, tasks)
        if game.stage.info.key == RIVER:
            yield from self._itinerary.go_on(knowledge)
        else:
            yield from sneaking.choose_light(knowledge)
            yield from walking.press_on(knowledge, objective)
        yield Wait()

    def _is_beset(self, hunters: list[Actor]) -> bool:
        """One that has hunted it for so long to no effect cannot get at it."""
        close = any(gap(foe.cell, self.game.player.cell) <= 3 for foe in hunters)
        health = self.game.player.health
        return close and (self.knowledge.stalled < _DESPERATE / 2 or health.now < 0.6 * health.full)

    def _rite_is_safer(self, hunters: list[Actor], tasks: int) -> bool:
        game, health = self.game, self.game.player.health
        if self.style.most_kills is None and cost_of_fight(game, hunters[:3]) < 0.3 * health.now:
            return False
        # There is no losing a keeper that sees across the dark, nor an end to those that it calls up.
        relentless = any(foe.conduct.summons for foe in hunters)
        others = sum(foe.identity.group != KEEPER for foe in hunters)
        return relentless or tasks == 1 or (health.now > 0.4 * health.full and others < 2)
