"""The kernels as WebAssembly: `build` compiles them ahead of time, and `runtime` calls them under Pyodide."""
