"""Runs the lab's commands as a user does."""

import json

from typer.testing import CliRunner

from silentsix.cli import app


def command(line, *more):
    runner = CliRunner(env={"FORCE_COLOR": None, "TTY_COMPATIBLE": None, "COLUMNS": "100"})
    return runner.invoke(app, [*line.split(), *more], catch_exceptions=False)


def figures(line):
    done = command(f"{line} --json")
    assert done.exit_code == 0, done.stderr
    return json.loads(done.stdout)


def refusal(line, status):
    """The one line that a command fails with."""
    done = command(line)
    assert (done.exit_code, done.stdout) == (status, "")
    (said,) = done.stderr.splitlines()
    return said
