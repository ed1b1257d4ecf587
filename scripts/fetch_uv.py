"""Put the uv program at the given path, using nothing but Python.

pip is tried first, since it knows the user's mirrors and proxies. Debian and Ubuntu ship Python
without pip, so failing that the wheel comes straight from PyPI.
"""

import hashlib
import io
import json
import platform
import subprocess
import sys
import tempfile
import urllib.request
import zipfile
from pathlib import Path

VERSION = "0.13.15"
# Git Bash adds this to a program's name by itself.
SUFFIX = ".exe" if sys.platform == "win32" else ""


def wheel_from_pip() -> bytes | None:
    with tempfile.TemporaryDirectory() as folder:
        download = ["download", "--no-deps", "--only-binary=:all:", "--dest", folder]
        command = [sys.executable, "-m", "pip", *download, f"uv=={VERSION}"]
        subprocess.run(command, capture_output=True, check=False)
        return next((wheel.read_bytes() for wheel in Path(folder).glob("*.whl")), None)


def wheel_from_pypi() -> bytes:
    # The musl builds are static, so they run on any Linux.
    system = {"darwin": "macosx", "win32": "win_"}.get(sys.platform, "musllinux")
    wanted = (f"uv-{VERSION}-", system, platform.machine().lower())
    accept = {"Accept": "application/vnd.pypi.simple.v1+json"}
    request = urllib.request.Request("https://pypi.org/simple/uv/", headers=accept)
    with urllib.request.urlopen(request, timeout=60) as reply:
        files = json.load(reply)["files"]
    file = next((f for f in files if all(part in f["filename"] for part in wanted)), None)
    if file is None:
        raise OSError(f"there is no build for {sys.platform} on {platform.machine()}")
    with urllib.request.urlopen(file["url"], timeout=60) as reply:
        wheel: bytes = reply.read()
    if hashlib.sha256(wheel).hexdigest() != file["hashes"]["sha256"]:
        raise OSError("the download was damaged")
    return wheel


def unpack(wheel: bytes, target: Path) -> None:
    with zipfile.ZipFile(io.BytesIO(wheel)) as archive:
        program = archive.read(f"uv-{VERSION}.data/scripts/uv{SUFFIX}")
    target.parent.mkdir(exist_ok=True)
    partial = target.with_suffix(".partial")
    partial.write_bytes(program)
    partial.chmod(0o755)
    partial.replace(target.with_suffix(SUFFIX))


if __name__ == "__main__":
    print("Fetching uv, which installs the game. This happens once.", file=sys.stderr)
    try:
        unpack(wheel_from_pip() or wheel_from_pypi(), Path(sys.argv[1]))
    except KeyboardInterrupt:
        sys.exit(130)
    except OSError as error:
        sys.exit(f"Could not fetch uv: {error}. Check the network, or install uv yourself.")
