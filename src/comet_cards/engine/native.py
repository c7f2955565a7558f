"""Compiling kernels for this processor with Numba: serial, free of the GIL, and cached on disk.

This file and `compile_cache.py` use parts of Numba that are private, which is why `pyproject.toml` caps its version.
"""

import contextlib
from collections.abc import Callable, Sequence
from pathlib import Path
from types import NoneType
from typing import Any

import numba
from llvmlite import ir
from numba import extending, types

from comet_cards.engine.compile_cache import CompileCache, source_stamp

__all__ = ["compiled", "intrinsic", "ir"]


def compiled(function: Callable[..., Any], *, inline: bool, allocates: bool) -> Any:
    options = {"forceinline": inline, "_nrt": allocates}
    dispatcher = numba.njit(nogil=True, error_model="numpy", no_cfunc_wrapper=True, **options)(function)
    if not function.__closure__:
        with contextlib.suppress(OSError):  # A function with no source file is compiled afresh in each run.
            dispatcher._cache = CompileCache(function, f"{source_stamp(Path(__file__))} {options}")
    # Numba would compile a function once more for each constant that it is called with.
    template = dispatcher.get_call_template
    dispatcher.get_call_template = lambda args, kws: template(
        tuple(map(types.unliteral, args)), {name: types.unliteral(kind) for name, kind in dict(kws).items()}
    )
    return dispatcher


def intrinsic(emit: Callable[..., Any], arguments: Sequence[object], returns: type) -> Any:
    signature = _numba_type(returns)(*map(_numba_type, arguments))
    typed = signature, lambda context, builder, _, values: emit(context, builder, *values)
    by_arity = (lambda _, a: typed, lambda _, a, b: typed, lambda _, a, b, c: typed, lambda _, a, b, c, d: typed)
    return extending.intrinsic(by_arity[len(arguments) - 1])


class _VectorType(types.Type):  # type: ignore[misc]
    def __init__(self, lanes: int) -> None:
        super().__init__(f"int16x{lanes}")
        self.lanes = lanes


@extending.register_model(_VectorType)  # type: ignore[untyped-decorator]
def _vector_model(manager: Any, kind: _VectorType) -> Any:
    return extending.models.PrimitiveModel(manager, kind, ir.VectorType(ir.IntType(16), kind.lanes))


def _numba_type(kind: Any) -> Any:
    if isinstance(kind, tuple):
        dtype, dimensions = kind
        return types.Array(numba.from_dtype(dtype), dimensions, "C")
    return {int: types.int64, NoneType: types.void}.get(kind) or _VectorType(kind.LANES)
