"""Sixteen 16-bit values as one, for kernels.

These are LLVM's own vectors, which it turns into whatever the processor has: AVX2, SSE2, NEON or plain loops.
Numba's vectoriser is no substitute, since it wants loops far longer than a suit.

Arrays are read and written a whole vector at a time, so each needs `LANES` spare values at its end.
"""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba.core import types
from numba.extending import intrinsic, models, register_model

LANES = 16

_I16 = ir.IntType(16)
_VECTOR = ir.VectorType(_I16, LANES)
_ARRAY = types.int16[::1]


class _LanesType(types.Type):
    pass


_LANES = _LanesType("lanes")
register_model(_LanesType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _VECTOR))


def _spread(builder: Any, number: Any) -> Any:
    first = builder.insert_element(_VECTOR(None), builder.trunc(number, _I16), ir.IntType(32)(0))
    return builder.shuffle_vector(first, first, ir.VectorType(ir.IntType(32), LANES)(None))


def _address(context: Any, builder: Any, array: Any, at: Any) -> Any:
    start = context.make_array(_ARRAY)(context, builder, array).data
    return builder.bitcast(builder.gep(start, [at]), _VECTOR.as_pointer())


def _larger(builder: Any, a: Any, b: Any) -> Any:
    return builder.select(builder.icmp_signed(">", a, b), a, b)


_intrinsic: Callable[[Callable[..., Any]], Callable[..., Any]] = intrinsic


@_intrinsic
def spread(_: Any, number: Any) -> Any:
    """The number in every lane."""
    return _LANES(types.int64), lambda context, builder, _, values: _spread(builder, *values)


@_intrinsic
def larger(_: Any, a: Any, b: Any) -> Any:
    """The maximum, lane by lane."""
    return _LANES(_LANES, _LANES), lambda context, builder, _, values: _larger(builder, *values)


@_intrinsic
def times(_: Any, lanes: Any, factor: Any) -> Any:
    def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
        lanes, factor = values
        return builder.mul(lanes, _spread(builder, factor))

    return _LANES(_LANES, types.int64), emit


@_intrinsic
def add_below(_: Any, lanes: Any, bound: Any, amount: Any) -> Any:
    """Add the amount to the lanes that are less than the bound."""

    def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
        lanes, bound, amount = values
        below = builder.icmp_signed("<", lanes, _spread(builder, bound))
        return builder.add(lanes, builder.select(below, _spread(builder, amount), _VECTOR(None)))

    return _LANES(_LANES, types.int64, types.int64), emit


@_intrinsic
def load(_: Any, array: Any, at: Any) -> Any:
    """`array[at : at + LANES]`."""

    def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
        return builder.load(_address(context, builder, *values), align=2)

    return _LANES(_ARRAY, types.int64), emit


@_intrinsic
def raise_first(_: Any, array: Any, at: Any, lanes: Any, count: Any) -> Any:
    """Raise `array[at:]` to the first `count` lanes, or to all if they are fewer, wherever it is less."""

    def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
        array, at, lanes, count = values
        address = _address(context, builder, array, at)
        old = builder.load(address, align=2)
        count = builder.select(builder.icmp_signed("<", count, count.type(LANES)), count, count.type(LANES))
        wanted = builder.icmp_signed("<", _VECTOR(list(range(LANES))), _spread(builder, count))
        builder.store(builder.select(wanted, _larger(builder, old, lanes), old), address, align=2)

    return types.void(_ARRAY, types.int64, _LANES, types.int64), emit
