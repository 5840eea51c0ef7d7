"""Ways to spoil a good file: in its structure, its text or its bytes."""

import io
import json
import re
import zipfile
from copy import deepcopy
from pathlib import Path
from xml.etree import ElementTree

from levelgen.recipes.recipe import toml_value

FIXTURES = Path(__file__).parents[1] / "data"
_NUMBERS = [0, -1, 1, 2, 300, 10**6, -(10**6), 2**31, 2**63 - 1, 2**70, 0.5, -0.5, 1e308, -1e308]
_WORDS = ["", " ", "wall", "player", "air", "é漢", "é\x1b[2J", "a\0b", "x" * 300]
_ODD_VALUES = [*_NUMBERS, *_WORDS, True, [], [0, 0], [1], [[]], ["x"], [10**6, -1], {}, {"a": 1}]
_ODD_BYTES = [b"\0\0\0\0", b"\xff\xff\xff\xff", b"\xff\xff\xff\x7f", b"\0\0\1\0", b"\0\x40\0\0", b"\1", b"\n"]


def mutated(value, rng, kin=None):
    """A copy with one part, at any depth, replaced, removed or repeated."""
    kin = kin or value
    if isinstance(value, str) and "\n" in value.strip() and rng.chance(0.8):
        return mutated_text(value, rng)
    if not isinstance(value, dict | list) or not value or rng.chance(0.04):
        return _stand_in(value, rng, kin)
    copy, key = value.copy(), _any_key(value, rng)
    if rng.chance(0.06):
        del copy[key]
    elif rng.chance(0.06) and isinstance(copy, list):
        copy.insert(rng.below(len(copy)), copy[key])
    elif rng.chance(0.04) and isinstance(copy, dict):
        copy[rng.choice([*_WORDS, *copy])] = copy.pop(key)
    else:
        copy[key] = mutated(copy[key], rng, kin)
    return copy


def _any_key(value, rng):
    return rng.choice(list(value) if isinstance(value, dict) else range(len(value)))


def _stand_in(value, rng, kin):
    """Half are of the right type, and often from elsewhere in the file, so as to pass the first checks."""
    if rng.chance(0.5):
        return rng.choice(_ODD_VALUES)
    if type(value) in (int, float):
        return rng.choice([value + 1, value - 1, -value, value * 2, value * 10, rng.choice(_NUMBERS)])
    for _ in range(30):
        other = kin
        while isinstance(other, dict | list) and other and (other is kin or type(other) is not type(value)):
            other = other[_any_key(other, rng)]
        if type(other) is type(value) and other != value:
            return other
    return rng.choice(_ODD_VALUES)


def mutated_text(text, rng):
    """A copy with some characters, a number or a line changed."""
    lines, numbers = text.split("\n"), list(re.finditer(r"-?\d+", text))
    if rng.chance(0.3):
        row = rng.below(len(lines))
        lines[row : row + 1] = [lines[row]] * rng.choice([0, 2, 3, 70])
        return "\n".join(lines)
    if numbers and rng.chance(0.6):
        found = rng.choice(numbers)
        return f"{text[: found.start()]}{_stand_in(int(found[0]), rng, None)}{text[found.end() :]}"
    chars = list(text or " ")
    for _ in range(rng.choice([1, 1, 2, 8])):
        if chars[place := rng.below(len(chars))] != "\n" or rng.chance(0.2):
            chars[place] = rng.choice(chars if rng.chance(0.8) else "?@$#.+ \t漢\x1b\u2028")
    return "".join(chars)


def mutated_bytes(data, rng):
    """A copy that is cut short, overwritten in one place (often its header), or nested without end."""
    place = rng.below(max(min(len(data), rng.choice([32, 200, len(data), len(data)])), 1))
    if rng.chance(0.1):
        return data[:place]
    if rng.chance(0.04) and (openings := list(re.finditer(rb"\[|\{", data))):
        place = rng.choice(openings).end()
        return data[:place] + (b"[" if data[place - 1 : place] == b"[" else b'"a":{') * 20_000 + data[place:]
    patch = rng.choice(_ODD_BYTES) if rng.chance(0.5) else bytes([rng.below(256)])
    return data[:place] + patch + data[place + len(patch) :]


def as_toml(table):
    pairs = table.items() if isinstance(table, dict) else []
    return "".join(f"{toml_value(key)} = {toml_value(value)}\n" for key, value in pairs).encode()


def mutated_toml(table, rng):
    data = as_toml(mutated(table, rng))
    return mutated_bytes(data, rng) if rng.chance(0.1) else data


def mutated_json(value, rng):
    data = json.dumps(mutated(value, rng)).encode()
    return mutated_bytes(data, rng) if rng.chance(0.1) else data


def mutated_xml(data, rng):
    """A copy with one element moved, repeated or removed, or with one of its values changed."""
    root, roll = ElementTree.fromstring(data), rng.random()
    tag = rng.choice(sorted({element.tag for element in root.iter()}))  # so that the rare ones get a turn
    element = rng.choice(list(root.iter(tag)))
    if roll < 0.1:
        return mutated_bytes(data, rng)
    if roll < 0.2:
        rng.choice(list(root.iter())).append(deepcopy(element))
    elif roll < 0.3 and len(element):
        element.remove(rng.choice(list(element)))
    elif roll < 0.5 and (element.text or "").strip():
        element.text = mutated_text(element.text, rng)
    else:
        name = rng.choice([*element.attrib] * 6 + ["x", "offsetx", "rotation", "gid", "infinite", "source"])
        old = element.attrib.pop(name, "0")
        if old.startswith("{"):
            element.set(name, json.dumps(mutated(json.loads(old), rng)))
        elif rng.chance(0.9):
            kin = [other.attrib for other in root.iter()]
            element.set(name, str(_stand_in(int(old) if old.isdigit() else old, rng, kin)))
    return ElementTree.tostring(root)


def zipped(members, compression=zipfile.ZIP_STORED):
    """With right checksums, so that only the reader's own checks stand in the way."""
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        for name, data in members.items():
            archive.writestr(zipfile.ZipInfo(name), data, compression)
    return buffer.getvalue()
