"""What every kind of `riverdelve map` has in common: the seeds, and the file for each."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from levelgen.arguments import ProgressFunc
from levelgen.data.writing import check_target
from levelgen.recipes.steps.rivers import CountrysideStep
from levelgen.seed_text import seed_in_name
from levelgen.seeds import Seed
from riverdelve.content.load import Content
from riverdelve.rules.modes.workshop import Plan

PLACEHOLDER = "{seed}"


@dataclass(frozen=True)
class MapJob:
    """The options of `riverdelve map` that hold whatever it writes."""

    content: Content
    plan: Plan
    #: From --seeds, in place of the plan's own.
    many: Sequence[int] | None
    out: Path | None
    lod: int
    force: bool

    @property
    def seeds(self) -> Sequence[Seed]:
        return self.many or [self.plan.seed]

    @property
    def suffix(self) -> str:
        return self.out.suffix.lower() if self.out else ""

    @property
    def shares_a_file(self) -> bool:
        """Whether --seeds is given, and --out names one file for all of them."""
        return bool(self.many and self.out) and PLACEHOLDER not in str(self.out)

    def land_step(self) -> CountrysideStep:
        """The recipe's step that makes endless land. A ValueError if it has none."""
        for step in self.plan.recipe(self.content.book).steps:
            if isinstance(step, CountrysideStep):
                return step
        raise ValueError(f"{self.plan.recipe_name} has no endless land; try the recipe rivers")

    def paths(self) -> dict[Seed, Path]:
        """Each seed's file. Call it before any slow work: it fails if one of them is in the way."""
        paths = {seed: Path(str(self.out).replace(PLACEHOLDER, seed_in_name(seed))) for seed in self.seeds}
        for path in dict.fromkeys(paths.values()):
            if path.parent.is_dir():
                check_target(path, overwrite=self.force)
        return paths

    def files(self, progress: Callable[[str, float], None]) -> Iterator[tuple[Seed, Path, ProgressFunc]]:
        """Each seed, a file of its own, and a function to tell what share of that file is done."""
        if self.shares_a_file:
            raise ValueError(f"with --seeds, put {PLACEHOLDER} in --out")
        paths = self.paths()
        for index, (seed, path) in enumerate(paths.items()):

            def advance(share: float, index: int = index, name: str = path.name) -> None:
                progress(name, (index + share) / len(paths))

            make_folder_for(path)
            yield seed, path, advance


def make_folder_for(path: Path) -> None:
    """A ValueError if a file is in its place."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except FileExistsError:
        raise ValueError(f"--out: {path.parent} is not a folder") from None
