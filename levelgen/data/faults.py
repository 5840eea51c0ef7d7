"""What is wrong with a data file, and where."""

import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from levelgen.data.archives import shown_path


def printable(text: object) -> str:
    """`text` with control characters and lone surrogates spelt out, so that it is safe to show."""
    return "".join(char if char.isprintable() else _spelt(char) for char in str(text))


def _spelt(char: str) -> str:
    return " " if unicodedata.category(char) == "Zs" else ascii(char)[1:-1]


class Place(NamedTuple):
    file: Path | str
    entry: str = ""
    field: str = ""

    def at(self, part: str | int) -> "Place":
        """A field, or a position (counted from 1), inside this place."""
        if isinstance(part, int):
            return Place(self.file, self.entry, f"{self.field}[{part + 1}]")
        return Place(self.file, self.entry, f"{self.field}.{part}" if self.field else part)


@dataclass(frozen=True)
class Fault:
    place: Place
    cause: str

    def __str__(self) -> str:
        place = self.place
        where = " ".join(filter(None, (place.entry and f"[{place.entry:.80}]", place.field[:80])))
        return printable(": ".join(filter(None, (shown_path(place.file), where, self.cause))))


class DataError(ValueError):
    """One or more faults in data files; the message has a line for each."""

    def __init__(self, faults: Iterable[Fault]) -> None:
        self.faults = list(dict.fromkeys(faults))
        super().__init__("\n".join(map(str, self.faults)))

    def __reduce__(self) -> tuple[type["DataError"], tuple[list[Fault]]]:
        return type(self), (self.faults,)


class Faults(list[Fault]):
    """Gathers faults, so that reading can go on to find the rest."""

    def add(self, place: Place, cause: str) -> None:
        self.append(Fault(place, cause))

    @contextmanager
    def catching(self, place: Place) -> Iterator[None]:
        """Record a ValueError in the block as a fault at `place`, and carry on after it."""
        try:
            yield
        except DataError as error:
            self.extend(error.faults)
        except ValueError as error:
            self.add(place, str(error))

    def raise_any(self) -> None:
        if self:
            raise DataError(self)
