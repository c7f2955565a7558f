"""Sixteen 16-bit values as one, for kernels.

These are LLVM's own vectors, which it turns into whatever the processor has: AVX2, SSE2, NEON or plain loops.
Numba's vectoriser is no substitute, since it wants loops far longer than a suit.
"""

from typing import Any

from llvmlite import ir
from numba.core import cgutils, types
from numba.extending import intrinsic, models, register_model

LANES = 16

_I16 = ir.IntType(16)
_VECTOR = ir.VectorType(_I16, LANES)


class _LanesType(types.Type):
    pass


_LANES = _LanesType("lanes")
register_model(_LanesType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _VECTOR))


def _spread(builder: Any, number: Any) -> Any:
    first = builder.insert_element(_VECTOR(None), builder.trunc(number, _I16), ir.IntType(32)(0))
    return builder.shuffle_vector(first, first, ir.VectorType(ir.IntType(32), LANES)(None))


def _address(context: Any, builder: Any, kind: Any, table: Any, seat: Any, at: Any) -> Any:
    array = context.make_array(kind)(context, builder, table)
    return builder.bitcast(cgutils.get_item_pointer(context, builder, kind, array, [seat, at]), _VECTOR.as_pointer())


def _spread_of(_: Any, number: Any) -> Any:
    return _LANES(types.int64), lambda context, builder, _, values: _spread(builder, values[0])


def _load(_: Any, table: Any, seat: Any, at: Any) -> Any:
    def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
        return builder.load(_address(context, builder, table, *values), align=2)

    return _LANES(table, types.int64, types.int64), emit


def _store(_: Any, table: Any, seat: Any, at: Any, lanes: Any) -> Any:
    def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
        builder.store(values[3], _address(context, builder, table, *values[:3]), align=2)

    return types.void(table, types.int64, types.int64, _LANES), emit


def _larger(_: Any, a: Any, b: Any) -> Any:
    def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
        return builder.select(builder.icmp_signed(">", *values), *values)

    return _LANES(_LANES, _LANES), emit


def _times(_: Any, lanes: Any, factor: Any) -> Any:
    def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
        return builder.mul(values[0], _spread(builder, values[1]))

    return _LANES(_LANES, types.int64), emit


def _add_below(_: Any, lanes: Any, bound: Any, amount: Any) -> Any:
    def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
        below = builder.icmp_signed("<", values[0], _spread(builder, values[1]))
        return builder.add(values[0], builder.select(below, _spread(builder, values[2]), _VECTOR(None)))

    return _LANES(_LANES, types.int64, types.int64), emit


spread = intrinsic(_spread_of)
"""`spread(number)` has the number in every lane."""
load = intrinsic(_load)
"""`load(table, seat, at)` is `table[seat, at : at + LANES]`."""
store = intrinsic(_store)
"""`store(table, seat, at, lanes)` sets the same."""
larger = intrinsic(_larger)
"""`larger(a, b)` is the maximum, lane by lane."""
times = intrinsic(_times)
"""`times(lanes, factor)` multiplies every lane."""
add_below = intrinsic(_add_below)
"""`add_below(lanes, bound, amount)` adds the amount to the lanes that are less than the bound."""
