"""Effects on light, sound, and what anyone knows."""

from typing import Annotated, ClassVar, Literal

import numpy as np
from msgspec import Meta

from levelgen.geometry import Rect
from levelgen.masks import spread
from riverdelve.rules.awareness import PATIENCE, UNSEEN_LIMIT, alert, make_noise
from riverdelve.rules.casting import Impact
from riverdelve.rules.components.light import FULL_OIL, Torch
from riverdelve.rules.data.effect import Effect
from riverdelve.rules.data.rulebook import Rulebook
from riverdelve.rules.data.values import Reach, Tone
from riverdelve.rules.data.voice import Voice
from riverdelve.rules.events import Cue
from riverdelve.rules.flames import set_lantern, set_torch, torch_at, why_not_light
from riverdelve.rules.world.stage import MEMORY, TILES


class Light(Effect, frozen=True, kw_only=True, tag="light"):
    """Lights lanterns and torches, or puts them out. For a light of its own, spawn something that glows."""

    needs_creature: ClassVar[bool] = False

    lit: bool = True

    def _changes_lantern(self, impact: Impact) -> bool:
        game, bearer = impact.game, impact.occupant
        if not bearer or not bearer.lantern or bearer.lantern.lit == self.lit:
            return False
        return not (
            why_not_light(game, bearer) if self.lit else bearer.mods.steady_flame or game.view.daylight
        )

    def would_work(self, impact: Impact) -> bool:
        torch = torch_at(impact.game, impact.cell)
        return self._changes_lantern(impact) or (torch is not None and torch[Torch].lit != self.lit)

    def apply(self, impact: Impact) -> None:
        game = impact.game
        if not self.would_work(impact):
            return
        if self._changes_lantern(impact):
            chosen = self.lit or impact.source is impact.occupant
            set_lantern(game, impact.creature, lit=self.lit, cause="" if chosen else impact.cast.cause)
        if torch := torch_at(game, impact.cell):
            set_torch(game, torch, lit=self.lit, by=None)
        game.refresh_view()

    def words(self) -> str:
        return "lights flames" if self.lit else "puts out flames"

    def harm(self, book: Rulebook) -> int:
        return int(not self.lit)


class Oil(Effect, frozen=True, kw_only=True, tag="oil"):
    """Adds oil to a lantern, or with a negative amount spills it."""

    amount: Annotated[int, Meta(ge=-10_000, le=10_000)]

    def __post_init__(self) -> None:
        if not self.amount:
            raise ValueError("an amount of 0 does nothing")

    def apply(self, impact: Impact) -> None:
        if lantern := impact.creature.lantern:
            lantern.oil = min(max(lantern.oil + self.amount, 0), FULL_OIL)
            if not lantern.oil:
                set_lantern(impact.game, impact.creature, lit=False, cause="want of oil")

    def would_work(self, impact: Impact) -> bool:
        lantern = impact.creature.lantern
        return lantern is not None and lantern.oil != (FULL_OIL if self.amount > 0 else 0)

    def words(self) -> str:
        return f"{'adds' if self.amount > 0 else 'spills'} {abs(self.amount)} oil"

    def harm(self, book: Rulebook) -> int:
        return int(self.amount < 0)


class Sound(Effect, frozen=True, kw_only=True, tag="sound"):
    """A noise, which monsters come to look into."""

    needs_creature: ClassVar[bool] = False

    loudness: Annotated[int, Meta(ge=1, le=40, description="the open cells that it crosses")] = 10

    def apply(self, impact: Impact) -> None:
        make_noise(impact.game, impact.cell, self.loudness, impact.source)

    def words(self) -> str:
        return f"makes a noise of {self.loudness}"

    def harm(self, book: Rulebook) -> int:
        return 1


class Sway(Effect, frozen=True, kw_only=True, tag="mind"):
    """Sets a monster's state of mind."""

    state: Literal["asleep", "unaware", "searching", "hunting", "fleeing", "lurking"]

    def apply(self, impact: Impact) -> None:
        game, mind = impact.game, impact.creature.mind
        if not self.would_work(impact):
            return
        if self.state == "hunting":
            mind.state = "unaware"
            alert(game, impact.creature)
            return
        if self.state == "searching" and game.rules.awareness == "gradual":
            mind.goal, mind.patience, mind.alarm = impact.cast.target.cell, 2 * PATIENCE, UNSEEN_LIMIT
        elif self.state == "fleeing":
            mind.patience = PATIENCE
        else:
            mind.alarm = 0
        mind.state = "unaware" if self.state == "searching" and not mind.alarm else self.state

    def would_work(self, impact: Impact) -> bool:
        return impact.creature.hostile and impact.creature.mind.state != self.state

    def words_in(self, voice: Voice) -> str:
        return f"{'ends up' if voice.target == voice.user else 'leaves a monster'} {self.state}"


class Reveal(Effect, frozen=True, kw_only=True, tag="reveal"):
    """Tells the player of what is out of sight."""

    needs_creature: ClassVar[bool] = False

    what: Annotated[
        Literal["map", "things", "monsters"], Meta(description="the map comes with the things on it")
    ] = "map"
    range: Annotated[Reach, Meta(description="0 is the whole floor")] = 0

    def apply(self, impact: Impact) -> None:
        game, stage = impact.game, impact.game.stage
        area = game.view.area if stage.info.outdoors else stage.bounds
        if self.range:
            area = area.overlap(Rect(*impact.cell, 1, 1).grown(self.range))
        if self.what == "monsters":
            for actor in stage.entities.actors_in(area):
                if actor.hostile:
                    actor.sighting.last_at, actor.sighting.last_turn = actor.cell, game.turn
            return
        if self.what == "map":
            ids = stage.window(TILES, area)
            np.copyto(stage.window(MEMORY, area), ids, where=spread(~stage.tiles.column("solid").take(ids)))
        for prop in stage.entities.props_in(area):
            prop.sighting.seen = True

    def words(self) -> str:
        what = {"map": "the map", "things": "items and traps", "monsters": "where monsters are"}[self.what]
        return f"shows {what}" + (f" up to {self.range} cells off" if self.range else "")


class Say(Effect, frozen=True, kw_only=True, tag="say"):
    """A line in the log, if the player is there to notice."""

    needs_creature: ClassVar[bool] = False

    text: Annotated[str, Meta(min_length=1, description="{self} stands for the source's name")]
    tone: Tone = "story"

    def apply(self, impact: Impact) -> None:
        game, source = impact.game, impact.source
        if impact.occupant is game.player or game.view.sees(*impact.cell):
            known = source and (source.cell == game.player.cell or game.view.sees(*source.cell))
            name = f"the {source.kind.title}" if source and known else "something"
            game.emit(Cue(self.text.replace("{self}", name), self.tone))

    def words(self) -> str:
        return ""
