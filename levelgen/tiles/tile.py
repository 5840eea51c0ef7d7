"""One kind of tile: how it behaves and how it looks."""

from typing import TYPE_CHECKING, Annotated, Any, Literal, get_args

from msgspec import Meta
from msgspec.structs import force_setattr

from levelgen.arguments import unknown
from levelgen.data.schema import Entry
from levelgen.data.values import Colour, EntityName, Glyph, Glyphs, Share, TileName, default, naming

TableName = Annotated[str, naming("autotile table")]
SheetIndex = Annotated[int, Meta(ge=0, le=255)]
#: In the order of DIRECTIONS, and then still.
Current = Literal["north", "south", "west", "east", ""]
_Hue = str | tuple[int, int, int]
Trigger = Literal["", "bump", "enter", "leave", "wait", "shut", "throw", "burn", "light", "dark", "signal"]
_DERIVED: Any = None  # worked out from the tile's other properties unless it is given

#: Glyph, foreground and background for a tile that gives none, by the first property that it has.
_PLAIN_LOOKS = {
    "stairs_down": (">", "#ffe9a0", "#3a3020"),
    "stairs_up": ("<", "#ffe9a0", "#3a3020"),
    "door": ("+", "#e8b060", "#5a3416"),
    "air": (" ", "#404860", "#000000"),
    "water": ("~", "#6fa8e8", "#1c4078"),
    "solid": ("#", "#2a2622", "#847a6e"),
    "name": ("·", "#9a958c", "#1d1b22"),
}


class _Named(Entry, frozen=True):
    name: str


