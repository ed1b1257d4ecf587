"""`silentsix play`: the game in the terminal."""

from typing import Annotated, Literal

import typer

from silentsix.cli import options
from silentsix.rules import Rules

PLAY_EXAMPLES = """Examples:

\b
silentsix play
silentsix play clever expert --target 100
silentsix play --name Fox --name Bear
silentsix play --save game.json
silentsix play --resume game.json
"""


@options.with_house_rules
def play(
    bots: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="BOT",
            help="Opponents: built-in bots, such as clever, or your own FILE.py.",
            show_default="one gentle bot",
        ),
    ] = None,
    names: Annotated[
        list[str] | None,
        typer.Option(
            "--name", "-n", metavar="NAME", help="A person at this keyboard; repeat for each."
        ),
    ] = None,
    # Plain strings, so that what is wrong with a file is said in our words.
    save: Annotated[
        str | None,
        typer.Option(
            metavar="FILE",
            help="Keep the game here.",
            show_default="a new file in your data folder",
        ),
    ] = None,
    resume: Annotated[
        str | None, typer.Option(metavar="FILE", help="Carry on a saved game.")
    ] = None,
    pace: Annotated[
        Literal["slow", "normal", "quick"],
        typer.Option(metavar="PACE", help="Of the bots: slow, normal or quick."),
    ] = "normal",
    seed: Annotated[int | None, typer.Option(help="The same seed deals the same cards.")] = None,
    *,
    rules: Rules,
) -> None:
    """Play in the terminal, against bots or with others at one keyboard."""
    from silentsix.bots import BOT_NAMES
    from silentsix.cli.play_running import Wishes, run

    opponents = [bot.lower() if bot.lower() in BOT_NAMES else bot for bot in bots or []]
    run(Wishes(names or [], opponents, rules, pace, seed, save, resume))
