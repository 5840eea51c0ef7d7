"""What the player has been told."""

import math
from typing import Literal

from msgspec import Struct

Tone = Literal["plain", "good", "bad", "story"]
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


def a(noun: str, count: int = 1) -> str:
    if count > 1:
        return f"{count} {noun}s"
    return f"an {noun}" if noun[0] in "aeiou" else f"a {noun}"


def compass_point(start: tuple[int, int], goal: tuple[int, int]) -> str:
    return _POINTS[round(math.atan2(goal[1] - start[1], goal[0] - start[0]) / math.tau * 8) % 8]
