import numpy as np
import pytest

from benchmarks.proof import RECIPES, with_machines
from levelgen import Catalog, DataError, GenerationError, Recipe, find_regions, generate, prove, solve
from levelgen.catalog import built_in
from levelgen.recipes.steps.plot import GraphLayout, Machines
from tests.levelgen.plot.drawn import Player, reaches_stairs

MACHINES = built_in().machines
#: Their point is a risk or a choice, so the prize can be walked to.
OPEN = {"thorn_walk", "careful_steps", "crumbling_span", "three_drops", "oubliette", "three_gifts", "idol"}
OPEN |= {"creaking_floor", "kennels", "flooding_altar", "sleeping_eyes"}


def alone(name, seed, catalog=None, count=1, names=()):
    step = Machines(names=(name, *names), count=count, hide_stairs=True, nesting=1)
    return generate(Recipe(steps=(GraphLayout(), step), size=(50, 36)), seed, catalog=catalog)


@pytest.mark.parametrize("name", MACHINES)
def test_each_machine_is_sound_any_way_round_and_its_prize_can_be_won(name):
    for seed in range(4):
        draft = alone(name, seed)
        (placed,) = draft.machines
        assert (
            placed.cue == MACHINES[name].cue
            and draft.level.tile_at(*placed.entrance, 0).name == "inscription"
        )
        for prize in placed.prizes:
            assert Player(draft).play(solve(draft, prize)).at == prize
        labels = find_regions(draft.level.walkable(0)).labels
        assert (labels[placed.prizes[0][::-1]] == labels[draft.start[1::-1]]) == (name in OPEN)


def test_no_two_machines_are_made_of_the_same_parts():
    parts = {
        frozenset((*m.tiles.values(), *m.elsewhere.values(), *m.needs)) - {"statue", "bars"}
        for m in MACHINES.values()
    }
    assert len(parts) == len(MACHINES) >= 30


def test_a_seeded_sample_is_proved_and_played_and_places_every_machine():
    seen = set()
    for seed in range(160):
        draft = generate(with_machines(RECIPES[seed % len(RECIPES)]), seed)
        proof = prove(draft)
        assert proof.trap is None and reaches_stairs(draft, proof.solution)
        seen |= {placed.name for placed in draft.machines}
    assert seen == set(MACHINES)


def test_what_one_machine_needs_is_the_prize_of_another():
    first, second = alone("treasury", 1, count=2, names=["flooding_altar"]).machines
    assert (first.name, first.holds) == ("treasury", "stairs_down")
    assert (second.name, second.holds) == ("flooding_altar", "jade_key")


def test_taking_one_gift_cages_the_others():
    draft = alone("three_gifts", 1)
    taken, *others = draft.machines[0].prizes
    player = Player(draft).play(solve(draft, taken))
    assert [player.tile(cell).name for cell in others] == ["caged_plinth"] * 2


def test_a_machine_is_dug_only_out_of_rock():
    before, after = generate("caves", 3), generate(with_machines("caves"), 3)
    changed = before.level.walkable(0) & (before.level.ids[0] != after.level.ids[0])
    assert after.machines and np.count_nonzero(changed) <= 1 + 2 * len(
        after.machines
    )  # old stairs, far switches


MOD = """
[pit]
cue = "Jump."
solution = "Don't."
tiles = { l = "ledge", f = "ledge_foot" }
drawing = '''
#@#
#l#
#f#
#$#
###
'''
"""


def modded(tmp_path, text):
    (tmp_path / "machines").mkdir()
    (tmp_path / "machines" / "mine.toml").write_text(text)
    return Catalog.load(tmp_path)


def test_a_mod_s_machine_that_strands_is_caught(tmp_path):
    with pytest.raises(GenerationError, match=r"'ledge_foot' at .* strands the player"):
        alone("pit", 1, modded(tmp_path, MOD))


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("#@#", "###", "rim must be all #"),
        ("#$#", "#.#", r"no \$"),
        ('"ledge",', '"legde",', "did you mean 'ledge'"),
        ("tiles =", 'wires = { l = "Z" }\ntiles =', "wires: 'Z' is not a symbol"),
        ('cue = "Jump."', "", "cue: this field is missing"),
    ],
)
def test_a_fault_in_a_machine_names_the_file_and_the_cause(tmp_path, old, new, words):
    with pytest.raises(DataError, match=rf"mine.toml: \[pit\].*{words}"):
        modded(tmp_path, MOD.replace(old, new))


@pytest.mark.parametrize("name", ["sleeping_eyes", "shadow_gate"])
def test_a_machine_of_darkness_cannot_be_passed_with_the_lantern_lit(name):
    draft = alone(name, 1)
    with pytest.raises(AssertionError):
        Player(draft).play([move for move in solve(draft) if move.do != "douse"])
