"""Compile the kernels to WebAssembly: `python -m comet_cards.engine.wasm.build OUT.wasm`.

As `rehearse` calls the kernels, Numba turns them into unoptimised LLVM code for no processor in particular. That code
is then aimed at WebAssembly, optimised, and linked into the library that `runtime` describes. This needs a process of
its own, because Numba reads its settings when it is imported.
"""

import itertools
import json
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path
from typing import Any
from unittest import mock

from llvmlite import binding as llvm

from comet_cards.engine.wasm.runtime import Form, signature_of

_NUMBA_SETTINGS = {"NUMBA_CPU_NAME": "generic", "NUMBA_CPU_FEATURES": "", "NUMBA_OPT": "0", "NUMBA_LOOP_VECTORIZE": "0"}
_TRIPLE = "wasm32-unknown-emscripten"
_FEATURES = "+simd128,+bulk-memory,+sign-ext,+nontrapping-fptoint,+mutable-globals"
_STRUCT_CODES = {"int64": "q", "float64": "d", "bool": "?", "none": ""}


def build() -> bytes:
    """The library, from the compile cache if the engine's source has not changed."""
    os.environ.update(_NUMBA_SETTINGS)
    from comet_cards.engine.compile_cache import read_entry, source_stamp, write_entry

    here = Path(__file__)
    key = repr([*sorted(map(source_stamp, here.parents[1].rglob("*.py"))), metadata.version("ziglang")])
    if not (library := read_entry(here, "wasm", key)):
        # An empty cache makes Numba compile every kernel, and so report it.
        with tempfile.TemporaryDirectory() as folder, mock.patch.dict(os.environ, NUMBA_CACHE_DIR=folder):
            library = _linked(_object_code(dict(_rehearsed())), Path(folder))
        write_entry(here, "wasm", key, library)
    return library


def _rehearsed() -> Iterator[tuple[str, Any]]:
    """The signature and Numba's result for each kernel that was compiled, and that Python could call."""
    from numba.core import event

    from comet_cards.engine.rehearsal import rehearse

    with event.install_recorder("numba:compile") as recorder:
        rehearse()
    for _, compiling in recorder.buffer:
        dispatcher, arguments = compiling.data["dispatcher"], compiling.data["args"]
        name = f"{dispatcher.py_func.__module__}.{dispatcher.py_func.__name__}"
        if compiling.is_end and name.startswith("comet_cards."):
            compiled = dispatcher.overloads[tuple(arguments)]
            if all(kind in _STRUCT_CODES for kind in _kinds(compiled.signature.return_type)):
                yield signature_of(name, itertools.chain(*map(_kinds, arguments))), compiled


def _kinds(numba_type: Any) -> Iterator[str]:
    """A type, flattened and named as `runtime` does it for a value."""
    from numba import types

    if isinstance(numba_type, types.BaseTuple):
        yield from itertools.chain(*map(_kinds, numba_type))
    elif isinstance(numba_type, types.Array):
        yield f"{numba_type.dtype.name[0]}{numba_type.dtype.bitwidth // 8}[{numba_type.ndim}]"
    else:
        yield types.unliteral(numba_type).name


def _form(numba_type: Any) -> Form:
    from numba import types

    if not isinstance(numba_type, types.BaseTuple):
        return _STRUCT_CODES[types.unliteral(numba_type).name]
    kind = getattr(numba_type, "instance_class", tuple)
    return [f"{kind.__module__}:{kind.__qualname__}", *map(_form, numba_type)]


def _object_code(kernels: dict[str, Any]) -> bytes:
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    machine = llvm.Target.from_triple(_TRIPLE).create_target_machine(
        features=_FEATURES, opt=3, reloc="pic", codemodel="default"
    )

    def parsed(code: str) -> Any:
        code = re.sub(r"^target (triple|datalayout) = .*$", "", code, flags=re.MULTILINE)
        return llvm.parse_assembly(f'target triple = "{_TRIPLE}"\ntarget datalayout = "{machine.target_data}"\n{code}')

    exports = {f"comet_{number}": compiled for number, compiled in enumerate(kernels.values())}
    index = {
        signature: (symbol, _form(compiled.signature.return_type))
        for signature, (symbol, compiled) in zip(kernels, exports.items(), strict=True)
    }
    module = parsed(_index_function(json.dumps(index).encode()))
    for symbol, compiled in exports.items():
        entry = compiled.library.get_function(compiled.fndesc.mangled_name)
        module.link_in(parsed(compiled.library.get_llvm_str() + _unpacking_function(symbol, entry)))
    for value in (*module.functions, *module.global_variables):
        if not value.is_declaration and not value.name.startswith("comet_"):
            value.linkage = "internal"
    module.verify()
    passes = llvm.create_pass_builder(machine, llvm.create_pipeline_tuning_options(speed_level=3))
    passes.getModulePassManager().run(module, passes)
    return bytes(machine.emit_object(module))


def _index_function(text: bytes) -> str:
    escaped = "".join(f"\\{byte:02x}" for byte in text)
    return f"""
        @index = private constant [{len(text) + 1} x i8] c"{escaped}\\00"
        define ptr @comet_index() {{ ret ptr @index }}
    """


def _unpacking_function(symbol: str, kernel: Any) -> str:
    """Numba's functions take places for a result and an exception, and then their arguments, flattened."""
    kinds = [str(argument.type) for argument in kernel.arguments][2:]
    loads = "\n".join(
        f"%at{n} = getelementptr i64, ptr %arguments, i32 {n}\n%value{n} = load {kind}, ptr %at{n}, align 1"
        for n, kind in enumerate(kinds)
    )
    values = "".join(f", {kind} %value{n}" for n, kind in enumerate(kinds))
    return f"""
        define i32 @{symbol}(ptr %arguments, ptr %result) {{
            %exception = alloca ptr
            {loads}
            %status = call i32 @"{kernel.name}"(ptr %result, ptr %exception{values})
            ret i32 %status
        }}
    """


def _linked(object_code: bytes, folder: Path) -> bytes:
    """What is left undefined, such as `exp`, is found in Pyodide when the library is loaded."""
    source, library = folder / "kernels.o", folder / "kernels.wasm"
    source.write_bytes(object_code)
    options = "--shared", "--experimental-pic", "--unresolved-symbols=import-dynamic", "--strip-all"
    subprocess.run([sys.executable, "-m", "ziglang", "wasm-ld", *options, source, "-o", library], check=True)
    return library.read_bytes()


if __name__ == "__main__":
    Path(sys.argv[1]).write_bytes(build())
