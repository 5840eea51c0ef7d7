"""What a kernel can tell the compiler and the processor about memory. No hint changes a result."""

from typing import Any

from levelgen.jit import made_late


def _arrays_are_apart() -> Any:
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


def _prefetch() -> Any:
    from numba.core.cgutils import get_or_insert_function, ir
    from numba.core.types import int64, none
    from numba.extending import intrinsic

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        address = builder.gep(
            context.make_array(signature.args[0])(context, builder, arguments[0]).data, arguments[1:]
        )
        number, byte = ir.IntType(32), ir.IntType(8).as_pointer()
        kind = ir.FunctionType(ir.VoidType(), [byte, number, number, number])
        call = get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        builder.call(call, [builder.bitcast(address, byte), number(0), number(3), number(1)])
        return context.get_dummy_value()

    def ask(typing_context: Any, array: Any, index: Any) -> Any:
        return none(array, int64), emit

    return intrinsic(ask)


def _ignore(*args: Any) -> None:
    """Plain Python takes no hints."""


#: `()`: call it in a kernel that writes to no array that overlaps another of its arguments.
arrays_are_apart = made_late(_arrays_are_apart, _ignore)
#: `(array, index)`: start bringing an item, counted flat, into the cache. Any index is safe.
prefetch = made_late(_prefetch, _ignore)
