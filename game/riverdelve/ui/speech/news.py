"""What has changed since the player was last spoken to, most urgent first."""

import re
from collections.abc import Iterator

from levelgen.geometry import Cell
from riverdelve.autoplay.sightings import last_seen
from riverdelve.rules import events
from riverdelve.rules.aiming import gap
from riverdelve.rules.data.values import a
from riverdelve.rules.game import Game
from riverdelve.rules.log import Message
from riverdelve.rules.narration import narrate
from riverdelve.rules.world.entity import Actor
from riverdelve.saves.gauges import light_gauge
from riverdelve.ui.play.board import Board
from riverdelve.ui.speech import listings, surroundings
from riverdelve.ui.speech.ground_watch import GroundWatch
from riverdelve.ui.speech.listings import Mention
from riverdelve.ui.speech.questions import health, note_in_words, status
from riverdelve.ui.speech.words import WAYS, offset, sentence

_MOST_SAID = 4
_CLOSE = 3
_SENSING = ("You see ", "You hear ", "You spot ")
_HARM, _DEED, _OTHER = range(3)
_SEQUELS = events.Cue, events.Spawned, events.Lost
#: In turns: how long before a hint is worth saying again.
_HINT_LASTS = 300


class News:
    """One for each game. `tell` reads the log and the events, and compares the map with what it last said."""

    def __init__(self, board: Board) -> None:
        self.board, self.game = board, board.game
        self._log = list(self.game.log) if self.game.turn else []  # a save's old blows are no news
        self._reminder = [f"Last message: {message}" for message in self._log[-1:]]
        self._stage: object = None
        self._ground = GroundWatch(self.game)
        self._cell, self._turn = self.game.player.cell, -1
        self._foes: dict[Actor, Mention] = {}
        self._things: set[tuple[str, Cell]] = set()
        self._sounds: set[Cell] = set()
        self._hazards: set[str] = set()
        self._facts: dict[str, str] = {}
        self._said_at: dict[str, int] = {}

    def tell(self) -> list[str]:
        """Nothing, if nothing has changed."""
        game = self.game
        messages = self._unread()
        if game.ending:
            return [str(message) for message in messages]
        opening = []
        if arrived := game.stage is not self._stage:
            opening, self._reminder = [status(self.board)[0], *self._reminder], []
            self._stage, self._cell, self._ground = game.stage, game.player.cell, GroundWatch(game)
            self._foes, self._things, self._facts = {}, set(), {"health": health(game)}
        foes, changes = self._foe_lines(), self._ground.changes(slow=game.turn - self._turn > 1)
        located = self._located(messages, foes)
        said = " ".join(text for text, _ in located)
        calm = bool(game.view.foes) and not _is_hunted(game)
        lines = [
            self._changed("doom", surroundings.doom(game)),
            *opening,
            *(text for text, rank in located if rank == _HARM),
            self._health_line(harmed=any(rank == _HARM for _, rank in located)),
            *(text for text, rank in located if rank == _DEED),
            *_few([mention.words(game.player.cell) for mention in foes.values()], "foes"),
            self._changed("watch", surroundings.watch(game), gone="No step is watched." * calm),
            *(text for text, rank in located if rank == _OTHER),
            self._sound_line(),
            *self._hazard_lines(said),
            *_few([change.words(game.player.cell) for change in changes], "changes"),
            self._step_line(),
            self._changed("light", sentence(light_gauge(game).text)),
            *self._thing_lines(said),
            *self._note_lines(),
        ]
        lines = [line for line in lines if line]
        if not lines and not arrived and game.turn != self._turn:
            lines = [f"Turn {game.turn}."]
        self._cell, self._turn = game.player.cell, game.turn
        return lines

    def _changed(self, topic: str, words: str, gone: str = "") -> str:
        before, self._facts[topic] = self._facts.get(topic, ""), words
        return "" if words == before else words or gone

    def _is_due(self, topic: str, lasts: int) -> bool:
        if due := self.game.turn - self._said_at.get(topic, -lasts) >= lasts:
            self._said_at[topic] = self.game.turn
        return due

    def _unread(self) -> list[Message]:
        """A message that is repeated takes the place of the one before, and counts it."""
        before, self._log = self._log, list(self.game.log)
        read = set(map(id, before))
        fresh = [message for message in self._log if id(message) not in read]
        if fresh and before and fresh[0].text == before[-1].text and fresh[0].repeats > before[-1].repeats:
            first = fresh[0]
            fresh[0] = Message(first.text, first.tone, first.turn, first.repeats - before[-1].repeats)
        return fresh

    def _located(self, messages: list[Message], foes: dict[Actor, Mention]) -> list[tuple[str, int]]:
        """The log's words and their urgency, with places added, and without what other lines say better."""
        game, here = self.game, self.game.player.cell
        better = {f"You spot {a(foe.kind.title)}.": "" for foe in foes}
        better |= {f"The {foe.kind.title} is {foe.mind.state}.": "" for foe in foes}
        for event in game.events if messages else ():
            match event:
                case events.Spotted(entity) if entity.exists and (words := narrate(event, game.view)):
                    better[words[0]] = f"{better.get(words[0], words[0])[:-1]}, {offset(here, entity.cell)}."
                case events.Roused(actor) if actor in foes:
                    better[_text_of(game, event)] = ""
                case events.Heard(cell) if cell in game.sounds and cell not in self._sounds:
                    better[_text_of(game, event)] = ""
        texts = (better.get(message.text, str(message)) for message in messages)
        return list(zip(texts, _ranks(game, messages), strict=True))

    def _health_line(self, *, harmed: bool) -> str:
        """Every loss; but of slow healing, only the end."""
        points, words = self.game.player.health, health(self.game)
        before = int(re.findall(r"\d+", self._facts["health"])[0])
        line = self._changed("health", words)
        if harmed and points.now < points.full:  # even if healing has just made up for it
            line = words
        elif points.now == before + 1 < points.full:
            return ""
        ills = [event for event in self.game.events if isinstance(event, events.Hurt) and event.lingering]
        causes = sorted({ill.cause for ill in ills if ill.actor is self.game.player})
        if line and causes and not harmed:
            line = f"{line[:-1]}, from {' and '.join(causes)}."
        return line and line + " You are badly hurt." * (3 * points.now < min(points.full, 3 * before))

    def _foe_lines(self) -> dict[Actor, Mention]:
        game = self.game
        before = self._foes
        self._foes = {foe: listings.foe_mention(game, foe, numbers=False) for foe in game.view.foes}
        moved = game.player.cell != self._cell
        news = {
            foe: mention
            for foe, mention in self._foes.items()
            if mention != before.get(foe) or (moved and _is_pressing(game, foe))
        }
        news = dict(sorted(news.items(), key=lambda entry: entry[0].mind.state != "hunting"))
        return news | {
            foe: Mention(f"{foe.kind.title}, out of sight, last seen", cell)
            for cell, foe in last_seen(game)
            if foe in before and foe.mind.state != "asleep"
        }

    def _sound_line(self) -> str:
        game, before = self.game, self._sounds
        self._sounds = set(game.sounds)
        fresh = listings.nearest_first(game, (Mention("", cell) for cell in self._sounds - before))
        places = [offset(game.player.cell, sound.cell) for sound in fresh]
        more = [f"and {len(places) - 2} more"] * (len(places) > 2)
        return f"You hear something, {'; '.join(places[:2] + more)}." if places else ""

    def _hazard_lines(self, said: str) -> list[str]:
        """Each kind as it comes into sight, and whenever it is a step away."""
        game, here, lines = self.game, self.game.player.cell, []
        nearest = {
            hazard.name: hazard for hazard in reversed(listings.hazards(game)) if game.view.sees(*hazard.cell)
        }
        for hazard in reversed(nearest.values()):
            words = sentence(hazard.words(here))
            beside = self._changed(f"beside {hazard.name}", words if gap(here, hazard.cell) <= 1 else "")
            new = hazard.name not in self._hazards
            if (beside or new) and words.lower() not in said.lower():
                lines.append(words)
        self._hazards = set(nearest)
        return lines

    def _step_line(self) -> str:
        """Where the player went, and what is different there."""
        game, (x, y) = self.game, self.game.player.cell
        step = x - self._cell[0], y - self._cell[1]
        went = "" if step == (0, 0) else WAYS.get(step, f"moved {offset(self._cell, (x, y))}")
        ground = self._changed("ground", surroundings.ground(game))
        ways = self._changed("ways", surroundings.ways_open(game))
        parts = [sentence(went.capitalize()), sentence(ground.capitalize())]
        if step in WAYS and not _is_hunted(game):
            parts.append(ways)
        return " ".join(filter(None, parts))

    def _thing_lines(self, said: str) -> list[str]:
        """Stairs, doors, people and fittings that are new."""
        game, here, known = self.game, self.game.player.cell, listings.known_map(self.game)
        fixed = [
            *listings.doorways(game, known, doors=not game.stage.info.outdoors),
            *listings.goods(game, known),
            *listings.fittings(game, known, lamps=False),
        ]
        before, self._things = self._things, {thing[:2] for thing in fixed}
        fresh = [
            thing
            for thing in fixed
            if thing[:2] not in before
            and thing.cell not in (here, *self._ground.changed)
            and thing.name not in said
            if game.view.sees(*thing.cell)
            and not (thing.note and any(name == thing.name for name, _ in before))
        ]
        people = {person.name: person for person in reversed(listings.people(game))}
        fresh += [person for person in people.values() if self._is_due(person.name, _HINT_LASTS)]
        return _few([thing.words(here) for thing in listings.nearest_first(game, fresh)], "things")

    def _note_lines(self) -> Iterator[str]:
        """The side panel's goal and hint. A bearing or a count that changes is no news."""
        for text, _ in self.board.notes():
            topic = re.sub(r"\d+|: .*", "", text)
            if self._is_due(topic, _HINT_LASTS):
                yield note_in_words(text)


