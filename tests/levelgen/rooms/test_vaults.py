from collections import Counter

import numpy as np
import pytest
from msgspec.structs import replace

from levelgen.catalog import Catalog, built_in
from levelgen.data.faults import DataError
from levelgen.entities import Spawn
from levelgen.level import Level
from levelgen.recipes.run import generate
from levelgen.rooms.vault import OptionalPiece, Vault
from levelgen.rooms.vault_placing import draw_vault, place_vaults
from tests.levelgen.sketches import blank, border, drawing, is_doorway, pieces

LIBRARY = list(built_in().vaults.values())
WHOLE = [vault for vault in LIBRARY if vault.setting != "part"]
HOOK = Vault(name="hook", drawing="#~?\n#r+", tiles={"~": "water"}, entities={"r": "rat"})


def load(tmp_path, text):
    (tmp_path / "vaults").mkdir()
    (tmp_path / "vaults/mine.toml").write_bytes(text.encode())
    return Catalog.load(tmp_path)


@pytest.mark.parametrize(
    ("turns", "mirror", "expected", "rat"),
    [
        (0, False, ["#~g", "#.+", "ggg"], (1, 1)),
        (0, True, ["g~#", "+.#", "ggg"], (1, 1)),
        (1, False, ["##g", ".~g", "+gg"], (0, 1)),
    ],
)
def test_a_vault_turns_and_mirrors_with_its_entities(turns, mirror, expected, rat):
    level = blank(3, 3, "grass")
    assert draw_vault(level, 0, 0, 0, HOOK, turns=turns, mirror=mirror) == [
        Spawn("rat", *rat, 0, "hook at 0,0")
    ]
    assert drawing(level) == expected
    assert level.occupied == {(*rat, 0)}


def test_an_indented_drawing_with_crlf_loads(tmp_path):
    catalog = load(tmp_path, '[hut]\r\ndrawing = """\r\n\t  ###  \r\n\t  #.+\r\n  """\r\n')
    assert catalog.vaults["hut"].rows == ["###", "#.+"]


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ('drawing = "###\\n#.\\n###"', "ragged: row 2 has 2 symbols, not 3"),
        ('drawing = "###\\n#X#"', "row 2 has the undefined symbol 'X'"),
        ('drawing = "x"\ntiles = { x = "lawa" }', "did you mean 'lava'"),
        ('drawing = "#"\ntiles = { xy = "lava" }', "one character"),
        ('drawing = " "', "empty"),
        ('drawing = "#"\ndepths = [5, 2]', "5 is more than 2"),
        ('drawing = "#"\nweight = -1', "weight: expected a number >= 0"),
        ('drawing = "#."\nshuffle = [["#", ".+"]]', "equally long"),
        ('drawing = "1"\nscatter = { 1 = "#Z" }', "scatter has the symbol 'Z'"),
        ('drawing = "1"\nscatter = { 1 = "2" }\ndeal = { 2 = "#" }', "scatter has the symbol '2'"),
        ('drawing = "1"\ndeal = { 1 = "" }', "deal has a rule with no symbols"),
        ('drawing = "#"\noptional = [{ symbols = "#", otherwise = ".." }]', "otherwise needs one symbol"),
        ('drawing = "#"\nparts = { X = "cache" }', "not in the drawing"),
        ('drawing = "X#X###"\nparts = { X = "cache" }', "one full rectangle"),
        ('drawing = "X"\ntags = ["me"]\nparts = { X = "me" }', "at most half"),
        ('drawing = "X#"\nparts = { X = "cash" }', "parts: unknown vault tag 'cash'; did you mean 'cache'"),
        ('drawing = "X#"\nparts = { X = "cache" }', "covers 1x1, and no vault with the tag 'cache'"),
        (f'drawing = "{"#" * 201}"', "the limit is 200"),
    ],
)
def test_faults_name_the_file_the_vault_and_the_cause(tmp_path, fields, message):
    with pytest.raises(DataError, match=rf"mine\.toml: \[hut\].*{message}"):
        load(tmp_path, f"[hut]\n{fields}")


@pytest.mark.parametrize("vault", WHOLE, ids=lambda vault: vault.name)
def test_every_built_in_vault_is_placed_whole_and_joined(vault):
    level = Level(60, 30, tiles=built_in().tiles, fill="wall")
    level.ids[0, 8:22, 2:20] = level.tiles.id_of("dirt")
    names, vault = [], replace(vault, weight=1)  # a keeper's lair has none
    place_vaults(level, 0, [vault], 1, "dirt", library=LIBRARY, seed=1, on_place=names.append)
    assert names[0] == vault.name and len(names) == 1 + len(vault.parts)
    assert pieces(level.walkable(0)) == 1
    assert all(is_doorway(level, x, y) for y, x in np.argwhere(level.having("door", 0)))


