"""The adventure on screen: where to head next, saving, and how it ended."""

import time
from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from levelgen.geometry import Cell
from levelgen.jit import hurry
from levelgen.seeds import Seed, resolve_seed
from riverdelve.autoplay import errands
from riverdelve.content.keys import WORKSHOP
from riverdelve.rules.actions import Action, Stairs, Travel
from riverdelve.rules.aiming import gap
from riverdelve.rules.game import Game, Refusal
from riverdelve.rules.modes.adventure.quest import RIVER, Quest
from riverdelve.rules.modes.adventure.travel import is_near_trail
from riverdelve.rules.modes.workshop import Plan
from riverdelve.rules.world.vision import SightRules
from riverdelve.saves.run import Run
from riverdelve.ui.app import App
from riverdelve.ui.menus.menu import Option, tell
from riverdelve.ui.play.ending import EndingMenu
from riverdelve.ui.play.hilltop import look_out, on_hilltop
from riverdelve.ui.play.hints import next_hint
from riverdelve.ui.play.landmarks import landmarks_of
from riverdelve.ui.play.panel import bearing
from riverdelve.ui.play.screen import PlayScreen
from riverdelve.ui.play.world_map import Landmark
from riverdelve.ui.waiting import make_ready, unless_compiling
from riverdelve.ui.widgets import FAINT, GREEN, Line
from riverdelve.ui.workshop.screen import open_workshop

#: Seconds without an action, after which the game is saved.
_PAUSE = 1.0
#: A goal this near is walked to.
_SHORT_WALK = 8


def new_adventure(app: App, seed: Seed | None, start: str = "", challenges: Sequence[str] = ()) -> None:
    """Begin one, or say why not."""
    app.announce("Finding the river…")
    sight = SightRules(app.fov) if app.fov else SightRules()
    mods = [path.resolve().name for path in app.content.mods]
    try:
        run = Run.start(app.content.book, resolve_seed(seed), sight, app.folder.root, mods, start, challenges)
        app.push(AdventureScreen(app, run))
    except ValueError as error:
        tell(app, "The adventure cannot start", str(error))


def quest_notes(game: Game) -> list[Line]:
    assert isinstance(game.mode, Quest)
    text, cell, _ = game.mode.objective(game)
    return [(f"{text}: {bearing(game.player.cell, cell)}." if cell else f"{text}.", GREEN)]


def _try_floors_ahead(app: App, game: Game, passed: set[str]) -> None:
    """On a first launch, make the whole delve and drop it: a fall cannot wait for the compiler."""
    if hurry.is_set() and isinstance(quest := game.mode, Quest):
        for key, floor in quest.floors_ahead(game).items():
            if key not in passed:
                with suppress(Refusal):
                    make_ready(app, quest.lay_out(key, "", floor))
                passed.add(key)


def _get_ready(app: App, game: Game) -> None:
    """For all that can be reached without passing a door on the river."""
    for stage in game.stages.values():
        if stage.info.key != RIVER:
            make_ready(app, stage)
    if game.stage.info.key != RIVER:
        _try_floors_ahead(app, game, set())


