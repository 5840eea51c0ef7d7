"""A puzzle room, drawn in text."""

from typing import Annotated, Literal, NamedTuple

from msgspec import Meta

from levelgen.data.schema import Entry
from levelgen.data.values import EntityName, TileName
from levelgen.geometry import Cell, Room
from levelgen.rooms.vault import MAX_DEPTH, Depth, Vault

ENTRANCE, PRIZE = "@", "$"
#: Each kind of prize can stand in for those before it.
PRIZE_KINDS = ("loot", "item", "stairs")


class Machine(Entry, frozen=True, kw_only=True):
    """One table of a file in machines/."""

    name: str = ""
    cue: Annotated[str, Meta(description="what the player reads at the entrance")]
    solution: Annotated[str, Meta(description="what the player has to do, for the designer")]
    drawing: Annotated[
        str, Meta(description="rows of symbols, walled with #; @ is the entrance, and $ holds a prize")
    ]
    tiles: Annotated[dict[str, TileName], Meta(description="the tile for each further symbol")] = {}
    entities: Annotated[
        dict[str, EntityName], Meta(description="the entity for a symbol; it stands on . unless in tiles too")
    ] = {}
    wires: Annotated[
        dict[str, str], Meta(description="for a symbol, the symbols whose cells get its signal")
    ] = {}
    needs: Annotated[
        tuple[EntityName, ...], Meta(description="put elsewhere on the floor, perhaps in another machine")
    ] = ()
    elsewhere: Annotated[
        dict[str, TileName], Meta(description="symbols whose tile is put elsewhere on the floor")
    ] = {}
    gives: Annotated[
        Literal["loot", "item", "stairs"],
        Meta(description="the most that $ can hold: loot may be lost, and an item is never lost"),
    ] = "loot"
    prize: Annotated[EntityName, Meta(title="what $ holds when nothing else is wanted there")] = "treasure"
    prizes: Annotated[
        tuple[EntityName, ...], Meta(description="in place of `prize`: one for each $ in turn")
    ] = ()
    tags: Annotated[tuple[str, ...], Meta(description="what recipes choose machines by")] = ()
    weight: Annotated[float, Meta(gt=0, le=1000, description="how likely it is to be chosen")] = 1
    depths: Annotated[tuple[Depth, Depth], Meta(description="its shallowest and its deepest floor")] = (
        0,
        MAX_DEPTH,
    )

    def __post_init__(self) -> None:
        rows = self.vault().rows
        rim = rows[0] + rows[-1] + "".join(row[0] + row[-1] for row in rows[1:-1])
        corners = rows[0][0] + rows[0][-1] + rows[-1][0] + rows[-1][-1]
        if self.drawing.count(ENTRANCE) != 1 or rim.replace("#", "") != ENTRANCE or ENTRANCE in corners:
            raise ValueError(
                f"the drawing's rim must be all #, but for one {ENTRANCE} that is not at a corner"
            )
        if "?" in self.drawing:
            raise ValueError("a machine is dug out of solid rock, so draw # in place of ?")
        if PRIZE not in self.drawing:
            raise ValueError(f"the drawing has no {PRIZE} for a prize")
        if self.gives == "stairs" and PRIZE in self.tiles:
            raise ValueError(f'with gives = "stairs", {PRIZE} cannot have a tile of its own')
        if not self.cue.strip():
            raise ValueError("the cue is empty")
        for symbol in self.elsewhere:
            if len(symbol) != 1 or symbol in self.drawing:
                raise ValueError(
                    f"elsewhere: {symbol!r:.40} must be one character that is not in the drawing"
                )
        for source, targets in self.wires.items():
            for symbol in (source, *targets):
                if len(symbol) != 1 or symbol not in {*"".join(rows), *self.elsewhere}:
                    raise ValueError(f"wires: {symbol!r:.40} is not a symbol of the drawing, or of elsewhere")

    def vault(self) -> Vault:
        """The drawing and its legend, without the prizes."""
        tiles = {ENTRANCE: "inscription", PRIZE: self.tiles.get(".", "floor")} | self.tiles
        return Vault(
            name=self.name, drawing=self.drawing, tiles=tiles, entities=self.entities, depths=self.depths
        )

    def can_hold(self, kind: str) -> bool:
        """Whether its prize can be "loot", an "item" that is needed, or the "stairs"."""
        return PRIZE_KINDS.index(self.gives) >= PRIZE_KINDS.index(kind)


class PlacedMachine(NamedTuple):
    """Where a machine went. A game shows `cue` when the player comes to `entrance`."""

    name: str
    room: Room
    entrance: Cell
    cue: str
    prizes: tuple[Cell, ...]
    holds: str  # the entity or the stairs tile on the first prize cell
