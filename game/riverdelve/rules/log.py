"""What the player has been told."""

import math

from msgspec import Struct

from riverdelve.rules.data.values import Tone

_KEPT = 500
_POINTS = ("east", "south-east", "south", "south-west", "west", "north-west", "north", "north-east")


class Message(Struct):
    text: str
    tone: Tone
    turn: int
    repeats: int = 1

    def __str__(self) -> str:
        return self.text if self.repeats == 1 else f"{self.text} (×{self.repeats})"


def add_message(log: list[Message], message: Message) -> None:
    """Append it, folding a repeat into the line before."""
    if log and log[-1].text == message.text:
        message.repeats += log.pop().repeats
    log.append(message)
    del log[:-_KEPT]


def compass_point(start: tuple[int, int], goal: tuple[int, int]) -> str:
    return _POINTS[round(math.atan2(goal[1] - start[1], goal[0] - start[0]) / math.tau * 8) % 8]
