"""Runs an experiment for a command: with a progress bar, and one line for whatever goes wrong."""

import atexit
import gc
from collections.abc import Sequence
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING

import typer
from rich import progress
from rich.console import Console

from silentsix.cli.errors import BAD_USAGE, INTERRUPTED, fail
from silentsix.kernel.loading import KernelUnavailableError, loading_kernel
from silentsix.lab.errors import BotError, LabError, UnknownBotError
from silentsix.lab.experiment import Experiment
from silentsix.rules import Rules

if TYPE_CHECKING:
    from silentsix.lab.run import Result


def plan(bots: Sequence[str], games: int, seed: int, rules: Rules, *, rotate: bool) -> Experiment:
    try:
        return Experiment(tuple(bots), games, seed, rules, rotate)
    except LabError as error:
        fail(str(error), BAD_USAGE)


def conduct(experiment: Experiment, jobs: int | None, scheduler: str | None) -> "Result":
    if jobs and scheduler is not None:
        fail("give --jobs or --scheduler, not both: a cluster has its own workers", BAD_USAGE)
    # Collecting Numba's many objects on the way out would hold up a Ctrl-C for half a second.
    atexit.register(gc.freeze)
    try:
        with loading_kernel():
            from silentsix.lab.run import run
        with _progress_bar() as bar:
            task = bar.add_task(experiment.unit.capitalize(), total=experiment.games)
            result = run(experiment, jobs, scheduler, lambda done: bar.update(task, completed=done))
    except BotError as error:
        fail(f"{error}; {_saved(error.record)}")
    except UnknownBotError as error:
        fail(str(error), BAD_USAGE)
    except (LabError, KernelUnavailableError) as error:
        fail(str(error))
    if not result.is_complete:
        done = f"{result.tally.games:,} of {experiment.games:,} {experiment.unit}"
        typer.echo(f"Stopped after {done}.", err=True)
    if not result.tally.games:
        raise typer.Exit(INTERRUPTED)
    return result


def _progress_bar() -> progress.Progress:
    console = Console(stderr=True)
    return progress.Progress(
        progress.SpinnerColumn(),
        *progress.Progress.get_default_columns(),
        console=console,
        transient=True,
        disable=not console.is_terminal,
    )


def _saved(record: str) -> str:
    """Writes the record under a name that is free, and says where."""
    paths = (Path(f"silentsix-fault-{number}.json") for number in count(1))
    path = next(path for path in paths if not path.exists())
    try:
        path.write_text(record, encoding="utf-8")
    except OSError as error:
        return f"the game could not be saved as {path}: {error.strerror}"
    return f"the game so far is saved as {path}"
