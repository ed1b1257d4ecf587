"""Writes the app's two zips of Python, with bytecode for whatever it imports as it starts.

Compiling those modules is most of the time that Pyodide takes to start.
"""

import marshal
import sys
from importlib import import_module
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

STDLIB = next(path for path in sys.path if path.endswith(".zip"))
UNCHECKED = b"\1\0\0\0" + bytes(8)


def write(target: str, files: dict[str, bytes], folder: str, used: set[str | None]) -> None:
    with ZipFile(target, "w") as archive:
        for name, data in sorted(files.items()):
            if name.endswith(".py") and f"{folder}/{name}" in used:
                code = compile(data, name, "exec", dont_inherit=True)
                name, data = f"{name}c", MAGIC_NUMBER + UNCHECKED + marshal.dumps(code)
            archive.writestr(ZipInfo(name), data, ZIP_DEFLATED)


sys.dont_write_bytecode = True
sys.path.insert(0, "/packages")
import_module("silentsix.browser.app")
imported = {getattr(module, "__file__", None) for module in list(sys.modules.values())}

with ZipFile(STDLIB) as stdlib:
    sources = {name: stdlib.read(name) for name in stdlib.namelist()}
write("/out/python_stdlib.zip", sources, STDLIB, imported)
paths = (path for path in Path("/packages").rglob("*") if path.is_file())
sources = {str(path.relative_to("/packages")): path.read_bytes() for path in paths}
write("/out/packages.zip", sources, "/packages", imported)
