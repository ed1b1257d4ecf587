"""The kernel compiles for any CPU and from any folder."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import silentsix
from tests.lab.commands import figures


@pytest.mark.skipif(sys.platform != "linux", reason="sets the user's cache folder the Linux way")
def test_a_read_only_install_on_a_plain_cpu_compiles_once_and_gives_the_same_figures(tmp_path):
    copy = tmp_path / "silentsix"
    ignored = shutil.ignore_patterns("__pycache__", "web")
    shutil.copytree(Path(silentsix.__file__).parent, copy, ignore=ignored)
    # A file in the cache folder's place stops even root, which permissions would not.
    (copy / "kernel" / "__pycache__").touch()
    environment = os.environ | {
        "PYTHONPATH": str(tmp_path),
        "XDG_CACHE_HOME": str(tmp_path / "cache"),
        "NUMBA_CACHE_DIR": "",
        "NUMBA_CPU_NAME": "generic",
        "NUMBA_DEBUG_CACHE": "1",
    }
    line = "arena clever random gentle --rounds 3000"

    def printed():
        command = [sys.executable, "-m", "silentsix", *line.split(), "--json"]
        return subprocess.check_output(command, env=environment, text=True)

    first, second = printed(), printed()
    assert f"data saved to '{tmp_path / 'cache'}" in first
    assert "data saved" not in second
    assert json.loads(second.splitlines()[-1]) == figures(line)
