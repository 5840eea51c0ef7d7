"""Spoilt levels, in each format that can be read. One that is accepted must export again."""

import gzip
import json
import shutil

from levelgen import Level, generate, read_level
from levelgen.export import write
from tests.fuzzing.mutations import FIXTURES, mutated_bytes, mutated_json, mutated_text, mutated_xml
from tests.fuzzing.verdicts import may_refuse


def _samples(folder, suffix):
    """The first release's exports, Tiled's own files, and an export of a level with machines."""
    for source in (FIXTURES / "levels").iterdir():
        shutil.copytree(source, folder, dirs_exist_ok=True)
    write(generate("gauntlet", 1, size=(48, 32)), folder / f"gauntlet{suffix}")
    return {path: path.read_bytes() for path in sorted(folder.glob(f"*{suffix}"))}


def _read(file, rng):
    with may_refuse(file):
        draft = read_level(file)
    with may_refuse():
        write(draft, file.with_name("again" + rng.choice([".json", ".txt", ".tmx", ".xp"])), overwrite=True)


def json_levels(folder):
    samples = [json.loads(data) for data in _samples(folder, ".json").values()]

    def attempt(rng):
        (file := folder / "fuzzed.json").write_bytes(mutated_json(rng.choice(samples), rng))
        _read(file, rng)

    return attempt


def tiled_levels(folder):
    maps = _samples(folder, ".tmx")
    linked = {path: path.read_bytes() for path in (folder / "sheet.tsx", folder / "goblin.tx")}

    def attempt(rng):
        file = rng.choice([*maps, *[folder / "gauntlet.tmx"] * 3])
        files = linked | {file: maps[file]}
        spoilt = rng.choice([file] * 6 + [*linked])
        for path, data in files.items():
            path.write_bytes(mutated_xml(data, rng) if path == spoilt else data)
        _read(file, rng)

    return attempt


def rexpaint_levels(folder):
    samples = list(_samples(folder, ".xp").values())

    def attempt(rng):
        data = rng.choice(samples)
        if rng.chance(0.3):
            data = mutated_bytes(data, rng)
        else:  # as an editor saves it, without our note
            data = gzip.compress(mutated_bytes(gzip.decompress(data), rng), 1)
        (file := folder / "fuzzed.xp").write_bytes(data)
        _read(file, rng)

    return attempt


def text_levels(folder):
    def attempt(rng):
        text = mutated_text('#######\n#..~..#\n#.<.>.+\n#."...#\n#######\n', rng)
        with may_refuse("text", "legend"):
            level = Level.from_text(text if rng.chance(0.5) else text.split("\n"))
        write(level, folder / "again.txt", overwrite=True)

    return attempt
