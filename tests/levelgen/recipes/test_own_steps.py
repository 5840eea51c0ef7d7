"""A developer's steps, and recipes built in Python."""

from collections.abc import Callable
from typing import Annotated

import numpy as np
import pytest
from msgspec import Meta
from PIL import Image

from levelgen import (
    Catalog,
    DataError,
    GenerationError,
    Recipe,
    Rng,
    Step,
    TileName,
    generate,
    grow,
    make_step,
)
from levelgen.export import write


class Puddles(Step, frozen=True, kw_only=True, tag="puddles"):
    count: Annotated[int, Meta(ge=1, le=50)] = 3
    tile: TileName = "water"

    def run(self, draft, rng):
        for y, x in rng.shuffled(np.argwhere(draft.level.walkable(0)).tolist())[: self.count]:
            draft.level.set_tile(x, y, 0, self.tile)


class Spy(Step, frozen=True, kw_only=True, tag="spy"):
    tell: Callable
    times: int = 1

    def run(self, draft, rng):
        self.tell(rng.below(10**9))


def catalog_with(folder, parameters, steps=(Puddles,)):
    text = 'size = [30, 20]\n[[steps]]\ndo = "caves"\n[[steps]]\ndo = "join"\n[[steps]]\ndo = "puddles"\n'
    (folder / "wet.toml").write_text(f'{text}{parameters}\n[[steps]]\ndo = "stairs"')
    return Catalog.load(folder / "wet.toml", steps=steps)


def built(*middle, **heading):
    steps = [make_step("caves"), make_step("join"), *middle, make_step("stairs")]
    return Recipe(**{"size": (30, 20)} | heading, steps=steps)


def test_a_step_of_one_s_own_runs_from_toml_from_python_and_with_a_setting(tmp_path):
    catalog = catalog_with(tmp_path, "count = 9")
    wanted = generate("wet", 1, catalog=catalog).level.ids
    assert np.array_equal(generate(built(Puddles(count=np.int64(9))), 1).level.ids, wanted)
    assert np.array_equal(generate(built(Puddles()).with_setting("3.count", 9), 1).level.ids, wanted)
    more = catalog.recipe("wet").with_setting("3.count", 20)
    water = [int(draft.level.having("water", 0).sum()) for draft in grow(more, 1, catalog=catalog)]
    assert water[:4] == [0, 0, 0, 20]
    assert b'do = "puddles"\ncount = 20' in more.as_toml()
    assert Image.open(write(generate(more, 1), tmp_path / "a.gif")[0]).n_frames == 5


@pytest.mark.parametrize(
    ("key", "value", "message"),
    [("count", 99, "<= 50"), ("count", 1.5, "a whole number"), ("tile", "watr", "did you mean 'water'")],
)
def test_it_is_validated_however_it_is_given(tmp_path, key, value, message):
    fault = rf"\[step 3, puddles\] {key}: .*{message}"
    with pytest.raises(DataError, match=f"wet.toml: {fault}"):
        catalog_with(tmp_path, f"{key} = {value!r}")
    with pytest.raises(GenerationError, match=fault):
        generate(built(Puddles(**{key: value})))
    with pytest.raises(ValueError, match=fault):
        generate(built(Puddles()).with_setting(f"3.{key}", value))


def test_it_has_its_own_stream_and_may_hold_a_function():
    dice = []
    recipe = built(Spy(tell=dice.append), Spy(tell=dice.append)).with_setting("times", 2)
    assert np.array_equal(generate(recipe, 4).level.ids, generate(built(), 4).level.ids)
    assert dice == [Rng(4, "spy", turn).below(10**9) for turn in (0, 1)]


def test_it_belongs_to_one_catalog(tmp_path):
    catalog_with(tmp_path, "")
    with pytest.raises(DataError, match="unknown step 'puddles'"):
        catalog_with(tmp_path, "", steps=())


def test_mistakes_in_declaring_steps_and_recipes():
    class Clash(Puddles, frozen=True, kw_only=True, tag="caves"): ...

    class Idle(Step, frozen=True, kw_only=True, tag="idle"): ...

    for call, message in (
        (lambda: Catalog.load(steps=[Clash]), "already a step 'caves'"),
        (lambda: Catalog.load(steps=[Idle]), "Idle needs a method run"),
        (lambda: Catalog.load(steps=[Puddles()]), "subclasses of Step"),
        (lambda: Recipe(steps=[Puddles]), "Step objects"),
        (lambda: make_step("cavs"), "did you mean 'caves'"),
        (lambda: make_step("caves", opennes=0.5), "did you mean 'openness'"),
        (lambda: generate(built(fill="wal")), "fill: unknown tile"),
    ):
        with pytest.raises((TypeError, ValueError), match=message):
            call()


def test_a_recipe_may_ask_not_to_be_verified():
    assert generate(Recipe(steps=(make_step("caves"),), verify=False), 1).start is None
    with pytest.raises(GenerationError, match="no start"):
        generate(Recipe(steps=(make_step("caves"),)), 1)
