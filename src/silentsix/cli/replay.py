"""`silentsix replay`."""

from typing import Annotated

import typer


def replay(
    # Plain strings: Typer would refuse the whole command over one path that it cannot read.
    files: Annotated[list[str], typer.Argument(metavar="FILE...", help="Game records.")],
    as_json: Annotated[
        bool, typer.Option("--json", help="Print each file's final state as one line of JSON.")
    ] = False,
) -> None:
    """Tell recorded games move by move, and check every move."""
    if as_json:
        from silentsix.cli.summary import print_summaries as print_all
    else:
        from silentsix.cli.story import print_stories as print_all

    if not print_all(files):
        raise typer.Exit(1)
