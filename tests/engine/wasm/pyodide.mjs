// Runs Python under Pyodide: node pyodide.mjs CODE FOLDER..., with the folders on its path.
import { loadPyodide } from "pyodide";

const [code, ...folders] = process.argv.slice(2);
const pyodide = await loadPyodide();
const sys = pyodide.pyimport("sys");
sys.dont_write_bytecode = true;
folders.forEach((folder, number) => {
  pyodide.mountNodeFS(`/mount${number}`, folder);
  sys.path.append(`/mount${number}`);
});
try {
  pyodide.runPython(code);
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
