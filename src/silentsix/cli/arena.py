"""`silentsix arena`: which bot is better."""

from typing import Annotated

import typer

from silentsix.cli import options
from silentsix.rules import Rules


@options.with_house_rules
def arena(
    bots: Annotated[
        list[str],
        typer.Argument(
            metavar="BOT BOT [BOT [BOT]]",
            help="gentle, random, clever, trained, expert, or your own package.module:name.",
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
    from silentsix.cli.lab_running import conduct, plan, show

    show(conduct(plan(bots, rounds, seed, rules, rotate=True), jobs, scheduler), as_json)
