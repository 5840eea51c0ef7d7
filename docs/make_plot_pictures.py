"""Draw the pictures for layouts.md and machines.md: `python docs/make_plot_pictures.py`."""

from pathlib import Path
from random import Random

from PIL import Image, ImageDraw

from levelgen import GraphRoom, Recipe, find_areas, generate, prove
from levelgen.export import as_image
from levelgen.export.font import CELL_HEIGHT, CELL_WIDTH
from levelgen.export.sheet import captioned
from levelgen.recipes.steps.plot import GraphLayout, Machines
from riverdelve.content.load import load_content

CONTENT = load_content()
SIZE = 80, 40


def save(image: Image.Image, name: str) -> None:
    image.convert("RGB").quantize(256, Image.Quantize.FASTOCTREE).save(
        Path(__file__).parent / "images" / f"plot-{name}.png", optimize=True
    )


def picture(draft) -> Image.Image:
    return as_image(draft, figures=CONTENT.figures).convert("RGB")


def middle(cell) -> tuple[float, float]:
    return (cell[0] + 0.5) * CELL_WIDTH, (cell[1] + 0.5) * CELL_HEIGHT


def solved(name: str, seed: int) -> Image.Image:
    draft = generate(name, seed, size=SIZE)
    image, walk = picture(draft), [move[1:3] for move in prove(draft).solution if move.do == "walk"]
    ImageDraw.Draw(image).line([middle(cell) for cell in [draft.start, *walk]], "#70f0b0")
    return image


def areas() -> Image.Image:
    draft = generate("caves", 5, size=SIZE)
    image, graph = picture(draft), find_areas(draft.level, draft.start[:2])
    pen = ImageDraw.Draw(image)
    for point in graph.chokepoints:
        first, second = (middle(graph.areas[area].centre) for area in point.areas)
        pen.line([first, middle(point.cell), second], "#ffffff", 2)
        pen.circle(middle(point.cell), 4, "#ff6060")
    for index, area in enumerate(graph.areas):
        colour = (
            "#70f0b0" if index in graph.main_path else "#ffd860" if index in graph.dead_ends else "#80a8ff"
        )
        pen.circle(middle(area.centre), 9, colour)
    return image


def hundred_rooms() -> Image.Image:
    dice, rooms = Random(1), {}
    for y in range(8):
        for x in range(13):
            options = [f"{x - 1},{y}"] * (x > 0) + [f"{x},{y - 1}"] * (y > 0)
            joins = options if dice.random() < 0.25 else dice.sample(options, min(len(options), 1))
            rooms[f"{x},{y}"] = GraphRoom(joins=tuple(joins), tags=("start",) * (x + y == 0))
    image = picture(generate(Recipe(steps=(GraphLayout(rooms=rooms),), size=(170, 100)), 1))
    return image.resize((image.width * 3 // 5, image.height * 3 // 10), Image.Resampling.LANCZOS)


def machines(columns: int = 8) -> Image.Image:
    width, height, names = 17 * CELL_WIDTH, 13 * CELL_HEIGHT, list(CONTENT.catalog.machines)
    sheet = Image.new("RGB", (columns * width, -(-len(names) // columns) * height), "#0e0d0b")
    for index, name in enumerate(names):
        draft = generate(Recipe(steps=(GraphLayout(), Machines(names=(name,), count=1)), size=(50, 36)), 1)
        x, y, across, down = draft.machines[0].room
        box = x * CELL_WIDTH, y * CELL_HEIGHT, (x + across) * CELL_WIDTH, (y + down) * CELL_HEIGHT
        card = captioned(picture(draft).crop(box), name, width - CELL_WIDTH)
        sheet.paste(card, (index % columns * width, index // columns * height))
    return sheet


if __name__ == "__main__":
    for recipe, seed in ("stronghold", 4), ("cycles", 6), ("gauntlet", 12):
        save(solved(recipe, seed), recipe)
    save(areas(), "areas")
    save(hundred_rooms(), "graph")
    save(machines(), "machines")
