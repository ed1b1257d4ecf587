"""The `silentsix` command. Each subcommand imports what is slow when it runs."""

import sys
from typing import Annotated

import typer

from silentsix import __version__
from silentsix.cli.arena import arena
from silentsix.cli.errors import OneLineErrors
from silentsix.cli.play import PLAY_EXAMPLES, play
from silentsix.cli.replay import replay
from silentsix.cli.serve import backup, serve
from silentsix.cli.simulate import simulate
from silentsix.cli.tournament import tournament

_EXAMPLES = """Examples:

\b
silentsix                       play in the browser
silentsix play clever           play here, against a bot
silentsix replay game.json      go through a saved game
silentsix arena clever random   compare two bots
"""


def rules() -> None:
    """Show how to play."""
    from rich.console import Console

    from silentsix.terminal.manual import how_to_play

    Console().print(how_to_play())


app = typer.Typer(
    help="Silent Six, the card game where a 6 hushes the table. Alone, it runs `serve`.",
    epilog=_EXAMPLES,
    add_completion=False,
    pretty_exceptions_enable=False,
    # Plain help fits a narrow terminal, where Rich's boxes cut the options' names short.
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command(short_help="Play in the browser.")(serve)
app.command(short_help="Play in the terminal.", cls=OneLineErrors, epilog=PLAY_EXAMPLES)(play)
app.command()(rules)
app.command(short_help="Tell and check recorded games.")(replay)
app.command(short_help="Sum up many rounds between bots.", cls=OneLineErrors)(simulate)
app.command(short_help="Compare bots on the same deals.", cls=OneLineErrors)(arena)
app.command(short_help="Rank a folder of bots.", cls=OneLineErrors)(tournament)
app.command(short_help="Copy the server's games into one file.")(backup)

_OWN_OPTIONS = ("-h", "--help", "--version")


def _print_version(is_wanted: bool) -> None:
    if is_wanted:
        typer.echo(f"silentsix {__version__}")
        raise typer.Exit


@app.callback()
def _own_options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Show the version and exit.")
    ] = False,
) -> None:
    pass


def main() -> None:
    args = sys.argv[1:]
    if not args or (args[0].startswith("-") and args[0] not in _OWN_OPTIONS):
        args.insert(0, "serve")
    app(args, prog_name="silentsix")
