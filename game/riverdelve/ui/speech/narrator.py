"""Deciding what to say after each key, and answering the keys that only ask."""

from riverdelve.ui.app import App, Screen
from riverdelve.ui.menus.menu import SHORTCUTS, Menu
from riverdelve.ui.play.board import Board
from riverdelve.ui.play.cursor import Aim, Look
from riverdelve.ui.play.replay import ReplayScreen
from riverdelve.ui.play.screen import PlayScreen
from riverdelve.ui.speech.listings import Mention
from riverdelve.ui.speech.news import News
from riverdelve.ui.speech.pointing import Destinations, cursor_focus, cursor_speech
from riverdelve.ui.speech.questions import QUESTIONS, status
from riverdelve.ui.speech.replays import Commentary
from riverdelve.ui.speech.words import sentence

_FIRST_LISTED = 6


class Narrator:
    """It remembers what has been said, so as to say only what is new."""

    def __init__(self, app: App) -> None:
        self._app = app
        self._news: News | None = None
        self._commentary: Commentary | None = None
        self._screen: Screen | None = None
        self._speech: list[str] = []
        self._focus = ""
        self._faults: list[str] = []
        #: The last question that made a list; the list; the moment that it was made; and how much was read.
        self._question, self._listed = "foes", list[Mention]()
        self._listed_at: object = None
        self._read = 0
        self._destination: list[Mention] = []
        self._destination_stage: object = None

    @property
    def board(self) -> Board | None:
        """The game that is being played, whatever is open over it."""
        return next((screen for screen in reversed(self._app.screens) if isinstance(screen, Board)), None)

    def changes(self) -> list[str]:
        """The game's news, and then what is new of the top screen."""
        lines = self.news()
        return lines + self._screen_changes(self._app.screens[-1], has_news=bool(lines))

    def news(self, *, playing: bool = False) -> list[str]:
        """What has happened in the game, and to the data files. `playing`: a replay has moved by itself."""
        app, board = self._app, self.board
        lines = []
        if app.faults != self._faults:
            self._faults = app.faults
            lines += ["The last good data is still in use. Faults:", *app.faults[:20]] if app.faults else []
        if board:
            if not self._news or self._news.game is not board.game:
                self._news = News(board)
            lines += self._news.tell()
        if isinstance(screen := app.screens[-1], ReplayScreen):
            if not self._commentary or self._commentary.film is not screen.film:
                self._commentary = Commentary(screen.film)
            lines += self._commentary.tell(playing=playing)
        return lines

    def pass_through(self) -> None:
        """The top screen is being answered without having been read out."""
        if isinstance(self._screen, Board):
            self._screen, self._speech = self._app.screens[-1], []

    def _screen_changes(self, screen: Screen, *, has_news: bool) -> list[str]:
        before, said, focus = self._screen, self._speech, self._focus
        self._screen, self._speech, self._focus = screen, _speech(screen), _focus(screen)
        if isinstance(screen, Board):
            return ["Back in the game."] * (screen is not before and not has_news)
        # A menu that opens again after a choice, as a shop does, need not be read out again.
        if type(screen) is not type(before) or self._speech[:1] != said[:1]:
            cursor = isinstance(screen, Look)
            return (
                self._speech * (not cursor or not isinstance(before, Destinations)) + [self._focus] * cursor
            )
        fresh = [line for line in self._speech if line not in said]
        return fresh or [self._focus] * (self._focus != focus)

    def unchanged(self) -> list[str]:
        """What to say after a key that did nothing."""
        screen = self._app.screens[-1]
        if isinstance(screen, Board):
            return [f"Nothing happens. {sentence(self._app.hint(help='help'))}"]
        if isinstance(screen, ReplayScreen) and self._commentary:
            return self._commentary.status()[:1]
        if _has_own_help(screen):
            return self._speech
        way_out = self._app.hint(**({} if screen.typing else {"help": "read it all"}), back="back")
        return [
            self._focus if isinstance(screen, Look) else f"Still in: {self._speech[0]} {sentence(way_out)}"
        ]

    def answer(self, command: str) -> list[str] | None:
        """None if the command is the screen's own business."""
        screen, board = self._app.screens[-1], self.board
        if command not in (*QUESTIONS, "travel"):
            self._listed_at = None
        if command == "status" and isinstance(screen, ReplayScreen) and self._commentary:
            return self._commentary.status()
        if command == "help" and not isinstance(screen, Board | ReplayScreen):
            if _has_own_help(screen):
                return None
            self._screen_changes(screen, has_news=True)
            return screen.speech(details=True) if isinstance(screen, Menu) else [*self._speech, self._focus]
        if not board or not isinstance(screen, Board | Look):
            return None
        if command in QUESTIONS:
            return self._ask(board, command)
        if command == "travel" and isinstance(screen, PlayScreen | Look) and not board.game.ending:
            return self._offer(board, screen)
        return None

    def status(self) -> list[str]:
        """The place, health, seed and turn, if there is a game."""
        return status(self.board)[:1] if self.board else []

    def _ask(self, board: Board, command: str) -> list[str]:
        """A long list stops after a few entries, and goes on if it is asked for again."""
        lines, listed = QUESTIONS[command](board)
        if not listed:
            return lines
        asked_again = (self._question, self._listed_at) == (command, _moment(board))
        going_on = asked_again and self._read < len(self._listed)
        self._question, self._listed, self._listed_at = command, listed[: len(SHORTCUTS)], _moment(board)
        first = self._read if going_on else 0
        self._read = len(self._listed) if going_on or len(listed) <= _FIRST_LISTED + 1 else _FIRST_LISTED
        entries = [
            sentence(f"{letter}: {mention.words(board.game.player.cell)}")
            for letter, mention in zip(SHORTCUTS[first : self._read], listed[first:], strict=False)
        ]
        rest = f"And {len(listed) - self._read} more" + (" farther off." if going_on else ": ask again.")
        return [*([] if going_on else lines), *entries, *[rest] * (self._read < len(listed))]

    def _offer(self, board: Board, screen: PlayScreen | Look) -> list[str]:
        """A list that was not just asked for is made afresh and read out: its letters may have changed."""
        if not (just_read := self._listed_at == _moment(board)):
            if isinstance(screen, Aim):
                self._question = "foes"
            self._listed = QUESTIONS[self._question](board).listed[:_FIRST_LISTED]
        if self._destination_stage is not board.game.stage:
            self._destination, self._destination_stage = [], board.game.stage
        self._destination[:] = [last for last in self._destination if last.cell != board.game.player.cell]
        menu = Destinations(screen, self._listed, self._destination, just_read=just_read)
        if not menu.options:
            hint = self._app.hint(foes="foes", items="items", exits="exits", map="places")
            return [f"Ask for a list first. {hint}."]
        self._app.push(menu)
        return []


def _has_own_help(screen: Screen) -> bool:
    keys = screen.app.content.keys.keys("help")
    return isinstance(screen, Menu) and any(option.shortcut in keys for option in screen.options)


def _moment(board: Board) -> object:
    return board.game.stage, board.game.turn, board.game.player.cell


def _speech(screen: Screen) -> list[str]:
    if isinstance(screen, Board):
        return []
    if isinstance(screen, ReplayScreen):
        return [
            "Replay.",
            sentence(screen.app.hint(confirm="pause or go on", help="step and seek", back="back")),
        ]
    return cursor_speech(screen) if isinstance(screen, Look) else screen.speech()


def _focus(screen: Screen) -> str:
    return cursor_focus(screen) if isinstance(screen, Look) else screen.speech_of_focus()