class AdventureScreen(PlayScreen):
    def __init__(self, app: App, run: Run) -> None:
        super().__init__(app, run.game)
        self._run = run
        self._last_acted = time.monotonic()
        self._ending_shown = False
        self._floors_tried: set[str] = set()
        _get_ready(app, run.game)

    @property
    def _quest(self) -> Quest:
        assert isinstance(self.game.mode, Quest)
        return self.game.mode

    def notes(self) -> list[Line]:
        if self.game.ending:
            return []
        notes = quest_notes(self.game)
        if hint := next_hint(self.game):
            notes.append((f"Press {self.app.content.keys.label(hint[0])} to {hint[1]}.", FAINT))
        if on_hilltop(self.game):
            notes.append((f"A hilltop. Press {self.app.content.keys.label('fly')} for the view.", FAINT))
        return notes

    def fly_from(self, cell: Cell) -> None:
        """A run cannot be flown through, so this is only ever the view from where the player stands."""
        look_out(self.app, self.game)

    def landmarks(self) -> list[Landmark]:
        return landmarks_of(self.game, self._quest, self.act)

    def act(self, action: Action) -> bool:
        if not (isinstance(action, Stairs) and self.game.stage.info.key == RIVER):
            return super().act(action)
        recipes = "/".join(floor.recipe for floor in self._quest.floors_ahead(self.game).values())
        trial = partial(_try_floors_ahead, self.app, self.game, self._floors_tried)
        unless_compiling(self.app, f"floors {recipes}", "The way ahead", trial, partial(super().act, action))
        return self.game.stage.info.key != RIVER

    def perform(self, action: Action) -> bool:
        done, self._last_acted = self._run.act(action), time.monotonic()
        if done and self.game.ending:
            self._show_ending()
        return done

    def on_command(self, command: str) -> None:
        health = self.game.player.health
        if self.game.ending:
            self._show_ending()
        elif command == "fight" and 4 * health.now <= health.full and self.game.view.foes:
            self.game.say(
                "You are too hurt to fight without thought. Heal, flee, or step into the foe.", "bad"
            )
        elif command == "fly":
            self.fly_from(self.game.player.cell)
        elif command in WORKSHOP:
            info, bounds = self.game.stage.info, self.game.stage.bounds
            size = None if info.key == RIVER else (bounds.width, bounds.height)
            # On a fresh seed, or revealing the map would spoil the run.
            open_workshop(self.app, Plan(info.recipe, resolve_seed(None), size))
        else:
            super().on_command(command)

    def change_level(self, *, down: bool) -> None:
        if down and self._quest.is_at_cleared_mouth(self.game):  # a click on it still goes back in
            self.travel_onward(down=True)
        else:
            super().change_level(down=down)

    def travel_onward(self, *, down: bool) -> None:
        """On the river, down is upstream to the next delve, and up is home to the boat."""
        if self.game.stage.info.key != RIVER:
            super().travel_onward(down=down)
            return
        riverside = self._quest.riverside
        goal = riverside.mouth(self._quest.progress.cleared) if down else riverside.harbour
        self._go_along_trail(goal)

    def _go_along_trail(self, goal: Cell) -> None:
        """At once if the way is long and the trail is near; otherwise step by step."""
        riverside, here = self._quest.riverside, self.game.player.cell
        if is_near_trail(riverside, here) and gap(here, goal) > _SHORT_WALK:
            self.act(Travel(*goal))
        else:
            self.begin(errands.follow_trail(self.game, riverside.trail, goal))

    def explore(self) -> None:
        if self.game.stage.info.key == RIVER:  # it has no end, so walk the trail and see what is on it
            riverside = self._quest.riverside
            goal = riverside.mouth(self._quest.progress.cleared)
            self.begin(errands.follow_trail(self.game, riverside.trail, goal))
        else:
            super().explore()

    def tick(self) -> float | None:
        run = self._run
        if self.game.ending and not self._ending_shown:  # the last blow was among the recovered turns
            self._show_ending()
            return 0
        if trouble := run.trouble:
            run.trouble = None
            self.game.say(f"The game could not be saved: {trouble.strerror}. Earlier saves are safe.", "bad")
            return 0
        # Logged actions may go differently under changed rules, and a save cannot. So save at every pause.
        paused = time.monotonic() - self._last_acted > _PAUSE and not run.is_saved
        if (paused or run.save_is_due) and not self.game.ending:
            run.autosave()
        return super().tick()

    def save(self) -> None:
        if self.game.ending:
            self._run.finish()
        else:
            self._run.close()

    def try_content(self) -> None:
        _get_ready(self.app, self._run.game_under(self.app.content.book_for))

    def content_changed(self) -> None:
        self._run.change_rules(self.app.content.book_for)
        self.change_game(self._run.game)
        self._floors_tried = set()

    def _show_ending(self) -> None:
        app, recording, self._ending_shown = self.app, self._run.recording, True

        def again(seed: Seed | None) -> None:
            self.dismiss()
            new_adventure(app, seed, recording.start, recording.challenges)

        leaving = [  # capitals, so that a step pressed as the blow falls chooses nothing
            Option("New adventure", lambda: again(None), shortcut="A"),
            Option("The same seed again", lambda: again(recording.seed), shortcut="S"),
            Option("Title menu", self.dismiss, shortcut="T"),
        ]
        app.push(EndingMenu(app, self._run, leaving))
