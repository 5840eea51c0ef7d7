"""What kernels do with sets of patterns, a vector at a time. numba would take a short row word by word.

Each takes two sets, or two arrays of them: contiguous uint64, equally long, and a whole number of blocks.
"""

from collections.abc import Callable
from typing import Any

from levelgen.jit import made_late

BLOCK = 4  # words in a vector


def _blockwise(combine: Callable[[Any, Any, Any], Any], *, stores: bool) -> Any:
    """Combines each pair of blocks, perhaps into the first set, and tells whether the outcome has any bit."""
    from numba.core import cgutils
    from numba.core.types import boolean
    from numba.extending import intrinsic

    ir = cgutils.ir
    block, bits = ir.VectorType(ir.IntType(64), BLOCK), ir.IntType(64 * BLOCK)

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        rows = [context.make_array(signature.args[at])(context, builder, arguments[at]) for at in range(2)]
        found, words = cgutils.alloca_once_value(builder, block(None)), rows[0].nitems
        builder.store(block(None), found)
        with cgutils.for_range_slice(builder, words.type(0), words, words.type(BLOCK)) as (word, _):
            places = [builder.bitcast(builder.gep(row.data, [word]), block.as_pointer()) for row in rows]
            outcome = combine(builder, *(builder.load(place, align=8) for place in places))
            if stores:
                builder.store(outcome, places[0], align=8)
            builder.store(builder.or_(builder.load(found), outcome), found)
        return builder.icmp_unsigned("!=", builder.bitcast(builder.load(found), bits), bits(0))

    def operation(typing_context: Any, ours: Any, theirs: Any) -> Any:
        return boolean(ours, theirs), emit

    return intrinsic(operation)


#: Whether the sets are not the same.
differs: Any = made_late(lambda: _blockwise(lambda code, a, b: code.xor(a, b), stores=False))
#: Whether the first has a pattern that the second lacks.
exceeds: Any = made_late(lambda: _blockwise(lambda code, a, b: code.and_(a, code.not_(b)), stores=False))
#: The first becomes the second.
assign: Any = made_late(lambda: _blockwise(lambda code, a, b: b, stores=True))
#: The first gains the patterns of the second.
unite: Any = made_late(lambda: _blockwise(lambda code, a, b: code.or_(a, b), stores=True))
#: The first keeps only the patterns of the second. Returns whether it has any left.
narrow: Any = made_late(lambda: _blockwise(lambda code, a, b: code.and_(a, b), stores=True))
