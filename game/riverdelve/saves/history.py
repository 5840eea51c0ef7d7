"""What is kept of each run after its save has gone. Each has a file of its own, so no two games share one."""

from collections.abc import Iterable
from datetime import UTC, datetime
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct

from levelgen.data.faults import printable
from levelgen.data.values import encode_value
from levelgen.data.writing import write_whole
from riverdelve.rules.components.items import is_item
from riverdelve.rules.components.place import KEEPER
from riverdelve.rules.data.blueprint import Blueprint
from riverdelve.rules.game import Game
from riverdelve.rules.modes.adventure.quest import Quest
from riverdelve.saves.replay import Recording, Version

HISTORY_FORMAT = 1

JournalSection = Literal["keeper", "monster", "item"]


class Acquaintance(Struct):
    """Something that the player has met, in the words of that time."""

    sort: JournalSection
    title: str
    glyph: str
    fg: tuple[int, int, int]
    description: str


class Chronicle(Struct, kw_only=True):
    """One run. It has no `outcome` while it is still going."""

    format: int = HISTORY_FORMAT
    seed: str
    start: str = ""
    challenges: list[str] = []
    fov: str = ""
    mods: list[str] = []
    date: str = ""
    outcome: Literal["", "won", "died"] = ""
    cause: str = ""
    turn: int = 0
    level: int = 1
    kills: int = 0
    delves: tuple[int, int] = (0, 0)
    gear: list[str] = []
    talents: list[str] = []
    #: Its name in replays/.
    replay: str = ""
    met: dict[str, Acquaintance] = {}


def chronicle_of(
    game: Game, recording: Recording, met: dict[str, Acquaintance], replay: str = ""
) -> Chronicle:
    """The run as it stands."""
    assert isinstance(game.mode, Quest)
    book, ending, growth = game.book, game.ending, game.growth
    won = ending is not None and ending.outcome == "won"
    return Chronicle(
        seed=recording.seed,
        start=recording.start,
        challenges=recording.challenges,
        fov=recording.sight.algorithm,
        mods=recording.mods,
        date=f"{datetime.now(UTC):%Y-%m-%dT%H:%M:%S}Z",
        outcome=ending.outcome if ending else "",
        cause=ending.cause if ending else "",
        turn=game.turn,
        level=growth.level,
        kills=growth.kills,
        delves=(game.mode.progress.cleared + won, len(game.mode.story.delves)),
        gear=[book.blueprints[name].title for name in game.player.pack.equipped.values()],
        talents=[book.talents[name].title for name in growth.talents if name not in recording.challenges],
        replay=replay,
        met=dict(met),
    )


def meet(game: Game, met: dict[str, Acquaintance]) -> None:
    """Add the foes in view, and the items that have been seen or are carried."""

    def add(sort: JournalSection, kind: Blueprint) -> None:
        if kind.name not in met or sort == "keeper":
            met[kind.name] = Acquaintance(sort, kind.title, kind.glyph, kind.fg, kind.description)

    for foe in game.view.foes:
        add("keeper" if foe.identity.group == KEEPER else "monster", foe.kind)
    for name in (*game.player.pack.items, *game.player.pack.equipped.values()):
        add("item", game.book.blueprints[name])
    for prop in game.stage.entities.props_in(game.view.area):
        if prop.sighting.seen and prop.kind.name not in met and is_item(prop.kind):
            add("item", prop.kind)


def write_chronicle(path: Path, chronicle: Chronicle) -> None:
    """Whole, or not at all."""
    path.parent.mkdir(parents=True, exist_ok=True)
    write_whole(path, msgspec.json.encode(chronicle, enc_hook=encode_value))


def read_chronicle(path: Path) -> Chronicle:
    """A ValueError names the file and the cause."""
    try:
        text = path.read_bytes()
        if msgspec.json.decode(text, type=Version).format <= HISTORY_FORMAT:
            return msgspec.json.decode(text, type=Chronicle)
    except OSError as error:
        raise ValueError(f"{path} cannot be read: {error.strerror}.") from None
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise ValueError(f"{path} is damaged: {printable(error)}.") from None
    raise ValueError(f"{path} is from a newer version of Riverdelve.")


def read_history(root: Path) -> tuple[list[Chronicle], list[str]]:
    """Every run, the latest first; and why each file that was left out was."""
    chronicles, faults = [], []
    for path in sorted((root / "history").glob("*.json")):
        try:
            chronicles.append(read_chronicle(path))
        except ValueError as error:
            faults.append(str(error))
    return sorted(chronicles, key=lambda chronicle: chronicle.date)[::-1], faults


def journal_of(chronicles: Iterable[Chronicle]) -> list[tuple[Acquaintance, int]]:
    """All that was met, by title, in the words of the first chronicle to have it, and in how many runs."""
    found: dict[str, list[Acquaintance]] = {}
    for chronicle in chronicles:
        for name, thing in chronicle.met.items():
            found.setdefault(name, []).append(thing)
    return sorted(
        ((times[0], len(times)) for times in found.values()), key=lambda pair: pair[0].title.lower()
    )
