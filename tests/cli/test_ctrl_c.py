"""Ctrl-C during start-up ends a command quietly, whatever it was loading."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

COMMAND = Path(sys.executable).with_name("silentsix")
PRESS_AT_IMPORT = """
import os, signal, sys

def press(event, args):
    if event == "import" and args[0] == {module!r}:
        os.killpg(0, signal.SIGINT)

sys.addaudithook(press)
"""


@pytest.mark.parametrize(
    ("module", "line"),
    [
        ("silentsix.rules.cards", "serve --host 127.0.0.1 --no-browser --data games"),
        ("typer", "serve --host 127.0.0.1 --no-browser --data games"),
        ("uvicorn", "serve --host 127.0.0.1 --no-browser --data games"),
        ("prompt_toolkit", "play"),
        ("numpy", "simulate"),
    ],
)
def test_it_prints_no_traceback(tmp_path, module, line):
    (tmp_path / "sitecustomize.py").write_text(PRESS_AT_IMPORT.format(module=module))
    done = subprocess.run(
        [COMMAND, *line.split()],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(tmp_path)},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        timeout=60,
        start_new_session=True,
    )
    assert (done.returncode, "Traceback" in done.stderr) == (130, False)
