// Runs precompile.py in the very Python that the app ships, so that the bytecode fits.

import { readFileSync } from "node:fs";
import { loadPyodide } from "pyodide";

// With no source to point into, a traceback's columns are of no use, and they are a quarter of it.
const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" } });
pyodide.mountNodeFS("/packages", process.argv[2]);
pyodide.mountNodeFS("/out", process.argv[3]);
pyodide.runPython(readFileSync(new URL("precompile.py", import.meta.url), "utf8"));
