"""Opening the view while its kernels are still being compiled, as on a first launch."""

from collections.abc import Callable

from riverdelve.ui.app import App
from riverdelve.ui.menus.menu import Menu, Option
from riverdelve.ui.widgets import TEXT

_LOOK_EVERY = 0.2  # seconds
_WHY = "The view is being compiled, for the first run only. It opens by itself, in about 15 seconds."


class WaitForView(Menu):
    def __init__(self, app: App, open_view: Callable[[], object]) -> None:
        super().__init__(app, "Not ready yet", [Option("Play on instead", lambda: None)], [(_WHY, TEXT)])
        self._open_view = open_view

    def tick(self) -> float | None:
        if self.app.view_is_ready():
            self.dismiss()
            self._open_view()
        return _LOOK_EVERY


def when_view_is_ready(app: App, open_view: Callable[[], object]) -> None:
    if app.spoken or app.view_is_ready():
        open_view()
    else:
        app.push(WaitForView(app, open_view))
