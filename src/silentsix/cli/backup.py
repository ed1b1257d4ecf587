"""`silentsix backup`."""

from pathlib import Path
from typing import Annotated

import typer

from silentsix.cli import server_options as opt
from silentsix.cli.errors import fail


def backup(
    file: Annotated[Path, typer.Argument(help="Where to put the copy.")],
    data: opt.Data = None,
    overwrite: opt.Overwrite = False,
) -> None:
    """Copy every saved game into one file, even while games are being played.

    To restore it, put it in an empty folder as silentsix.db, and serve that folder with --data.
    """
    from silentsix.server.backup import BackupError, back_up

    try:
        tables = back_up(opt.data_folder(data), file.expanduser(), overwrite=overwrite)
    except BackupError as error:
        fail(str(error))
    typer.echo(f"Copied {tables:,} {'table' if tables == 1 else 'tables'} to {file}.")
