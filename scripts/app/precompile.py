"""Writes the app's two zips of Python: only the modules that it imports, as bytecode.

Compiling is most of the time that a bare Pyodide takes to start. tests/app/test_pyodide.py shows
that nothing else is needed.
"""

import marshal
import sys
from importlib import import_module
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

STDLIB = next(path for path in sys.path if path.endswith(".zip"))
UNCHECKED = b"\1\0\0\0" + bytes(8)
WITHOUT_DOCSTRINGS = 2
ENCODINGS = "cp1252 utf_8_sig utf_16 utf_16_be utf_16_le utf_32 utf_32_be utf_32_le"
LATER = ["difflib", *(f"encodings.{name}" for name in ENCODINGS.split())]
"""Imported only for an odd file or an error."""


def write(target: str, files: dict[str, bytes], folder: str, used: set[str | None]) -> None:
    with ZipFile(target, "w") as archive:
        for name, data in sorted(files.items()):
            if f"{folder}/{name}" in used and name.endswith(".py"):
                code = compile(data, name, "exec", dont_inherit=True, optimize=WITHOUT_DOCSTRINGS)
                name, data = f"{name}c", MAGIC_NUMBER + UNCHECKED + marshal.dumps(code)
            if name.endswith((".pyc", ".so", ".json", ".bin")):
                archive.writestr(ZipInfo(name), data, ZIP_DEFLATED, compresslevel=9)


sys.dont_write_bytecode = True
sys.path.insert(0, "/packages")
for module_name in ("silentsix.browser.app", *LATER):
    import_module(module_name)
imported = {getattr(module, "__file__", None) for module in list(sys.modules.values())}

with ZipFile(STDLIB) as stdlib:
    sources = {name: stdlib.read(name) for name in stdlib.namelist()}
write("/out/python_stdlib.zip", sources, STDLIB, imported)
paths = (path for path in Path("/packages").rglob("*") if path.is_file())
sources = {str(path.relative_to("/packages")): path.read_bytes() for path in paths}
write("/out/packages.zip", sources, "/packages", imported)
