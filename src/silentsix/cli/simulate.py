"""`silentsix simulate`: what the game is like, from many rounds between bots."""

import dataclasses
import importlib.util
import os
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from silentsix.cli import options
from silentsix.cli.errors import BAD_USAGE, INTERRUPTED, fail
from silentsix.rules import Rules
from silentsix.rules.round import PLAYERS

if TYPE_CHECKING:
    from silentsix.lab.run import Outcome

_SHEET_TARGET = 100
_ROUNDS_FOR_EACH_MATCH = 10


@options.with_house_rules
def simulate(
    players: Annotated[
        int | None,
        typer.Option(
            min=min(PLAYERS), max=max(PLAYERS), help="Seats.", show_default="4, or one for each bot"
        ),
    ] = None,
    bots: Annotated[
        list[str] | None,
        typer.Option(
            metavar="BOT,BOT...",
            help="One bot for all seats, or one for each. Your own is package.module:name.",
            show_default="random",
        ),
    ] = None,
    rounds: options.Rounds = 100_000,
    seed: options.Seed = 0,
    jobs: options.Jobs = None,
    scheduler: options.Scheduler = None,
    report: Annotated[
        Path | None, typer.Option(metavar="FILE.html", help="Also write a page of plots.")
    ] = None,
    as_json: options.AsJson = False,
    *,
    rules: Rules,
) -> None:
    """Play many rounds between bots, seat 0 starting each, and sum them up."""
    from silentsix.cli.lab_running import conduct, plan, show

    experiment = plan(_seat(bots or ["random"], players), rounds, seed, rules, rotate=False)
    if report:
        _check_report(report)
    result = conduct(experiment, jobs, scheduler)
    show(result, as_json)
    if report:
        _write_report(report, result, jobs, scheduler)


def _seat(bots: list[str], players: int | None) -> list[str]:
    names = " ".join(bots).replace(",", " ").split()
    if len(names) == 1:
        return names * (players or max(PLAYERS))
    if not names or players not in (None, len(names)):
        fail(f"--bots names {len(names)} bots: name one for all seats, or one for each", BAD_USAGE)
    return names


def _check_report(path: Path) -> None:
    """Before the rounds are played, which may take long."""
    if not importlib.util.find_spec("matplotlib"):
        fail('--report needs matplotlib: in a clone, pip install ".[report]"')
    # `os.path` answers "no" where `Path` would raise.
    if os.path.isdir(path):  # noqa: PTH112
        fail(f"cannot write the report to {path}: it is a folder", BAD_USAGE)
    if not os.path.isdir(path.parent):  # noqa: PTH112
        fail(f"cannot write the report to {path}: there is no folder {path.parent}", BAD_USAGE)


def _write_report(path: Path, result: "Outcome", jobs: int | None, scheduler: str | None) -> None:
    from silentsix.cli.lab_running import conduct
    from silentsix.lab.report import page

    matches, experiment = result, result.experiment
    if not experiment.rules.target:
        rules = dataclasses.replace(experiment.rules, target=_SHEET_TARGET)
        games = -(-experiment.games // _ROUNDS_FOR_EACH_MATCH)
        matches = conduct(
            dataclasses.replace(experiment, rules=rules, games=games), jobs, scheduler
        )
    if not matches.is_complete:
        raise typer.Exit(INTERRUPTED)
    try:
        path.write_text(page(result, matches), encoding="utf-8")
    except OSError as error:
        fail(f"cannot write the report to {path}: {error.strerror}")
    typer.echo(f"Wrote {path}", err=True)
