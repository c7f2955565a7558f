"""What kernels are written with. One source runs through Numba here, and as prebuilt WebAssembly in a browser.

Keep all integers in kernels signed. Numba turns a mix of int64 and uint64 into a float.
"""

import sys
from collections.abc import Callable
from typing import Any, TypeVar, cast

if sys.platform == "emscripten":
    from comet_cards.engine.wasm import runtime as _backend
else:
    from comet_cards.engine import native as _backend

Function = TypeVar("Function", bound=Callable[..., Any])
Result = TypeVar("Result")

ir: Any = _backend.ir
"""llvmlite's `ir`, for use inside an `intrinsic` alone."""


def kernel(function: Function) -> Function:
    """Compile with no reference counting. It may use the arrays that it is given, but not make or return one."""
    return cast(Function, _backend.compiled(function, inline=False, allocates=False))


def inline(function: Function) -> Function:
    """A small `kernel`, which is merged into those that call it."""
    return cast(Function, _backend.compiled(function, inline=True, allocates=False))


def allocating(function: Function) -> Function:
    """A `kernel` that may make, copy and return arrays. It pays with reference counting, and runs in no browser."""
    return cast(Function, _backend.compiled(function, inline=False, allocates=True))


def intrinsic(*arguments: object, returns: type[Result]) -> Callable[[Callable[..., Any]], Callable[..., Result]]:
    """Turn `emit(context, builder, *values)`, which writes LLVM code, into a function for kernels.

    A type is `int`, a vector class of `simd`, `NoneType`, or `(dtype, dimensions)` for an array in C order.
    """
    return lambda emit: cast(Callable[..., Result], _backend.intrinsic(emit, arguments, returns))
