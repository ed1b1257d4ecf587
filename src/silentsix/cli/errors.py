"""How a command ends when it cannot go on: one line, and an exit status."""

from typing import Any, NoReturn

import typer
from typer.core import TyperCommand

from silentsix.terminal.safe_text import safe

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
