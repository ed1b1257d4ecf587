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
            help="gentle, random, clever, trained, expert, or your own FILE.py or module:name.",
        ),
    ],
    rounds: options.Rounds = 1200,
    seed: options.Seed = 0,
    jobs: options.Jobs = None,
    scheduler: options.Scheduler = None,
    move_seconds: options.MoveSeconds = 10,
    as_json: options.AsJson = False,
    *,
    rules: Rules,
) -> None:
    """Seat one bot for each name, and play each deal once in every order round the table."""
    from silentsix.cli import lab_running as lab
    from silentsix.lab.experiment import Experiment

    with lab.one_line_errors():
        planned = Experiment(tuple(bots), rounds, seed, rules, True, move_seconds=move_seconds)
        lab.show(lab.run_experiment(planned, jobs, scheduler), as_json)
