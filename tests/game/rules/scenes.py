"""Playing one row of tricks.txt, and noting in words all that comes of it."""

import numpy as np

from riverdelve.rules import events
from riverdelve.rules.actions import Invoke, Move, Shutter, Throw, Use, Wait
from riverdelve.rules.carrying import put_in
from riverdelve.rules.clouds import add_cloud
from riverdelve.rules.combat import hurt
from riverdelve.rules.components.items import Item
from riverdelve.rules.flames import set_torch, torch_at
from riverdelve.rules.statuses import add_status
from riverdelve.rules.turns import play
from riverdelve.rules.world.perks import gather_perks
from riverdelve.rules.world.stage import MEMORY, TILES, UNKNOWN
from tests.game.arena import arena, give, wear

PLAIN, ROW, OIL = "kobold", 3, 500
_DEEDS = {events.Hurt: "hurt", events.Shoved: "shoved"}


class Scene:
    """With no subject it is the control: a plain monster for X, and no trap, item or talent."""

    def __init__(self, section, subject, row):
        self.subject, self.row = subject, f"#{row}#"
        wall, floor = "#" * len(self.row), f"#{'.' * len(row)}#"
        cast = dict.fromkeys("kusW", PLAIN)
        if section == "monsters" or (section == "traps" and subject):
            cast["X"] = subject or PLAIN
        self.game = game = arena("\n".join([wall, floor, floor, self.row, floor, floor, wall]), **cast)
        self.entities, player = game.stage.entities, game.player
        self.actors = {actor.identity.group or "@": actor for actor in game.view.actors}
        for x, char in enumerate(self.row):
            if char in "wW":
                game.stage.set_tile(x, ROW, "water")
            elif char == "!":
                self.entities.spawn("flame", x, ROW)
        for letter, actor in self.actors.items():
            actor.health.now = actor.health.full = 200 if letter == "@" else 100
            actor.mind.state = {"u": "unaware", "s": "asleep"}.get(letter, actor.mind.state)
            actor.mind.facing = (1, 0) if letter in "us" else (-1, 0)
        player.pack.equipped.clear()
        player.pack.items = {"healing_draught": 1} if section == "monsters" else {}
        game.lantern.oil, game.mode.burns_oil = OIL, True
        if subject and section == "items":
            (wear if game.book.blueprints[subject][Item].gear else give)(game, subject)
        game.growth.talents += [subject] * bool(subject and section == "talents")
        gather_perks(game.book, player)
        game.look_around()
        self.starts = {letter: actor.cell for letter, actor in self.actors.items()}
        self.health = {letter: actor.health.now for letter, actor in self.actors.items()}
        self.facts = set()

    def run(self, script):
        for command in script.split(", "):
            verb, *words = command.split()
            getattr(self, verb)(*words)
        return self.facts

    def _cell(self, word):
        if word in self.actors:
            return self.actors[word].cell
        return self.row.index("," if word == "moss" else word, 1), ROW

    def _play(self, action, times=1):
        for _ in range(int(times)):
            self.game.events = []
            play(self.game, action)
            self._note()

    def _note(self):
        self.facts.update(self._of_the_place(), self._of_the_actors(), self._of_the_events())

    def _of_the_place(self):
        game, stage = self.game, self.game.stage
        yield from (tile.name for tile in stage.tiles if stage.tiles.id_of(tile.name) in stage.layers[TILES])
        for thing in self.entities.all_in(stage.bounds):
            yield from [thing.kind.name, *[f"{thing.kind.name} found"] * thing.sighting.seen]
        states = {
            "@ unlit": not game.lantern.lit,
            "@ in light": game.view.player_lit,
            "@ far": abs(game.player.cell[0] - self.starts["@"][0]) > 3,
            "oil down": game.lantern.oil < OIL - 20,
            "oil up": game.lantern.oil > OIL,
            "all mapped": np.all(stage.layers[MEMORY] != UNKNOWN),
        }
        yield from (fact for fact, holds in states.items() if holds)

    def _of_the_actors(self):
        for letter, actor in self.actors.items():
            states = {
                "moved": actor.cell != self.starts[letter],
                "healed": actor.health.now > self.health[letter],
                "seen": actor in self.game.view.company,
                "placed": actor.sighting.last_at is not None,
            }
            words = [*actor.statuses, actor.mind.state, *(word for word, holds in states.items() if holds)]
            yield from (f"{letter} {word}" for word in words)
            self.health[letter] = actor.health.now

    def _of_the_events(self):
        letters = {actor: letter for letter, actor in self.actors.items()}
        for event in self.game.events:
            match event:
                case events.Sounded():
                    yield from (f"noise {level + 1}" for level in range(event.loudness))
                case events.Struck():
                    who = letters.get(event.target)
                    yield from (f"{who} struck", f"{who} hit for just {event.damage}")
                    yield from (f"{who} hit for {level + 1}" for level in range(event.damage))
                case events.Hurt() | events.Shoved():
                    yield f"{letters.get(event.actor)} {_DEEDS[type(event)]}"
                case events.Stolen():
                    yield f"{letters[event.victim]} robbed"
                case events.Spawned():
                    yield f"{event.entity.kind.name} made"
                case events.TorchChanged(lit=True):
                    yield "torch lit"

    # What the player does.

    def wait(self, times=1):
        self._play(Wait(), times)

    def east(self, times=1):
        self._play(Move(1, 0), times)

    def douse(self):
        play(self.game, Shutter())
        for actor in self.actors.values():
            actor.sighting.last_at = None
        self.game.stage.layers[MEMORY] = UNKNOWN
        self.facts.update(fact for fact in self._of_the_actors() if "blinded" in fact)

    def light(self):
        self._play(Shutter())

    def use(self):
        self._play(Use(self.subject) if self.subject else Wait())

    def throw(self, at, item=""):
        item = item or self.subject
        self._play(Throw(item, *self._cell(at)) if item else Wait())

    def invoke(self, ability, at):
        self._play(Invoke(ability, *self._cell(at)) if self.subject else Wait())

    # What sets the scene.

    def calm(self, who, way):
        mind = self.actors[who].mind
        mind.state, mind.alarm, mind.patience, mind.facing = "unaware", 0, 0, (1 if way == "east" else -1, 0)

    def mind(self, who, state):
        self.actors[who].mind.state = state

    def status(self, who, name):
        add_status(self.game, self.actors[who], name, 50)

    def root(self, who):
        self.status(who, "entangled")

    def side(self, who):
        x, y = self.actors[who].cell
        self.entities.move(self.actors[who], (x, y - 1))

    def wound(self, who, amount):
        self.actors[who].health.now -= int(amount)
        self.health[who] -= int(amount)

    def kill(self, who):
        for actor in self.game.view.actors:
            if (actor.identity.group or "@") == who:
                hurt(self.game, actor, 1000, "the test", self.game.player)
        self._note()

    def hand(self, who, item):
        put_in(self.game, self.actors[who], item)

    def put(self, name, at):
        self.entities.spawn(name, *self._cell(at))

    def cloud(self, name, at):
        add_cloud(self.game, name, 5, self._cell(at))

    def snuff(self):
        set_torch(self.game, torch_at(self.game, self._cell("!")), lit=False, by=None)
        self.game.look_around()

    def flood(self):
        for x in range(1, len(self.row) - 1):
            self.game.stage.set_tile(x, ROW, "water")

    def moat(self):
        for y in range(1, 2 * ROW):
            self.game.stage.set_tile(self.row.index("~"), y, "deep_water")

    def forget(self):
        self.facts.clear()
