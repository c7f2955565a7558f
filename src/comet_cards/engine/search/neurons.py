"""A layer of neurons as one vector of 16-bit integers, which LLVM maps to whatever registers a processor has.

Whole numbers make every machine add up to the same score, in any order.
"""

from typing import TYPE_CHECKING, Any

import numpy as np
from llvmlite import ir
from numba.core import types
from numba.extending import intrinsic, models, register_model
from numpy.typing import NDArray

WIDTH = 32

Weights = NDArray[np.int16]
"""WIDTH numbers a row, in C order."""

_NARROW, _WIDE = (ir.VectorType(ir.IntType(bits), WIDTH) for bits in (16, 32))
_TABLE = types.Array(types.int16, 2, "C")


class Layer(types.Type):
    def __init__(self) -> None:
        super().__init__(name="Layer")


@register_model(Layer)
class _LayerModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: Layer) -> None:
        super().__init__(manager, kind, _NARROW)


def _load(context: Any, builder: Any, table: Any, index: Any) -> Any:
    data = context.make_array(_TABLE)(context, builder, table).data
    return builder.load(builder.gep(builder.bitcast(data, _NARROW.as_pointer()), [index]), align=2)


if TYPE_CHECKING:

    def row(weights: Weights, index: int) -> Layer: ...
    def plus(layer: Layer, weights: Weights, index: int) -> Layer: ...
    def response(layer: Layer, weights: Weights, index: int) -> int: ...

else:

    @intrinsic
    def row(_: Any, weights: Any, index: Any) -> Any:
        """One row of the weights."""
        return Layer()(_TABLE, types.int64), lambda context, builder, _, values: _load(context, builder, *values)

    @intrinsic
    def plus(_: Any, layer: Any, weights: Any, index: Any) -> Any:
        """The layer with a row added."""

        def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
            return builder.add(values[0], _load(context, builder, *values[1:]))

        return Layer()(Layer(), _TABLE, types.int64), emit

    @intrinsic
    def response(_: Any, layer: Any, weights: Any, index: Any) -> Any:
        """The sum over the neurons that are above zero, each times its weight in a row."""

        def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
            zero = _NARROW([0] * WIDTH)
            firing = builder.select(builder.icmp_signed(">", values[0], zero), values[0], zero)
            terms = builder.mul(builder.sext(firing, _WIDE), builder.sext(_load(context, builder, *values[1:]), _WIDE))
            total = builder.module.declare_intrinsic(
                f"llvm.vector.reduce.add.v{WIDTH}i32", fnty=ir.FunctionType(_WIDE.element, [_WIDE])
            )
            return builder.sext(builder.call(total, [terms]), ir.IntType(64))

        return types.int64(Layer(), _TABLE, types.int64), emit
