"""SIMD vectors of 16-bit integers, for kernels.

These are LLVM's own vectors, which it turns into whatever the processor has: AVX2, NEON, WebAssembly's or plain loops.
Numba's vectoriser is no substitute, since it wants loops far longer than a suit. Whole numbers make every machine add
up to the same result, in any order.
"""

from types import NoneType
from typing import Any

import numpy as np

from comet_cards.engine.jit import intrinsic, ir

LANES = 16
NEURONS = 32


class Vector:
    """The solver's values. An array is read and written by whole vectors, so it needs `LANES` spares at its end."""

    LANES = LANES


class Layer:
    """The policy's hidden layer, and a row of its weights."""

    LANES = NEURONS


_ARRAY, _MATRIX = (np.int16, 1), (np.int16, 2)


def _vector(lanes: int, bits: int = 16) -> Any:
    return ir.VectorType(ir.IntType(bits), lanes)


def _address(builder: Any, array: Any, at: Any, lanes: int) -> Any:
    data = builder.extract_value(array, 4)  # After Numba's owner, parent, size and item size.
    return builder.bitcast(builder.gep(data, [at]), _vector(lanes).as_pointer())


def _row(builder: Any, matrix: Any, index: Any) -> Any:
    return builder.load(_address(builder, matrix, builder.mul(index, index.type(NEURONS)), NEURONS), align=2)


def _splat(builder: Any, number: Any) -> Any:
    first = builder.insert_element(_vector(LANES)(None), builder.trunc(number, ir.IntType(16)), ir.IntType(32)(0))
    return builder.shuffle_vector(first, first, _vector(LANES, 32)(None))


def _maximum(builder: Any, a: Any, b: Any) -> Any:
    return builder.select(builder.icmp_signed(">", a, b), a, b)


@intrinsic(int, returns=Vector)
def splat(context: Any, builder: Any, number: Any) -> Any:
    """The number in every lane."""
    return _splat(builder, number)


@intrinsic(Vector, Vector, returns=Vector)
def maximum(context: Any, builder: Any, a: Any, b: Any) -> Any:
    return _maximum(builder, a, b)


@intrinsic(Vector, int, returns=Vector)
def multiply(context: Any, builder: Any, vector: Any, factor: Any) -> Any:
    return builder.mul(vector, _splat(builder, factor))


@intrinsic(Vector, int, int, returns=Vector)
def add_below(context: Any, builder: Any, vector: Any, bound: Any, amount: Any) -> Any:
    """Add the amount to the lanes that are less than the bound."""
    below = builder.icmp_signed("<", vector, _splat(builder, bound))
    return builder.add(vector, builder.select(below, _splat(builder, amount), vector.type(None)))


@intrinsic(_ARRAY, int, returns=Vector)
def load(context: Any, builder: Any, array: Any, at: Any) -> Any:
    """`array[at : at + LANES]`."""
    return builder.load(_address(builder, array, at, LANES), align=2)


@intrinsic(_ARRAY, int, Vector, int, returns=NoneType)
def store_maximum(context: Any, builder: Any, array: Any, at: Any, vector: Any, count: Any) -> None:
    """Raise `array[at:]` to the first `count` lanes, or to all if they are fewer, wherever it is less."""
    address = _address(builder, array, at, LANES)
    old = builder.load(address, align=2)
    count = builder.select(builder.icmp_signed("<", count, count.type(LANES)), count, count.type(LANES))
    wanted = builder.icmp_signed("<", vector.type(list(range(LANES))), _splat(builder, count))
    builder.store(builder.select(wanted, _maximum(builder, old, vector), old), address, align=2)


@intrinsic(_MATRIX, int, returns=Layer)
def load_row(context: Any, builder: Any, weights: Any, index: Any) -> Any:
    return _row(builder, weights, index)


@intrinsic(Layer, _MATRIX, int, returns=Layer)
def add_row(context: Any, builder: Any, layer: Any, weights: Any, index: Any) -> Any:
    return builder.add(layer, _row(builder, weights, index))


@intrinsic(Layer, _MATRIX, int, returns=int)
def relu_dot(context: Any, builder: Any, layer: Any, weights: Any, index: Any) -> Any:
    """The sum over the neurons that are above zero, each times its weight in a row."""
    wide = _vector(NEURONS, 32)
    active, row = _maximum(builder, layer, layer.type(None)), _row(builder, weights, index)
    total = builder.module.declare_intrinsic(
        f"llvm.vector.reduce.add.v{NEURONS}i32", fnty=ir.FunctionType(wide.element, [wide])
    )
    terms = builder.mul(builder.sext(active, wide), builder.sext(row, wide))
    return builder.sext(builder.call(total, [terms]), ir.IntType(64))
