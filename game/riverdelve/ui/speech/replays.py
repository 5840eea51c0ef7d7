"""A recorded run in words."""

from riverdelve.saves.film import Film
from riverdelve.ui.speech.words import sentence

_MOST_AT_ONCE = 30


class Commentary:
    """One for each film. It tells the messages of the frames that have been passed."""

    def __init__(self, film: Film) -> None:
        self.film = film
        self._position = -1
        self._stage = ""

    def status(self) -> list[str]:
        """The frame's place, health and turn, and then the rest of its panel."""
        film, frame = self.film, self.film.frame
        panel = [sentence(f"{gauge.text} {gauge.figure}".strip()) for gauge in frame.panel if gauge.text]
        chief = [sentence(frame.title), *panel[:1], f"Turn {frame.turn}."]
        return [" ".join([*chief, f"Action {film.position} of {film.length - 1}."]), " ".join(panel[1:])]

    def tell(self, *, playing: bool) -> list[str]:
        """It adds the status after a seek; but while `playing`, only at a new place or the end."""
        film, since, stage = self.film, self._position, self._stage
        if film.position == since:
            return []
        self._position, self._stage = film.position, film.frame.stage
        since = min(since, film.position - 1)
        told = [text for index, text, _, _ in film.messages if since < index <= film.position]
        placed = not playing or stage != self._stage or film.position == film.length - 1
        return told[-_MOST_AT_ONCE:] + self.status()[:1] * placed
