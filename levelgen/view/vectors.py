"""A promise that lets the compiler vectorise loops that look things up in tables."""

from typing import Any

from numba.core.types import none
from numba.extending import intrinsic


@intrinsic  # type: ignore[untyped-decorator]
def arrays_are_apart(typing_context: Any) -> Any:
    """Call it in a kernel that writes to no array that overlaps another of its arguments."""

    def mark(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        for argument in builder.function.args:
            if argument.type.is_pointer:
                argument.add_attribute("noalias")
        return context.get_dummy_value()

    return none(), mark
