"""Calling the prebuilt kernels under Pyodide, where there is NumPy but no Numba.

`kernels.wasm` is a shared library in Pyodide's own memory, so kernels work on NumPy's arrays in place. Each takes the
address of its arguments, flattened to eight bytes apiece, and the address for its result. One more, `comet_index`,
gives JSON that names the function for each signature, with the form of its result.
"""

import ctypes
import functools
import json
import pkgutil
import struct
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np

LIBRARY = Path(__file__).parents[1] / "kernels.wasm"

Form = str | list[Any]
"""A result: its `struct` code, which is empty for None, or a tuple's class and then the forms of its items."""

ir = None


def compiled(function: Callable[..., Any], *, inline: bool, allocates: bool) -> Callable[..., Any]:
    name = f"{function.__module__}.{function.__name__}"

    @functools.wraps(function)
    def call(*arguments: object) -> Any:
        kinds: list[str] = []
        words: list[int] = []
        _flatten(arguments, kinds, words)
        signature = signature_of(name, kinds)
        if signature not in _exports():
            raise RuntimeError(f"there is no WebAssembly for {signature}, because engine/rehearsal.py does not call it")
        return _exports()[signature](struct.pack(f"{len(words)}q", *words))

    return call


def intrinsic(emit: Callable[..., Any], arguments: Sequence[object], returns: type) -> None:
    """Nothing: only kernels use an intrinsic, and their Python never runs here."""


def signature_of(name: str, kinds: Iterable[str]) -> str:
    return f"{name}({', '.join(kinds)})"


@functools.cache
def _exports() -> dict[str, Callable[[bytes], Any]]:
    library = ctypes.CDLL(str(LIBRARY))
    library.comet_index.restype = ctypes.c_char_p
    return {
        signature: functools.partial(_call, library, symbol, form, struct.Struct(_codes(form)))
        for signature, (symbol, form) in json.loads(library.comet_index()).items()
    }


def _flatten(values: Iterable[Any], kinds: list[str], words: list[int]) -> None:
    """Add the values as Numba passes them: a tuple item by item, and an array as its address, shape and strides."""
    for value in values:
        if type(value) is int or isinstance(value, np.int64):
            kinds.append("int64")
            words.append(int(value))
        elif isinstance(value, tuple):
            _flatten(value, kinds, words)
        elif isinstance(value, np.ndarray) and value.flags.c_contiguous:
            kinds.append(f"{value.dtype.kind}{value.itemsize}[{value.ndim}]")
            words += 0, 0, value.size, value.itemsize, value.ctypes.data, *value.shape, *value.strides
        elif isinstance(value, float):
            kinds.append("float64")
            words += struct.unpack("q", struct.pack("d", value))
        elif isinstance(value, bool):
            kinds.append("bool")
            words.append(value)
        else:
            raise TypeError(f"a kernel takes numbers, tuples and arrays in C order, not {value!r}")


def _call(library: ctypes.CDLL, symbol: str, form: Form, layout: struct.Struct, arguments: bytes) -> Any:
    result = ctypes.create_string_buffer(layout.size + 8)
    if getattr(library, symbol)(arguments, result):
        raise RuntimeError(f"the kernel {symbol} raised an exception")
    return _rebuilt(form, iter(layout.unpack_from(result)))


def _codes(form: Form) -> str:
    return form if isinstance(form, str) else "".join(map(_codes, form[1:]))


def _rebuilt(form: Form, numbers: Iterator[Any]) -> Any:
    if isinstance(form, str):
        return next(numbers) if form else None
    return tuple.__new__(_class_named(form[0]), [_rebuilt(item, numbers) for item in form[1:]])


_class_named = functools.cache(pkgutil.resolve_name)
