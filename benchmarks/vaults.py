"""How often the built-in recipes really place each vault. The floors' depths run from 1 to 9."""

from collections import Counter
from collections.abc import Iterator

from benchmarks.harness import Row, figure
from levelgen.catalog import built_in
from levelgen.recipes.run import generate

LEVELS = 90  # of each recipe that has a vaults step


def run() -> Iterator[Row]:
    catalog = built_in()
    recipes = [
        recipe for recipe in catalog.recipes.values() if any(step.action == "vaults" for step in recipe.steps)
    ]
    drawn = {name: vault for name, vault in catalog.vaults.items() if vault.weight}  # so, no lairs
    counts = Counter(dict.fromkeys(drawn, 0))
    for recipe in recipes:
        for level in range(LEVELS):
            counts.update(
                generate(recipe.with_setting("depth", 1 + level % 9), f"{recipe.name} {level}").vault_names
            )
    for name, count in counts.most_common():
        yield Row(f"vault {name}: times placed", str(count), target="≥ 1", met=count > 0)
    whole = sum(vault.setting != "part" for vault in drawn.values())
    yield Row("vaults, without their parts", str(whole), target="≥ 60", met=whole >= 60)
    yield figure("vaults: levels made", str(LEVELS * len(recipes)))
