"""How every kernel is compiled: serial, free of the GIL, and cached on disk.

Keep all integers in kernels signed. Numba turns a mix of int64 and uint64 into a float.
"""

import ast
import contextlib
import functools
import hashlib
import inspect
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core import caching, types
from numba.core.types.misc import unliteral
from numba.extending import intrinsic

Function = TypeVar("Function", bound=Callable[..., Any])

_PACKAGE = Path(__file__).parent.parent


def kernel(function: Function) -> Function:
    """Compile with no reference counting. It may use the arrays that it is given, but not make or return one."""
    return _compiled(function, _nrt=False, forceinline=False)


def inline(function: Function) -> Function:
    """A small `kernel`, which is merged into those that call it."""
    return _compiled(function, _nrt=False, forceinline=True)


def allocating(function: Function) -> Function:
    """A `kernel` that may make, copy and return arrays, and pays for that with reference counting."""
    return _compiled(function, _nrt=True, forceinline=False)


def instruction(arguments: int) -> Callable[[Callable[..., Any]], Callable[..., int]]:
    """Turn `emit(context, builder, *values)`, which writes LLVM code, into a function of int64s for kernels."""

    def decorate(emit: Callable[..., Any]) -> Callable[..., int]:
        signature = types.int64(*[types.int64] * arguments)
        typed = signature, lambda context, builder, _, values: emit(context, builder, *values)
        by_arity = (lambda _, a: typed, lambda _, a, b: typed, lambda _, a, b, c: typed)
        return cast(Callable[..., int], intrinsic(by_arity[arguments - 1]))

    return decorate


def _compiled(function: Function, **options: bool) -> Function:
    dispatcher = numba.njit(nogil=True, error_model="numpy", no_cfunc_wrapper=True, **options)(function)
    with contextlib.suppress(RuntimeError, OSError):  # With no folder to write to, each run compiles afresh.
        dispatcher._cache = _Cache(function, options)
    # Numba would compile a function once more for each constant that it is called with.
    template = dispatcher.get_call_template
    dispatcher.get_call_template = lambda args, kws: template(
        tuple(map(unliteral, args)), {name: unliteral(kind) for name, kind in dict(kws).items()}
    )
    return cast(Function, dispatcher)


class _Cache(caching.FunctionCache):  # type: ignore[misc]
    """Numba's cache, beside the source or else in the user's cache folder, made to watch imports and options too."""

    def __init__(self, function: Callable[..., Any], options: dict[str, bool]) -> None:
        super().__init__(function)
        stamp = f"{source_stamp(Path(inspect.getfile(function)))} {options}"
        name = f"{function.__module__}-{self._impl.filename_base}"  # Loading an entry imports the module by this name.
        self._cache_file = caching.IndexDataCacheFile(self.cache_path, name, stamp)

    def save_overload(self, signature: object, compiled: object) -> None:
        with contextlib.suppress(OSError):  # A full disk costs the next run time, and this one nothing.
            super().save_overload(signature, compiled)


@functools.cache
def source_stamp(source: Path) -> str:
    """A digest of a file and of all the engine's files that it imports, directly or not."""
    digests: dict[Path, bytes] = {}
    waiting = [source]
    while waiting:
        if (path := waiting.pop()) not in digests:
            digests[path], imported = _read(path)
            waiting += imported
    return hashlib.sha256(b"".join(sorted(digests.values()))).hexdigest()


@functools.cache
def _read(source: Path) -> tuple[bytes, list[Path]]:
    text = source.read_bytes()
    names: list[str] = []
    for node in ast.parse(text).body:
        if isinstance(node, ast.Import):
            names += (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            names += (f"{node.module}{tail}" for alias in node.names for tail in ("", f".{alias.name}"))
    stems = [_PACKAGE.parent.joinpath(*name.split(".")) for name in names if name.startswith(__package__)]
    files = (file for stem in stems for file in (stem.with_suffix(".py"), stem / "__init__.py"))
    return hashlib.sha256(text).digest(), [file for file in files if file.is_file()]
