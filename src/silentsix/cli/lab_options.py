"""The options that `simulate` and `arena` share, and the one line that a bad one gets."""

from typing import Annotated, Any, NoReturn

import typer
from typer.core import TyperCommand

from silentsix.rules.house import MAX_TARGET
from silentsix.terminal.safe_text import safe

MAX_JOBS = 256

Rounds = Annotated[int, typer.Option(min=1, help="Rounds to play; with --target, matches.")]
Seed = Annotated[int, typer.Option(help="The same seed gives the same figures.")]
Jobs = Annotated[
    int | None,
    typer.Option(min=1, max=MAX_JOBS, help="Processes to play on.", show_default="one a core"),
]
Scheduler = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Play on this Dask cluster instead.")
]
AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]
Target = Annotated[
    int | None, typer.Option(min=1, max=MAX_TARGET, help="Play matches to this score.")
]
DrawOne = Annotated[bool, typer.Option(help="Draw at most one card a turn.")]
Silence = Annotated[bool, typer.Option(help="A 6 hushes the table.")]
Race = Annotated[bool, typer.Option(help="A 10 on a 10 starts a race.")]

FAILED, BAD_USAGE, INTERRUPTED = 1, 2, 130


def fail(message: str, status: int = FAILED) -> NoReturn:
    typer.secho(safe(message), fg="red", err=True)
    raise typer.Exit(status)


# Typer does not export the base class of its parser's errors.
_UsageError: Any = typer.BadParameter.__base__


class OneLineErrors(TyperCommand):
    """Typer would print the usage and a box."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:  # noqa: ANN401
        try:
            return super().parse_args(ctx, args)
        except _UsageError as error:
            fail(error.format_message().replace("Value error, ", ""), BAD_USAGE)
