"""A designer's graph: rooms, and the links between them."""

from collections.abc import Mapping, Sequence
from typing import Annotated

from msgspec import Meta

from levelgen.arguments import unknown, whole
from levelgen.data.schema import Entry
from levelgen.data.values import EntityName, TileName, naming

MAX_ROOMS = 500
MAX_ROOM_SIDE = 200
RoomSide = Annotated[int, Meta(ge=3, le=MAX_ROOM_SIDE)]


class GraphRoom(Entry, frozen=True, kw_only=True):
    """One room of a graph."""

    size: Annotated[
        tuple[RoomSide, RoomSide] | None, Meta(description="of its floor; by default, chosen at random")
    ] = None
    vault: Annotated[str, naming("vault"), Meta(title="stands in the middle, with a way all round it")] = ""
    tags: Annotated[tuple[str, ...], Meta(description="for later steps; start and goal get the stairs")] = ()
    holds: Annotated[tuple[EntityName, ...], Meta(description="entities that are put in it")] = ()
    joins: Annotated[tuple[str, ...], Meta(description="rooms that it has a plain link to")] = ()

    def __post_init__(self) -> None:
        for field in "tags", "holds", "joins":
            if isinstance(getattr(self, field), str):
                raise TypeError(f"{field} must be a list of names, not one str")
        if self.size is not None:
            if self.vault:
                raise ValueError("a vault sets its room's size, so give size or vault, and not both")
            if len(self.size) != 2:
                raise ValueError(f"size must be (width, height), not {self.size!r}")
            for side in self.size:
                whole("size", side, 3, MAX_ROOM_SIDE)


class Link(Entry, frozen=True, kw_only=True):
    """A corridor between two rooms. Whatever bars it stands at the first room's end."""

    between: tuple[str, str]
    door: Annotated[TileName, Meta(title="in place of the usual door, lock or gate")] = ""
    key_in: Annotated[str, Meta(description="locks it, and puts the key in this room")] = ""
    lever_in: Annotated[str, Meta(description="bars it with a gate, which is opened from this room")] = ""
    secret: Annotated[bool, Meta(description="hides both of its ends")] = False
    one_way: Annotated[bool, Meta(description="it ends in a drop, into the second room")] = False

    def __post_init__(self) -> None:
        if isinstance(self.between, str) or len(self.between) != 2:
            raise ValueError(f"between must name two rooms, not {self.between!r:.80}")
        if self.between[0] == self.between[1]:
            raise ValueError(f"the room {self.between[0]!r} cannot be linked to itself")
        if bool(self.key_in) + bool(self.lever_in) + self.secret > 1:
            raise ValueError("a link takes only one of key_in, lever_in and secret")


class RoomGraph:
    """Rooms by name, and links, which may be plain pairs of names. It is checked as it is made."""

    def __init__(
        self, rooms: Mapping[str, GraphRoom] | Sequence[str], links: Sequence[Link | tuple[str, str]] = ()
    ) -> None:
        self.rooms = dict(rooms) if isinstance(rooms, Mapping) else dict.fromkeys(rooms, GraphRoom())
        if not 1 <= len(self.rooms) <= MAX_ROOMS:
            raise ValueError(f"rooms: a graph has from 1 to {MAX_ROOMS} rooms, not {len(self.rooms):,}")
        for name, room in self.rooms.items():
            if not isinstance(room, GraphRoom):
                raise TypeError(f"rooms[{name!r}] must be a GraphRoom, not {room!r:.60}")
        by_pair: dict[frozenset[str], Link] = {}
        for given in links:
            link = given if isinstance(given, Link) else Link(between=given)
            if frozenset(link.between) in by_pair:
                raise ValueError("links: {!r} and {!r} are linked twice".format(*link.between))
            by_pair[frozenset(link.between)] = link
        for name, room in self.rooms.items():
            for other in room.joins:
                by_pair.setdefault(frozenset((name, other)), Link(between=(name, other)))
        self.links = list(by_pair.values())
        self.neighbours: dict[str, list[str]] = {name: [] for name in self.rooms}
        for link in self.links:
            for name in (*link.between, *filter(None, (link.key_in, link.lever_in))):
                if name not in self.rooms:
                    raise ValueError(f"links: {unknown('room', name, map(str, self.rooms))}")
            for name, other in link.between, link.between[::-1]:
                self.neighbours[name].append(other)
        first = next(iter(self.rooms))
        joined = self.hops_from(first)
        if apart := [name for name in self.rooms if name not in joined]:
            raise ValueError(f"links: nothing joins {listed(apart)} to the room {first!r}")

    def hops_from(self, room: str) -> dict[str, int]:
        """How many links lie between a room and each other, nearest first."""
        hops, queue = {room: 0}, [room]
        for name in queue:
            for other in self.neighbours[name]:
                if other not in hops:
                    hops[other] = hops[name] + 1
                    queue.append(other)
        return hops

    def tagged(self, tag: str) -> list[str]:
        """The rooms that have this name or tag."""
        return [name for name, room in self.rooms.items() if tag == name or tag in room.tags]


def listed(names: Sequence[str]) -> str:
    """A few names, for a message."""
    return ", ".join(f"{name!r:.40}" for name in names[:8]) + (
        f" and {len(names) - 8} more" * (len(names) > 8)
    )
