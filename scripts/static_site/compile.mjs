// node compile.mjs OPTIMIZE FOLDER: replaces each .py file with the bytecode of Pyodide's own version of Python.

import { loadPyodide } from "pyodide";

const [optimize, folder] = process.argv.slice(2);
const python = await loadPyodide({ env: { PYTHONNODEBUGRANGES: "1" } }); // Smaller, and tracebacks keep their lines.
python.mountNodeFS("/sources", folder);
python.runPython(`
import pathlib, py_compile

for source in list(pathlib.Path("/sources").rglob("*.py")):
    name = source.relative_to("/sources").as_posix()
    mode = py_compile.PycInvalidationMode.UNCHECKED_HASH
    py_compile.compile(source, f"{source}c", name, doraise=True, optimize=${optimize}, invalidation_mode=mode)
    source.unlink()
`);
