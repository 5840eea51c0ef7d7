"""The workshop, as the screens that it opens see it."""

from typing import Protocol

from levelgen.recipes.draft import Draft
from riverdelve.rules.game import Game
from riverdelve.rules.modes.workshop import Plan
from riverdelve.ui.app import App


class Bench(Protocol):
    app: App
    game: Game

    @property
    def plan(self) -> Plan: ...

    @property
    def draft(self) -> Draft: ...

    def regenerate(self, plan: Plan) -> bool: ...

    def on_command(self, command: str) -> None: ...
