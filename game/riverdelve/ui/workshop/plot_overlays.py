"""Marking a level's area graph, its locks or its solution, as they were when it was generated."""

from collections import Counter
from collections.abc import Callable
from colorsys import hsv_to_rgb
from itertools import count
from typing import NamedTuple

import numpy as np

from levelgen.areas.graph import NO_AREA, find_areas
from levelgen.fov.outlines import line_points
from levelgen.geometry import Cell
from levelgen.proof.solver import prove
from levelgen.recipes.draft import Draft
from riverdelve.rules.data.values import spoken
from riverdelve.rules.world.lockwork import is_part
from riverdelve.ui.widgets import BLUE, FAINT, GOLD, GREEN, RED, Line, Rgb

_DEEDS_LISTED = 6
_STANCES = {"light": "lantern lit", "douse": "lantern out", "wait": "wait"}


class Chart(NamedTuple):
    """For each marked cell, a glyph or none, and a background; and the panel's lines."""

    marks: dict[Cell, tuple[str, Rgb]]
    legend: list[Line]


def _hue(index: int, value: float = 0.9) -> Rgb:
    red, green, blue = (round(255 * part) for part in hsv_to_rgb(index * 0.382 % 1, 0.65, value))
    return red, green, blue


def _dimmed(colour: Rgb) -> Rgb:
    return colour[0] // 2, colour[1] // 2, colour[2] // 2


def graph_chart(draft: Draft) -> Chart:
    graph = find_areas(draft.level, draft.start[:2])
    hues = [_hue(index, 0.4) for index in range(len(graph.areas))]
    cells = np.argwhere(graph.labels != NO_AREA).tolist()
    marks = {(x, y): ("", hues[graph.labels[y, x]]) for y, x in cells}
    marks |= dict.fromkeys(graph.trail, ("·", GOLD))
    marks |= {point.cell: ("o", BLUE) for point in graph.chokepoints}
    marks |= {point.cell: ("x", RED) for point in graph.bottlenecks}
    marks |= {graph.areas[index].centre: ("e", GREEN) for index in graph.dead_ends}
    legend: list[Line] = [
        (f"areas {len(graph.areas)}, loops {len(graph.loops)}", FAINT),
        ("· main path", GOLD),
        ("o chokepoint", BLUE),
        ("x no way round", RED),
        ("e dead end", GREEN),
    ]
    return Chart(marks, legend)


def locks_chart(draft: Draft) -> Chart:
    """A key has the colour of its locks, and a switch that of what it works."""
    tiles, ids = draft.level.tiles, draft.level.surface().ids
    is_marked = np.array([is_part(tile) for tile in tiles]).take(ids)
    parts = {(x, y): tiles[ids[y, x]] for y, x in np.argwhere(is_marked).tolist()}
    marks: dict[Cell, tuple[str, Rgb]] = dict.fromkeys(parts, ("", _dimmed(FAINT)))
    legend, hues = list[Line](), map(_hue, count())
    for key, hue in zip(sorted({tile.key for tile in parts.values()} - {""}), hues, strict=False):
        marks |= {cell: ("+", hue) for cell, tile in parts.items() if tile.key == key}
        marks |= {spawn[1:3]: ("", hue) for spawn in draft.spawns if spawn.name == key}
        marks |= {cell: ("k", hue) for cell, tile in parts.items() if tile.gives == key}
        legend.append((f"+ {spoken(key)}", hue))
    colours = dict(zip(dict.fromkeys(wire.targets for wire in draft.wires), hues, strict=False))
    for source, targets in draft.wires:
        hue = colours[targets]
        for target in targets:
            marks = dict.fromkeys(line_points(*source, *target), ("", _dimmed(_dimmed(hue)))) | marks
        marks |= dict.fromkeys(targets, ("=", hue))
    marks |= {source: ("*", colours[targets]) for source, targets in draft.wires}
    secrets = {cell: ("s", GOLD) for cell, tile in parts.items() if tile.secret}
    if draft.wires:
        legend += [("* switch", BLUE), ("= what it works", BLUE)]
    if secrets:
        legend.append(("s secret", GOLD))
    legend += [(spoken(machine.name), FAINT) for machine in draft.machines]
    return Chart(marks | secrets, legend or [("no keys or wires", FAINT)])


def solution_chart(draft: Draft) -> Chart:
    proof = prove(draft)
    if proof.solution is None:
        return Chart({}, [(str(proof.trap), RED)])
    ids, tiles, moves = draft.level.surface().ids, draft.level.tiles, proof.solution
    visits = Counter((move.x, move.y) for move in moves if move.do == "walk")
    marks = {cell: ("", _dimmed(GREEN if times == 1 else BLUE)) for cell, times in visits.items()}
    keys, deeds = {tile.key for tile in tiles}, list[tuple[Cell, str]]()
    lying = {spawn[1:3]: spawn.name for spawn in draft.spawns if spawn.name in keys}
    for move in moves:
        cell, tile = (move.x, move.y), tiles[ids[move.y, move.x]]
        if move.do in _STANCES:
            deeds.append((cell, _STANCES[move.do]))
        elif move.do != "walk":
            deeds.append((cell, f"{move.do} {spoken(tile.name)}"))
        elif cell in lying:
            deeds.append((cell, f"take {spoken(lying.pop(cell))}"))
        elif tile.trigger == "enter":
            deeds.append((cell, f"tread {spoken(tile.name)}"))
    labels = "123456789abcdefghijklmnopqrstuvwxyz".ljust(len(deeds), "*")
    listed = list(zip(labels, deeds, strict=False))
    marks |= {cell: (label, GOLD) for label, (cell, _) in listed[::-1]}
    legend: list[Line] = [(f"{len(moves)} moves", GREEN)]
    legend += [(f"{label} {words}", GOLD) for label, (_, words) in listed[:_DEEDS_LISTED]]
    legend += [(f"and {len(deeds) - _DEEDS_LISTED} more", FAINT)] * (len(deeds) > _DEEDS_LISTED)
    return Chart(marks, legend)


CHARTS: dict[str, Callable[[Draft], Chart]] = {
    "graph": graph_chart,
    "locks": locks_chart,
    "solution": solution_chart,
}
