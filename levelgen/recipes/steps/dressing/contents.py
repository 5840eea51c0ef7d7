"""Steps for vaults, stairs and monsters."""

from typing import Annotated

from msgspec import Meta

from levelgen.arguments import unknown
from levelgen.data.values import EntityName, TileName, naming
from levelgen.dressing.packs import place_packs
from levelgen.dressing.stairs import StairsPlace, place_stairs
from levelgen.recipes.draft import Draft, Step
from levelgen.recipes.steps.rooms.fields import LAYER, Density, FixedCount, FloorTile, On, scaled
from levelgen.rooms.vault import Depth
from levelgen.rooms.vault_placing import place_vaults
from levelgen.seeds import Rng

PackSize = Annotated[int, Meta(ge=1, le=1000)]


class Vaults(Step, frozen=True, kw_only=True, tag="vaults"):
    """Set pieces from vaults/, turned and mirrored at random. With no tags or names, any of them."""

    tags: Annotated[tuple[str, ...], Meta(description="choose among vaults with any of these tags")] = ()
    names: Annotated[tuple[Annotated[str, naming("vault")], ...], Meta(description="and among these")] = ()
    count: FixedCount | None = None
    density: Density = 0.5
    floor: FloorTile = "floor"
    depth: Annotated[
        Depth | None, Meta(description="how deep the floor is; by default, vaults of any depth")
    ] = None

    spare_doors: Annotated[bool, Meta(description="dig round the posts of doors that are already hung")] = (
        False
    )

    def run(self, draft: Draft, rng: Rng) -> None:
        vaults = draft.catalog.vaults.values()
        known = {tag for vault in vaults for tag in vault.tags}
        for tag in self.tags:
            if tag not in known:
                raise ValueError(unknown("vault tag", tag, known))
        chosen = [vault for vault in vaults if vault.name in self.names or set(self.tags) & set(vault.tags)]
        if chosen and all(vault.setting == "part" for vault in chosen):
            raise ValueError(
                'every vault with those tags or names has setting = "part", and cannot stand alone'
            )
        count = scaled(draft, self.count, self.density)
        draft.spawns += place_vaults(
            draft.level,
            LAYER,
            chosen or list(vaults),
            count,
            self.floor,
            depth=self.depth,
            library=vaults,
            spare_doors=self.spare_doors,
            seed=rng.fork(),
            progress=draft.progress,
            on_place=draft.vault_names.append,
        )


class StairsStep(Step, frozen=True, kw_only=True, tag="stairs"):
    """The start and the stairs down, far apart on the largest region of the surface."""

    down: TileName = "stairs_down"
    up: Annotated[TileName, Meta(title="the tile under the start; empty for none")] = "stairs_up"
    place: Annotated[StairsPlace, Meta(description="where the stairs down go")] = "far"

    def run(self, draft: Draft, rng: Rng) -> None:
        draft.start, _ = place_stairs(draft.level, self.down, self.up, place=self.place, seed=rng.fork())


class SpawnPacks(Step, frozen=True, kw_only=True, tag="spawn"):
    """Packs of one kind of entity on the surface. After `stairs`, they keep away from the start."""

    entity: EntityName = "rat"
    packs: FixedCount | None = None
    density: Annotated[float, Meta(ge=0, le=1000, description="packs to 1,000 suitable cells")] = 2
    size: Annotated[tuple[PackSize, PackSize], Meta(description="the fewest and the most in a pack")] = (1, 1)
    on: On = ()
    clearance: Annotated[int, Meta(ge=0, le=1000, description="cells kept from the start, if possible")] = 13

    def __post_init__(self) -> None:
        if self.size[0] > self.size[1]:
            raise ValueError(f"size is [fewest, most], but {self.size[0]} is more than {self.size[1]}")

    def run(self, draft: Draft, rng: Rng) -> None:
        draft.spawns += place_packs(
            draft.level,
            self.entity,
            packs=self.packs,
            density=self.density,
            size=self.size,
            on=self.on,
            start=draft.start,
            clearance=self.clearance,
            seed=rng.fork(),
        )


STEPS = (Vaults, StairsStep, SpawnPacks)
