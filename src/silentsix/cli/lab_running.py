"""Runs an experiment for a command: a progress bar, tables, and one line for what goes wrong."""

import atexit
import gc
import json
from collections.abc import Sequence
from itertools import count
from pathlib import Path

import typer
from rich import box, progress
from rich.console import Console
from rich.table import Table

from silentsix.cli.errors import BAD_USAGE, INTERRUPTED, fail
from silentsix.kernel import KernelUnavailableError
from silentsix.lab.experiment import BotError, Experiment, LabError, UnknownBotError
from silentsix.lab.run import (
    Outcome,
    arena_json,
    headline,
    round_rows,
    run,
    simulation_json,
    win_rows,
)
from silentsix.rules import Rules
from silentsix.terminal.safe_text import safe


def plan(bots: Sequence[str], games: int, seed: int, rules: Rules, *, rotate: bool) -> Experiment:
    try:
        return Experiment(tuple(bots), games, seed, rules, rotate)
    except LabError as error:
        fail(str(error), BAD_USAGE)


def conduct(experiment: Experiment, jobs: int | None, scheduler: str | None) -> Outcome:
    if jobs and scheduler is not None:
        fail("give --jobs or --scheduler, not both: a cluster has its own workers", BAD_USAGE)
    # Collecting Numba's many objects on the way out would hold up a Ctrl-C for half a second.
    atexit.register(gc.freeze)
    try:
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


def show(result: Outcome, as_json: bool) -> None:
    if as_json:
        typer.echo(
            json.dumps((arena_json if result.experiment.rotate else simulation_json)(result))
        )
    else:
        _print_tables(result)
    if not result.is_complete:
        raise typer.Exit(INTERRUPTED)


def _print_tables(result: Outcome) -> None:
    console = Console(markup=False, emoji=False, highlight=False)
    console.print(headline(result))
    heads, *rows = win_rows(result)
    wins = Table(*heads, box=box.SIMPLE_HEAD)
    for column in wins.columns:
        column.overflow = "fold"
    wins.columns[-2].justify = "right"
    for row in rows:
        wins.add_row(*(safe(cell, console.encoding) for cell in row))
    console.print(wins)
    means = Table(box=None, show_header=False, padding=(0, 0, 0, 2))
    for row in round_rows(result):
        means.add_row(*row)
    means.columns[-1].justify = "right"
    console.print(means)
