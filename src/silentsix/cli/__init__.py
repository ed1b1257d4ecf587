"""The `silentsix` command. Each subcommand has a file, and imports what is slow when it runs."""

import sys

import typer

from silentsix.cli.replay import replay
from silentsix.cli.serve import serve

app = typer.Typer(
    help="Silent Six, the card game where a 6 hushes the table. Alone, it runs `serve`.",
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command()(serve)
app.command()(replay)

_OWN_OPTIONS = ("-h", "--help")


def main() -> None:
    args = sys.argv[1:]
    if not args or (args[0].startswith("-") and args[0] not in _OWN_OPTIONS):
        args.insert(0, "serve")
    app(args, prog_name="silentsix")
