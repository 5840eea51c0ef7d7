"""The commands that open a display."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import get_args

from levelgen import fov
from levelgen.arguments import unknown
from levelgen.data.faults import DataError
from riverdelve.cli.output import report
from riverdelve.content.folders import DataFolder
from riverdelve.content.fonts import load_typeface
from riverdelve.content.installed import Loaded, load_installed
from riverdelve.dialogue import Dialogue
from riverdelve.display import Kind, Speaker, open_display
from riverdelve.loop import Loop
from riverdelve.rules.modes.workshop import Plan
from riverdelve.saves.choosing import daily_seed, list_saves
from riverdelve.saves.replay import check_choices
from riverdelve.ui.app import App
from riverdelve.ui.menus.menu import tell
from riverdelve.ui.menus.saves import open_save
from riverdelve.ui.menus.title import TitleScreen
from riverdelve.ui.play.adventure import new_adventure
from riverdelve.ui.workshop.screen import WorkshopScreen


@dataclass
class Launch:
    mods: list[Path]
    data_dir: Path | None
    fov: str | None
    theme: str | None
    terminal: bool
    window: bool
    display: str | None = None
    font: Path | None = None

    def title(self, seed: str | None) -> None:
        self.run(self.app(), lambda app: app.push(TitleScreen(app, seed)))

    def play(
        self,
        seed: str | None,
        *,
        new: bool,
        daily: bool = False,
        start: str = "",
        challenges: Sequence[str] = (),
    ) -> None:
        if daily and seed is not None:
            raise ValueError("give --daily or --seed, not both")
        app, seed = self.app(), daily_seed() if daily else seed
        check_choices(app.content.book, start, challenges)

        def begin(app: App) -> None:
            app.push(TitleScreen(app))
            if saves := [] if new or start or challenges else list_saves(app.folder.root, seed):
                open_save(app, saves[0])
            else:
                new_adventure(app, seed, start, challenges)

        self.run(app, begin)

    def workshop(self, plan: Plan) -> None:
        app = self.app()
        for file, faults in app.left_out.items():
            if file.stem == plan.recipe_name and file.stem not in app.content.catalog.recipes:
                raise ValueError(f"{DataError(faults)}\nIf it was made with a mod, name that with --mod.")
        plan.recipe(app.content.book)  # a mistake is reported before the display opens
        self.run(app, lambda app: app.push(WorkshopScreen(app, plan)))

    def _kind(self) -> Kind | None:
        kinds: tuple[Kind, ...] = get_args(Kind)
        if self.display is not None and self.display not in kinds:
            raise ValueError(f"--display: {unknown('display', self.display, kinds)}")
        if self.terminal and self.window:
            raise ValueError("give --terminal or --window, not both")
        flag = "terminal" if self.terminal else "window" if self.window else None
        if flag and self.display not in (None, flag):
            raise ValueError(f"give --{flag} or --display {self.display}, not both")
        return next((kind for kind in kinds if kind in (flag, self.display)), None)

    def app(self, loaded: Loaded | None = None) -> App:
        self._kind()
        if self.fov is not None and self.fov not in fov.ALGORITHMS:
            raise ValueError(f"--fov: {unknown('algorithm', self.fov, fov.ALGORITHMS)}")
        folder = DataFolder.at(self.data_dir)
        content, left_out = loaded = loaded or load_installed(folder, self.mods)
        for note in loaded.notes():
            report(note, error=True)
        if self.theme:
            content.theme(self.theme)
        words = [word for mod in self.mods for word in ("--mod", str(mod))]
        if self.data_dir and folder.mods([]):
            words += ["--data-dir", str(self.data_dir)]
        load_typeface(self.font)  # a mistake is reported before the display opens
        settings = folder.settings()
        return App(
            content,
            folder,
            self.theme or settings.theme,
            self.fov,
            words,
            left_out,
            settings=settings,
            font=self.font,
        )

    def run(self, app: App, open_first_screen: Callable[[App], object]) -> None:
        def begin(app: App) -> None:
            open_first_screen(app)
            if app.theme_name not in app.content.themes:  # its mod may only be absent this once
                cause = unknown("theme", app.theme_name, app.content.themes)
                tell(app, "The default theme is in use", f"{app.folder.root / 'settings.toml'}: {cause}")

        with open_display(self._kind()) as display:
            (Dialogue if isinstance(display, Speaker) else Loop)(app, display, self.mods).run(begin)
        if app.parting_words:
            report(app.parting_words)
