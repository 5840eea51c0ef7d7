"""A promise that lets the compiler vectorise loops that look things up in tables."""

from typing import Any

from levelgen.jit import made_late


@made_late
def arrays_are_apart() -> Any:
    """Call it in a kernel that writes to no array that overlaps another of its arguments."""
    from numba.core.types import none
    from numba.extending import intrinsic

    def mark(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        for argument in builder.function.args:
            if argument.type.is_pointer:
                argument.add_attribute("noalias")
        return context.get_dummy_value()

    def promise(typing_context: Any) -> Any:
        return none(), mark

    return intrinsic(promise)
