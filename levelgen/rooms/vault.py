"""A set piece, drawn in text."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal

from msgspec import Meta

from levelgen.data.drawings import UNTOUCHED, drawing_flaws, legend_flaws, legend_of, rows_of
from levelgen.data.layers import Layers
from levelgen.data.schema import Entry
from levelgen.data.values import EntityName, Share, TileName
from levelgen.geometry import Rect

MAX_SIDE = 200
MAX_DEPTH = 10_000
Depth = Annotated[int, Meta(ge=0, le=MAX_DEPTH)]
_RULE_FIELDS = ("shuffle", "optional", "substitute", "deal", "scatter", "parts")
SymbolRules = dict[str, str]


class OptionalPiece(Entry, frozen=True, kw_only=True):
    """A piece of a vault that is there whole, or not at all."""

    symbols: Annotated[str, Meta(min_length=1, description="the symbols that the piece is drawn with")]
    chance: Annotated[Share, Meta(description="that it is there")] = 0.5
    otherwise: Annotated[
        str, Meta(description="the symbol for all its cells if not, or one for each symbol")
    ] = "#"

    def __post_init__(self) -> None:
        if len(self.otherwise) not in (1, len(self.symbols)):
            raise ValueError(f"otherwise needs one symbol, or one for each of {self.symbols!r:.40}")


class Vault(Entry, frozen=True, kw_only=True):
    """One table of a file in vaults/. It is varied by the fields from `shuffle` to `parts`, in that order."""

    name: str = ""
    description: str = ""
    drawing: Annotated[str, Meta(description="rows of symbols: # wall, . floor, + door, ? left as it is")]
    tiles: Annotated[dict[str, TileName], Meta(description="the tile for each further symbol")] = {}
    entities: Annotated[
        dict[str, EntityName], Meta(description="the entity for a symbol; it stands on . unless in tiles too")
    ] = {}
    tags: Annotated[tuple[str, ...], Meta(description="what recipes choose vaults by")] = ()
    setting: Annotated[
        Literal["rock", "open", "part"],
        Meta(description="dug into rock, set on open floor, or inside a vault"),
    ] = "rock"
    turns: Annotated[bool, Meta(description="whether it may be turned and mirrored")] = True
    weight: Annotated[float, Meta(ge=0, le=1e6, description="2 is twice as likely as 1, and 0 is never")] = 1
    depths: Annotated[tuple[Depth, Depth], Meta(description="its shallowest and its deepest floor")] = (
        0,
        MAX_DEPTH,
    )
    shuffle: Annotated[
        list[tuple[str, ...]], Meta(description='groups of symbols that trade places: [["Aa", "Bb"]]')
    ] = []
    optional: Annotated[
        list[OptionalPiece], Meta(description="pieces that may be missing: symbols, chance and otherwise")
    ] = []
    substitute: Annotated[
        SymbolRules, Meta(description="a symbol's cells all become the same one of these")
    ] = {}
    deal: Annotated[
        SymbolRules, Meta(description="a symbol's cells get one of these each, and the rest the last")
    ] = {}
    scatter: Annotated[
        SymbolRules, Meta(description="each of a symbol's cells becomes any one of these")
    ] = {}
    parts: Annotated[
        SymbolRules, Meta(description="a symbol's rectangle is filled by a vault with this tag")
    ] = {}

    def __post_init__(self) -> None:
        if flaws := self._flaws():
            raise ValueError("; ".join(flaws[:10]))

    @property
    def rows(self) -> list[str]:
        """The drawing, without its indentation or the blank lines round it."""
        return rows_of(self.drawing)

    @property
    def legend(self) -> dict[str, str]:
        """The tile for every symbol. One that is only there to be replaced counts as floor."""
        return legend_of(
            self.tiles, [*self.entities, *self.substitute, *self.deal, *self.scatter, *self.parts]
        )

    @property
    def varies(self) -> bool:
        """Whether it can come out in more ways than by turning."""
        return any(getattr(self, field) for field in _RULE_FIELDS)

    def suits(self, depth: int | None) -> bool:
        """Whether it may come on a floor that deep; None is any floor."""
        return self.weight > 0 and (depth is None or self.depths[0] <= depth <= self.depths[1])

    def slot(self, symbol: str) -> Rect:
        """The smallest rectangle round the cells that have `symbol`."""
        found = [
            (y, row.index(symbol), row.rindex(symbol)) for y, row in enumerate(self.rows) if symbol in row
        ]
        rows, lefts, rights = zip(*found, strict=True)
        return Rect(min(lefts), rows[0], max(rights) - min(lefts) + 1, rows[-1] - rows[0] + 1)

    def _flaws(self) -> list[str]:
        legend = self.legend
        flaws = legend_flaws(legend, self.tiles | self.entities)
        flaws += drawing_flaws(self.drawing, {UNTOUCHED, *legend}, MAX_SIDE)
        if self.depths[0] > self.depths[1]:
            flaws.append(
                f"depths is [shallowest, deepest], but {self.depths[0]} is more than {self.depths[1]}"
            )
        return flaws or [*self._rule_flaws(), *self._slot_flaws()]

    def _rule_flaws(self) -> Iterator[str]:
        for groups in self.shuffle:
            together = "".join(groups)
            if len(groups) < 2 or len({*map(len, groups)}) != 1 or len(set(together)) != len(together):
                yield f"shuffle needs two or more groups, equally long, with no symbol twice: {list(groups)}"
        # A symbol may be drawn by one field only if it has a tile, or a later field will replace it.
        known = {UNTOUCHED, *legend_of(self.tiles, self.entities)}
        given = {field: [*getattr(self, field).values()] for field in ("scatter", "deal", "substitute")}
        given["optional"] = [option.symbols + option.otherwise for option in self.optional]
        given["shuffle"] = ["".join(groups) for groups in self.shuffle]
        for field, texts in given.items():
            if "" in texts:
                yield f"{field} has a rule with no symbols to choose from"
            for symbol in sorted(set("".join(texts)) - known):
                yield f"{field} has the symbol {symbol!r}, which is not in tiles, entities or a later rule"
            if isinstance(rules := getattr(self, field), dict):
                known |= set(rules)

    def _slot_flaws(self) -> Iterator[str]:
        drawn = "".join(self.rows)
        for symbol in self.parts:
            if symbol not in drawn:
                yield f"parts has the symbol {symbol!r}, which is not in the drawing"
            elif (slot := self.slot(symbol)).width * slot.height != drawn.count(symbol):
                yield f"parts: the cells with {symbol!r} must make one full rectangle"
            elif 2 * drawn.count(symbol) > len(drawn):  # which also keeps a vault from holding itself
                yield f"parts: the rectangle of {symbol!r} may cover at most half of the drawing"


class VaultLayers(Layers[Vault]):
    """The rules belong to a drawing, so a mod that gives a new drawing starts without them."""

    def merged(self, old: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
        stale = _RULE_FIELDS if "drawing" in changes else ()
        return {field: value for field, value in old.items() if field not in stale} | changes
