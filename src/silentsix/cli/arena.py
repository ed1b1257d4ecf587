"""`silentsix arena`: which bot is better."""

import json
from typing import Annotated

import typer

from silentsix.cli import options
from silentsix.cli.errors import INTERRUPTED
from silentsix.rules import Rules


@options.with_house_rules
def arena(
    bots: Annotated[
        list[str],
        typer.Argument(
            metavar="BOT BOT [BOT [BOT]]",
            help="gentle, random, clever, expert, or your own package.module:name.",
        ),
    ],
    rounds: options.Rounds = 1200,
    seed: options.Seed = 0,
    jobs: options.Jobs = None,
    scheduler: options.Scheduler = None,
    as_json: options.AsJson = False,
    *,
    rules: Rules,
) -> None:
    """Seat one bot for each name, and play each deal once in every rotation of the seats."""
    from silentsix.cli.lab_running import conduct, plan, print_tables
    from silentsix.lab.run import arena_json

    result = conduct(plan(bots, rounds, seed, rules, rotate=True), jobs, scheduler)
    if as_json:
        typer.echo(json.dumps(arena_json(result)))
    else:
        print_tables(result)
    if not result.is_complete:
        raise typer.Exit(INTERRUPTED)
