"""A consistent copy of the database, taken while a server may be using it, and checked."""

import os
import sqlite3
import tempfile
from contextlib import closing, suppress
from pathlib import Path

import msgspec

from silentsix.host.interfaces import Summary
from silentsix.limits import Limits
from silentsix.rules import record
from silentsix.server.database import AFTER_DAMAGE, FILE_NAME, is_damage, migrate
from silentsix.server.store import Store
from silentsix.table import Dealer, Effects, RefusalError

_JSON = [("tables", "snapshot"), ("journal", "entry"), ("games", "summary"), ("games", "record")]


class BackupError(Exception):
    """No copy was made, and whatever was at its path is as it was."""


def back_up(folder: Path, target: Path, overwrite: bool, salvage: bool) -> tuple[int, list[str]]:
    """Returns how many tables the copy holds, and what a salvage had to leave out."""
    source = folder / FILE_NAME
    try:
        _check_paths(source, target, overwrite and not salvage)
        with tempfile.TemporaryDirectory(dir=target.parent) as scratch:
            draft = Path(scratch) / FILE_NAME
            lost = _salvage(source, draft) if salvage else _copy(source, draft)
            tables = _check(draft)
            draft.chmod(0o600)
            with draft.open("r+b") as file:
                os.fsync(file.fileno())
            draft.replace(target)
    except OSError as error:
        raise BackupError(f"Cannot copy {source} to {target}: {error.strerror}.") from None
    except sqlite3.Error as error:
        if is_damage(error):
            raise BackupError(f"{source} is damaged, so no copy was made. {AFTER_DAMAGE}") from None
        raise BackupError(f"Cannot copy {source}: {error}.") from None
    return tables, lost


def _check_paths(source: Path, target: Path, overwrite: bool) -> None:
    if not source.is_file():
        raise BackupError(f"There are no saved games in {source.parent}.")
    if target.resolve().parent == source.parent.resolve() and target.name.startswith(FILE_NAME):
        raise BackupError(f"{target} belongs to the live database: choose another name.")
    if target.is_dir():
        raise BackupError(f"{target} is a folder: name a file in it.")
    if target.exists() and not overwrite:
        raise BackupError(
            f"{target} exists: choose another name, or, unless this is a salvage, add --overwrite."
        )


def _reader(source: Path) -> closing[sqlite3.Connection]:
    # Read-only, so it never checkpoints beside the server. In WAL mode it holds up no writer.
    return closing(sqlite3.connect(f"{source.resolve().as_uri()}?mode=ro", uri=True))


def _copy(source: Path, draft: Path) -> list[str]:
    with _reader(source) as live:
        # Copying alone can pass over damage, and leave rows out without a word.
        _require_sound(live)
        live.execute("VACUUM INTO ?", (str(draft),))
    return []


def _require_sound(database: sqlite3.Connection) -> None:
    if database.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
        raise sqlite3.DatabaseError


def _check(draft: Path) -> int:
    """SQLite checks its own structure, but not what a row holds."""
    with closing(sqlite3.connect(draft)) as copy:
        _require_sound(copy)
        copy.text_factory = bytes
        for table, column in _JSON:
            for (text,) in copy.execute(f"SELECT {column} FROM {table}"):
                if not _is_json(text):
                    raise sqlite3.DatabaseError
        return int(copy.execute("SELECT count(*) FROM tables").fetchone()[0])


def _is_json(text: bytes) -> bool:
    try:
        return isinstance(msgspec.json.decode(text), dict)
    except (msgspec.DecodeError, TypeError, ValueError):
        return False


def _salvage(source: Path, draft: Path) -> list[str]:
    with _reader(source) as live, closing(sqlite3.connect(draft)) as copy:
        migrate(copy, 0)
        live.execute("BEGIN")
        lost = [code for code in _codes(live) if not _salvage_table(live, copy, code)]
        copy.commit()
        if not Store(copy).count():
            raise BackupError(f"No copy was made of {source}: nothing in it can be read.")
    return lost


def _codes(live: sqlite3.Connection) -> list[str]:
    """From each place that lists them, as far as it can be read from either end."""
    codes: set[str] = set()
    for table in ("tables", "members", "journal"):
        for order in ("ASC", "DESC"):
            with suppress(sqlite3.DatabaseError):
                rows = live.execute(f"SELECT DISTINCT code FROM {table} ORDER BY code {order}")
                codes.update(code for (code,) in rows)
    return sorted(code for code in codes if isinstance(code, str) and code.isalnum())


def _salvage_table(live: sqlite3.Connection, copy: sqlite3.Connection, code: str) -> bool:
    """Returns whether all of it was saved. A finished game can be lost without its table."""
    try:
        table = Store(live).load(code, Dealer(), Limits())
    except RefusalError:
        return False
    Store(copy).write(table.state, Effects(table.snapshot()))
    rows = live.execute("SELECT * FROM journal WHERE code = ?", (code,))
    copy.executemany("INSERT INTO journal VALUES (?, ?, ?)", rows)
    is_whole = True
    for number in range(1, table.state.setup.games + 1):
        try:
            query = "SELECT * FROM games WHERE code = ? AND number = ?"
            for row in live.execute(query, (code, number)).fetchall():
                msgspec.json.decode(row[3], type=Summary)
                record.loads(row[4])
                copy.execute("INSERT INTO games VALUES (?, ?, ?, ?, ?)", row)
        except (sqlite3.DatabaseError, msgspec.DecodeError, TypeError, ValueError):
            is_whole = False
    return is_whole
