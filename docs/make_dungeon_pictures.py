"""Draw the pictures for examples.md and vaults.md: `python docs/make_dungeon_pictures.py`."""

from pathlib import Path

from levelgen import Draft, Level, Recipe, draw_vault, generate
from levelgen.export import as_image
from riverdelve.content.load import load_content

CONTENT = load_content()
FIGURES = {name: (kind.glyph, kind.fg) for name, kind in CONTENT.book.blueprints.items()}


def save(draft: Draft, name: str) -> None:
    image = as_image(draft, figures=FIGURES)
    image.save(Path(__file__).parent / "images" / f"{name}.png", optimize=True)


def vault_rows(names: list[str], times: int = 5) -> Draft:
    """Each vault in a row of its own, as it comes out with several seeds."""
    catalog = CONTENT.catalog
    vaults = [catalog.vaults[name] for name in names]
    pitch = max(len(vault.rows[0]) for vault in vaults) + 1
    height = sum(len(vault.rows) + 1 for vault in vaults) + 1
    level = Level(pitch * times + 1, height, tiles=catalog.tiles, fill="wall")
    draft, y = Draft(Recipe(), 0, catalog, level), 1
    for vault in vaults:
        for x in range(1, pitch * times, pitch):
            draft.spawns += draw_vault(level, x, y, 0, vault, library=catalog.vaults.values())
        y += len(vault.rows) + 1
    return draft


if __name__ == "__main__":
    for recipe in ("cisterns", "cloisters", "undertown"):
        save(generate(recipe, 1, size=(80, 36), catalog=CONTENT.catalog), f"example-{recipe}")
    save(vault_rows(["two_galleries", "toll_room", "stockade", "glow_field"]), "vaults")