@pytest.mark.parametrize("vault", WHOLE, ids=lambda vault: vault.name)
def test_a_built_in_vault_varies_and_never_needs_breaking_into(vault):
    seen, ground = set(), "wall" if vault.setting == "rock" else "floor"
    for seed in range(16):
        level = Level(len(vault.rows[0]) + 2, len(vault.rows) + 2, tiles=built_in().tiles, fill=ground)
        spawns = draw_vault(level, 1, 1, 0, vault, library=LIBRARY, seed=seed)
        walkable = level.walkable(0)
        assert pieces(walkable) == 1 and border(walkable[1:-1, 1:-1]).any()
        assert all(walkable[spawn.y, spawn.x] for spawn in spawns)
        seen.add((level.ids.tobytes(), *spawns))
    assert len(seen) > 1


def outcomes(picture, library=(), depth=None, **rules):
    """How often each drawing comes, in 200 tries."""
    vault = Vault(drawing=picture, tiles={"~": "water", "g": "grass"}, **rules)
    levels = [blank(len(vault.rows[0]), len(vault.rows), "rock") for _ in range(200)]
    for seed, level in enumerate(levels):
        draw_vault(level, 0, 0, 0, vault, library=library, depth=depth, seed=seed)
    return Counter("/".join(drawing(level)) for level in levels)


@pytest.mark.parametrize(
    ("picture", "rules", "expected"),
    [
        ("#~.g", {"shuffle": [("#~", ".g")]}, {"#~.g", ".g#~"}),
        ("~g.", {"optional": [OptionalPiece(symbols="~g")]}, {"~g.", "##."}),
        ("~g.", {"optional": [OptionalPiece(symbols="~g", otherwise="?+")]}, {"~g.", "R+."}),
        ("11", {"substitute": {"1": "~g"}}, {"~~", "gg"}),
        ("11", {"scatter": {"1": "~g"}}, {"~~", "gg", "~g", "g~"}),
        ("111", {"deal": {"1": "~."}}, {"~..", ".~.", "..~"}),
        ("1", {"deal": {"1": "~g"}}, {"~", "g"}),
        ("11", {"substitute": {"1": "2#"}, "deal": {"2": "~."}}, {"##", "~.", ".~"}),
    ],
)
def test_each_rule_gives_all_its_outcomes_and_no_others(picture, rules, expected):
    assert set(outcomes(picture, **rules)) == expected


def test_chances_and_repeated_symbols_set_the_odds():
    assert 130 < outcomes("1", substitute={"1": "~~~g"})["~"] < 170
    assert 5 < outcomes("~", optional=[OptionalPiece(symbols="~", chance=0.1)])["~"] < 35


def test_parts_turn_to_fit_and_nest_and_keep_to_their_depths():
    pool = Vault(drawing="~\nX", tiles={"~": "water"}, tags=("pair",), parts={"X": "one"})
    tuft = Vault(drawing="g", tiles={"g": "grass"}, tags=("one",), depths=(3, 5))
    too_long = Vault(drawing="+++", tags=("pair",))
    for depth, expected in {3: {"#~g#", "#g~#"}, 6: {"#~.#", "#.~#"}}.items():
        assert set(outcomes("#XX#", [pool, tuft, too_long], depth, parts={"X": "pair"})) == expected


def test_weights_and_depths_decide_which_vaults_come():
    fields = {"usual": {}, "heavy": {"weight": 3}, "never": {"weight": 0}, "deep": {"depths": (3, 9)}}
    vaults = [Vault(name=name, drawing=".", **extra) for name, extra in fields.items()]
    vaults.append(Vault(name="part", drawing=".", setting="part"))
    names = []
    for seed in range(200):
        place_vaults(blank(9, 9), 0, vaults, 1, "floor", depth=2, seed=seed, on_place=names.append)
    assert set(names) == {"usual", "heavy"} and 130 < names.count("heavy") < 170


def test_the_step_passes_on_its_depth():
    recipe, vaults = built_in().recipe("ruins").with_setting("count", 8), built_in().vaults
    shallowest = {
        depth: {
            vaults[name].depths[0]
            for seed in range(4)
            for name in generate(recipe.with_setting("depth", depth), seed).vault_names
        }
        for depth in (1, 8)
    }
    assert max(shallowest[1]) <= 1 < max(shallowest[8])


def test_a_new_drawing_for_a_built_in_vault_drops_its_rules(tmp_path):
    catalog = load(tmp_path, '[shrine]\ntiles = {}\ndrawing = "#$#"\n[gaol]\nweight = 2')
    assert not catalog.vaults["shrine"].varies and catalog.vaults["gaol"].varies


def test_sealed_vaults_are_broken_into_and_a_full_level_takes_no_more():
    level, cell = blank(30, 20), Vault(drawing="###\n#r#\n###", entities={"r": "rat"})
    assert 5 < len(place_vaults(level, 0, [cell], 10**12, "floor", seed=1)) < 30
    assert pieces(level.walkable(0)) == 1
    assert not border(level.walkable(0)).any()


def test_a_recipe_chooses_vaults_by_tag():
    recipe = built_in().recipe("keep")
    names = generate(recipe.with_setting("tags", ["fire"]), 1).vault_names
    assert names and all("fire" in built_in().vaults[name].tags for name in names)
    with pytest.raises(ValueError, match="cannot stand alone"):
        generate(recipe.with_setting("tags", ["cache"]), 1)
    with pytest.raises(ValueError, match="unknown vault tag 'fier'; did you mean 'fire'"):
        generate(recipe.with_setting("tags", ["fier"]), 1)
