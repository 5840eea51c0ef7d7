"""Levels with locks drawn as text, and a player that obeys the manual's rules one cell at a time."""

from collections import Counter
from types import SimpleNamespace

from levelgen import Level, Spawn
from levelgen.catalog import built_in

TILES = {
    **{"#": "wall", ".": "floor", "@": "floor", ">": "stairs_down", "+": "door", "s": "secret_door"},
    **{"B": "brass_door", "I": "iron_door", "T": "toll_gate", "G": "grille", "H": "hanging_slab"},
    **{"P": "portcullis", "p": "raised_portcullis", "L": "lever", "C": "pull_chain", "^": "latch_plate"},
    **{"l": "ledge", "f": "ledge_foot", ":": "chasm", "%": "crumbling_floor", "~": "deep_water"},
    **{"X": "barricade", "O": "oil_barrel", "U": "scale_pan", "A": "cairn", "D": "shadow_door"},
    **{"W": "sluice_wheel", "t": "torrent", "d": "drained_race", "=": "bars", "Y": "cold_lamp"},
}
ITEMS = {"b": "brass_key", "i": "iron_key", "c": "old_coin", "o": "oil_flask", "*": "stone"}


def drawn(picture, **wires):
    """`wires` maps a symbol to the symbols that it signals; `plate` stands for ^."""
    rows = picture.split()
    level = Level(len(rows[0]), len(rows), tiles=built_in().tiles, fill="floor")
    cells = {(x, y): symbol for y, row in enumerate(rows) for x, symbol in enumerate(row)}
    for (x, y), symbol in cells.items():
        level.set_tile(x, y, 0, "floor" if symbol in ITEMS else TILES[symbol])

    def places(symbols):
        return tuple(cell for cell, symbol in cells.items() if symbol in symbols)

    return SimpleNamespace(
        level=level,
        start=(*places("@")[0], 0),
        spawns=[Spawn(ITEMS[symbol], *cell, 0) for cell, symbol in cells.items() if symbol in ITEMS],
        wires=[(at, places(to)) for name, to in wires.items() for at in places(name.replace("plate", "^"))],
    )


class Player:
    """Asserts that each move is legal."""

    def __init__(self, draft):
        self.tiles, self.ids, self.wires = draft.level.tiles, draft.level.ids[0].copy(), dict(draft.wires)
        self.at, self.lit, self.pack, self.lying = draft.start[:2], True, Counter(), list(draft.spawns)

    def tile(self, cell):
        return self.tiles[self.ids[cell[::-1]]]

    def change(self, cell, name):
        if name:
            self.ids[cell[::-1]] = self.tiles.id_of(name)

    def is_clear(self, cell):
        return self.tile(cell).walkable or not self.tile(cell).solid

    def is_deep(self):
        return self.tile(self.at).water and not self.tile(self.at).walkable

    def happen(self, event, cell):
        if self.tile(cell).set_off_by != event:
            return False
        self.change(cell, self.tile(cell).opens_to)
        for target in self.wires.get(cell, ()):
            if not self.happen("signal", target):
                self.change(target, self.tile(target).signal_to)
        return True

    def play(self, moves):
        for move in moves:
            (x, y), cell = self.at, (move.x, move.y)
            if move.do in ("walk", "bump", "shut"):
                assert max(abs(move.x - x), abs(move.y - y)) == 1
                assert self.is_clear((x, move.y)) or self.is_clear((move.x, y))
            getattr(self, move.do)(cell, self.tile(cell), move.item)
            self.lit &= not self.is_deep()
            x, y = self.at
            for near in [(x + dx, y + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]:
                self.happen("light" if self.lit else "dark", near)
        return self

    def walk(self, cell, tile, item):
        here = self.tile(self.at)
        assert tile.walkable or (tile.water and not tile.harm)
        assert tile.elevation - here.elevation <= 1
        assert cell[0] == self.at[0] or cell[1] == self.at[1] or tile.elevation == here.elevation == 0
        self.happen("leave", self.at)
        self.at = cell
        if not self.happen("enter", cell):
            self.change(cell, self.tile(cell).trodden)
        self.pack.update(spawn.name for spawn in self.lying if spawn[1:3] == cell)
        self.lying = [spawn for spawn in self.lying if spawn[1:3] != cell]

    def bump(self, cell, tile, item):
        assert not tile.walkable and (not tile.key or self.pack[tile.key])
        self.pack[tile.key] -= tile.spends
        self.pack[tile.gives] = self.pack[tile.gives] or 1
        self.happen("bump", cell)

    def throw(self, cell, tile, item):
        self.waste(cell, tile, item)
        (x, y), steps = self.at, max(abs(cell[0] - self.at[0]), abs(cell[1] - self.at[1]))
        dx, dy = (cell[0] - x) / steps, (cell[1] - y) / steps
        assert {dx, dy} <= {-1, 0, 1} and steps <= 6
        assert all(self.is_clear((x + int(dx) * step, y + int(dy) * step)) for step in range(1, steps))
        if item == "oil_flask" and self.happen("burn", cell):
            self.change(cell, tile.burns_to)
        else:
            assert self.happen("throw", cell)

    def waste(self, cell, tile, item):
        assert self.pack[item] > 0
        self.pack[item] -= 1

    def shut(self, cell, tile, item):
        assert tile.closes_to
        self.happen("shut", cell)
        self.change(cell, tile.closes_to)

    def wait(self, cell, tile, item):
        self.happen("wait", self.at)

    def light(self, cell, tile, item):
        assert not self.is_deep()
        self.lit = True

    def douse(self, cell, tile, item):
        self.lit = False


def reaches_stairs(draft, moves):
    player = Player(draft).play(moves)
    return player.tile(player.at).stairs_down
