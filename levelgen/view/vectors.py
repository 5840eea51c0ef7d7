"""What lets the compiler work on many pixels, or many bytes of one, at a time."""

from typing import Any, cast

import numpy as np

from levelgen.jit import F, kernel, made_late


def single(value: Any) -> Any:
    """A float in single precision; or a tuple, with the floats in it made so."""
    if isinstance(value, tuple):
        return getattr(value, "_make", tuple)(map(single, value))
    return np.float32(value) if isinstance(value, float) else value


def pixel_kernel(function: F) -> F:
    """A kernel for pictures: its literal floats are single, and its sums may be rounded in any order.

    Singles fit twice as many to a register. To stay single, write 1.0 for 1, and convert any whole number.
    """
    plain = cast(Any, function)
    plain.__code__ = plain.__code__.replace(co_consts=single(plain.__code__.co_consts))
    plain.numba_options = {"fastmath": {"nnan", "nsz", "arcp", "contract", "reassoc"}}
    return kernel(function)


@made_late
def one_at_a_time() -> Any:
    """Call it in a loop that only looks things up: many processors gather a vector more slowly than that."""
    from numba.core.cgutils import ir
    from numba.core.types import none
    from numba.extending import intrinsic

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        builder.asm(ir.FunctionType(ir.VoidType(), []), "", "", [], side_effect=True)
        return context.get_dummy_value()

    def obstacle(typing_context: Any) -> Any:
        return none(), emit

    return intrinsic(obstacle)


def _blend_bytes() -> Any:
    from numba.core.cgutils import ir
    from numba.core.types import int64
    from numba.extending import intrinsic

    narrow, wide = ir.VectorType(ir.IntType(8), 8), ir.VectorType(ir.IntType(16), 8)

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        first, second = (builder.zext(builder.bitcast(word, narrow), wide) for word in arguments[:2])
        share = builder.insert_element(
            wide(None), builder.trunc(arguments[2], wide.element), ir.IntType(32)(0)
        )
        share = builder.shuffle_vector(share, share, ir.VectorType(ir.IntType(32), 8)(None))
        change = builder.add(builder.mul(builder.sub(second, first), share), wide(128))
        blended = builder.lshr(builder.add(builder.shl(first, wide(8)), change), wide(8))
        return builder.bitcast(builder.trunc(blended, narrow), ir.IntType(64))

    def blend(typing_context: Any, first: Any, second: Any, share: Any) -> Any:
        return int64(int64, int64, int64), emit

    return intrinsic(blend)


#: `(first, second, share)`: all eight bytes of two words blended at once. A share of 256 gives the second.
mixed_bytes: Any = made_late(_blend_bytes)
