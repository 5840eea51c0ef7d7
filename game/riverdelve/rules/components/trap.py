"""A trap is a fixture with `on_enter`. All that it adds is being hard to see."""

from typing import Annotated

from msgspec import Meta

from levelgen.data.schema import Entry


class Concealed(Entry, frozen=True, kw_only=True):
    hidden: Annotated[bool, Meta(description="found only in light, from three cells or nearer")] = False
