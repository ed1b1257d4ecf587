"""A consistent copy of the database, taken while a server may be using it."""

import os
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from silentsix.server.database import FILE_NAME


class BackupError(Exception):
    """No copy was made, and whatever was at its path is as it was."""


def back_up(folder: Path, target: Path, *, overwrite: bool = False) -> int:
    """Returns how many tables the copy holds."""
    source = folder / FILE_NAME
    if not source.is_file():
        raise BackupError(f"There are no saved games in {folder}.")
    if target.resolve().parent == folder.resolve() and target.name.startswith(FILE_NAME):
        raise BackupError(f"{target} belongs to the live database: choose another name.")
    if target.is_dir():
        raise BackupError(f"{target} is a folder: name a file in it.")
    if target.exists() and not overwrite:
        raise BackupError(f"{target} exists: choose another name, or add --overwrite.")
    try:
        with tempfile.TemporaryDirectory(dir=target.parent) as scratch:
            draft = Path(scratch) / FILE_NAME
            tables = _copy(source, draft)
            draft.chmod(0o600)
            with draft.open("r+b") as file:
                os.fsync(file.fileno())
            draft.replace(target)
    except OSError as error:
        raise BackupError(f"Cannot write {target}: {error.strerror}.") from None
    except sqlite3.Error as error:
        raise BackupError(f"Cannot copy {source}: {error}.") from None
    return tables


def _copy(source: Path, draft: Path) -> int:
    # One read transaction sees one moment, and in WAL mode it holds up no writer.
    with closing(sqlite3.connect(f"{source.resolve().as_uri()}?mode=ro", uri=True)) as live:
        live.execute("VACUUM INTO ?", (str(draft),))
    with closing(sqlite3.connect(draft)) as copy:
        return int(copy.execute("SELECT count(*) FROM tables").fetchone()[0])