def _text_of(game: Game, event: events.Event) -> str:
    words = narrate(event, game.view)
    return words[0] if words else ""


def _ranks(game: Game, messages: list[Message]) -> Iterator[int]:
    """Bad news that is no injury, such as an alarm, stays after the deed that may have set it off."""
    sequels = {_text_of(game, event) for event in game.events if isinstance(event, _SEQUELS)}
    acted = False
    for message in messages:
        if message.tone == "bad":
            yield _DEED if acted and message.text in sequels else _HARM
        elif _is_deed(message):
            acted = True
            yield _DEED
        else:
            yield _OTHER


def _is_deed(message: Message) -> bool:
    """Whether it tells how the player's own action went, which they are waiting to hear."""
    return message.tone == "good" or (
        message.text.startswith("You ") and not message.text.startswith(_SENSING)
    )


def _is_hunted(game: Game) -> bool:
    return any(foe.mind.state == "hunting" for foe in game.view.foes)


def _is_pressing(game: Game, foe: Actor) -> bool:
    """Whether it is worth placing again after each of the player's steps."""
    return foe.mind.state == "hunting" or gap(game.player.cell, foe.cell) <= _CLOSE


def _few(lines: list[str], noun: str) -> list[str]:
    if len(lines) > _MOST_SAID + 1:
        lines = [*lines[:_MOST_SAID], f"And {len(lines) - _MOST_SAID} more {noun}."]
    return list(map(sentence, lines))
