// Runs test_odd_input.py in the Python that the app ships. The argument is a folder with msgspec.

import { fileURLToPath } from "node:url";
import { loadPyodide } from "pyodide";

const pyodide = await loadPyodide();
pyodide.mountNodeFS("/project", fileURLToPath(new URL("../..", import.meta.url)));
pyodide.mountNodeFS("/packages", process.argv[2]);
const script = `
import gc, sys
gc.disable()  # Or each test's app is reported as a task that was left unfinished.
sys.dont_write_bytecode = True
sys.path += ["/project", "/project/src", "/packages"]
from tests.app import test_odd_input

for name, test in vars(test_odd_input).items():
    if name.startswith("test_"):
        await test.__wrapped__()
        print(name)
`;
// Left to Node, an error is printed with the whole of Pyodide's source.
await pyodide.runPythonAsync(script).catch((error) => {
  console.error(error.message);
  process.exitCode = 1;
});
process.exit();