class Tile(_Named, frozen=True, kw_only=True):
    """Rules and generators go by these properties, never by a tile's name."""

    description: str = ""
    solid: Annotated[bool, Meta(description="stops creatures and missiles")] = False
    water: Annotated[bool, Meta(description="waded if walkable, and otherwise swum")] = False
    air: Annotated[bool, Meta(description="empty space, through which the ground below shows")] = False
    door: Annotated[bool, Meta(description="can be walked through, even if solid")] = False
    stairs_down: bool = False
    stairs_up: bool = False
    walkable: Annotated[
        bool, Meta(description="by default: a door, or not solid, water, air, chasm or harmful")
    ] = _DERIVED
    opaque: Annotated[bool, Meta(description="blocks sight; by default: solid or a door")] = _DERIVED
    move_cost: Annotated[int, Meta(ge=1, le=100, description="turns that a step onto it takes")] = 1
    harm: Annotated[int, Meta(ge=0, le=1000, description="damage for each turn spent on it")] = 0
    element: Annotated[str, Meta(description="of that damage, which a creature may be immune to")] = "fire"
    loudness: Annotated[int, Meta(ge=-40, le=40, description="added to that of a step onto it")] = 0
    muffle: Annotated[int, Meta(ge=0, le=40, description="loudness that a sound loses in crossing it")] = 0
    cover: Annotated[bool, Meta(description="whoever stands in it without a flame counts as unlit")] = False
    current: Annotated[Current, Meta(description="the way that its water runs")] = ""
    still: Annotated[TileName, Meta(title="the water of which this is a running form")] = ""
    spans: Annotated[bool, Meta(description="running water passes under it")] = False
    snuffs_to: Annotated[TileName, Meta(title="what it becomes when its flame is put out")] = ""
    lights_to: Annotated[TileName, Meta(title="what it becomes when it is lit")] = ""
    chasm: Annotated[bool, Meta(description="whatever steps on it falls to the floor below")] = False
    trodden: Annotated[TileName, Meta(title="what it becomes when stepped on")] = ""
    closes_to: Annotated[TileName, Meta(title="what the close key makes of it")] = ""
    burns_to: Annotated[TileName, Meta(title="what fire leaves of it; empty if it does not burn")] = ""

    key: Annotated[EntityName, Meta(title="a bump works only for one who carries this")] = ""
    spends: Annotated[bool, Meta(description="the key is used up")] = False
    secret: Annotated[bool, Meta(description="found by bumping it, or by passing close")] = False
    trigger: Annotated[Trigger, Meta(description="what sets it off, so that it signals along its wires")] = ""
    opens_to: Annotated[TileName, Meta(title="what it becomes when unlocked, found or set off")] = ""
    signal_to: Annotated[TileName, Meta(title="what a signal turns it into")] = ""
    gives: Annotated[EntityName, Meta(title="a bump hands this to one who carries none")] = ""
    elevation: Annotated[
        int, Meta(ge=-9, le=9, description="no step climbs more than 1, or goes diagonally unless both are 0")
    ] = 0

    glyph: Glyph = _DERIVED
    variants: Annotated[Glyphs, Meta(description="more glyphs, picked by place")] = default(Glyphs, "")
    fg: Colour = _DERIVED
    bg: Colour = _DERIVED
    vary: Annotated[Share, Meta(description="how much the colours differ from cell to cell")] = 0.1
    light: Colour = default(Colour, "#000")
    light_radius: Annotated[float, Meta(ge=0, le=30)] = 0
    autotile: Annotated[
        TableName, Meta(title="joins it to its neighbours; giving only a glyph turns it off")
    ] = ""
    joins: Annotated[TableName, Meta(title="the table whose tiles join onto this one")] = ""
    sprites: Annotated[tuple[tuple[SheetIndex, SheetIndex], ...], Meta(description="[column, row] each")] = ()
    sheet: Annotated[str, Meta(description="which of the named sheets its sprites are on")] = ""

    if TYPE_CHECKING:  # the constructor takes more than the fields hold

        def __init__(
            self, name: str, *, glyph: str = ..., fg: _Hue = ..., bg: _Hue = ..., **fields: Any
        ) -> None: ...

    def __post_init__(self) -> None:
        if not isinstance(self.name, str):
            raise TypeError(f"name must be a str, not {self.name!r}")
        if not self.name:
            raise ValueError("name must not be empty")
        if not 1 <= self.move_cost <= 100:
            raise ValueError(f"move_cost must be from 1 to 100, not {self.move_cost}")
        if self.walkable and self.solid and not self.door:
            raise ValueError("a tile cannot be both solid and walkable, unless it is a door")
        self._check_lock()
        hazard = self.solid or self.water or self.air or self.chasm or self.harm > 0
        glyph, fg, bg = next(looks for flag, looks in _PLAIN_LOOKS.items() if getattr(self, flag))
        for field, kind, usual in (
            ("walkable", bool, (self.door or not hazard) and not (self.key or self.secret)),
            ("opaque", bool, self.solid or self.door),
            ("glyph", Glyph, glyph),
            ("variants", Glyphs, ""),
            ("fg", Colour, fg),
            ("bg", Colour, bg),
            ("light", Colour, "#000"),
        ):
            given = getattr(self, field)
            try:
                force_setattr(self, field, kind(usual if given is None else given))
            except ValueError as error:
                raise ValueError(f"{field}: {error}") from None

    @property
    def set_off_by(self) -> Trigger:
        """Its `trigger`; for a lock or a secret, a bump."""
        return "bump" if self.key or self.secret else self.trigger

    def _check_lock(self) -> None:
        if self.trigger not in get_args(Trigger):
            raise ValueError(unknown("trigger", self.trigger, filter(None, get_args(Trigger))))
        if self.spends and not self.key:
            raise ValueError("spends needs a key to spend")
        if (self.key or self.secret) and self.trigger not in ("", "bump"):
            raise ValueError(f"a key or a secret works by a bump, so trigger cannot be {self.trigger!r}")
        if (self.key or self.secret) and self.walkable:
            raise ValueError("a tile with a key or a secret cannot be walkable; its opens_to can")
        if not self.opens_to and (self.key or self.secret or self.trigger in ("light", "dark")):
            raise ValueError("a key, a secret, or a trigger of light or dark needs opens_to")
        if self.trigger == "burn" and not self.burns_to:
            raise ValueError('trigger = "burn" needs burns_to')
        if self.trigger == "shut" and not self.closes_to:
            raise ValueError('trigger = "shut" needs closes_to')
