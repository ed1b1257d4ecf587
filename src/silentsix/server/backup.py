"""A consistent copy of the database, taken while a server may be using it, and checked."""

import os
import sqlite3
import tempfile
from contextlib import closing, suppress
from itertools import product
from pathlib import Path

import msgspec

from silentsix.host.storage import Storage
from silentsix.limits import Limits
from silentsix.server.database import AFTER_DAMAGE, FILE_NAME, is_damage, migrate
from silentsix.server.store import Store
from silentsix.table import Dealer, Effects, RefusalError

_JSON = [("tables", "snapshot"), ("journal", "entry"), ("games", "summary"), ("games", "record")]
_SALVAGED = {
    "tables": "code, snapshot, playing, touched",
    "journal": "code, position, entry",
    "games": "code, number, finished, summary, record",
    "removals": "code, number, device",
}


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
        (version,) = copy.execute("PRAGMA user_version").fetchone()
        for table, column in _JSON + [("players", "profile")] * (version >= 4):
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
        codes, lost = _codes(live), set()
        (version,) = live.execute("PRAGMA user_version").fetchone()
        for table, columns in _SALVAGED.items():
            if table == "removals" and version < 3:
                continue
            marks = "?" + ", ?" * columns.count(",")
            insert = f"INSERT OR IGNORE INTO {table} ({columns}) VALUES ({marks})"
            # A plain scan gets past a damaged index. If it fails, the index gets past the damage.
            for code in (None, *codes):
                where, values = ("WHERE code = ?", [code]) if code else ("NOT INDEXED", [])
                try:
                    rows = live.execute(f"SELECT {columns} FROM {table} {where}", values)
                    copy.executemany(insert, rows)
                    if not code:
                        break
                except sqlite3.DatabaseError:
                    lost.add(code)
        has_all_players = version < 4 or _salvage_players(live, copy)
        lost |= {code for code in codes | _codes(copy) if not _mend(copy, code)}
        copy.commit()
        if not Store(copy).count() and not copy.execute("SELECT 1 FROM players").fetchone():
            raise BackupError(f"No copy was made of {source}: nothing in it can be read.")
    return sorted(filter(None, lost)) + ([] if has_all_players else ["some players"])


def _salvage_players(live: sqlite3.Connection, copy: sqlite3.Connection) -> bool:
    """As far as they can be read from either end. Returns whether that was all of them."""
    is_whole = True
    for order in ("ASC", "DESC"):
        try:
            for row in live.execute(f"SELECT * FROM players ORDER BY device {order}, id {order}"):
                if _is_json(row[-1]):
                    copy.execute("INSERT OR IGNORE INTO players VALUES (?, ?, ?)", row)
                else:
                    is_whole = False
        except sqlite3.DatabaseError:
            is_whole = False
    return is_whole


def _codes(database: sqlite3.Connection) -> set[str]:
    """From each place that lists them, as far as it can be read from either end."""
    codes: set[str] = set()
    for table, order in product(("members", *_SALVAGED), ("ASC", "DESC")):
        with suppress(sqlite3.DatabaseError):
            rows = database.execute(f"SELECT DISTINCT code FROM {table} ORDER BY code {order}")
            codes.update(code for (code,) in rows)
    return codes


def _mend(copy: sqlite3.Connection, code: str) -> bool:
    """Drop whatever of a table does not replay, and list its members. Returns if it was whole."""
    storage, changes = Storage(Store(copy)), copy.total_changes
    query = "SELECT number, summary, record FROM games WHERE code = ?"
    for number, *texts in copy.execute(query, [code]).fetchall():
        if not all(map(_is_json, texts)):
            copy.execute("DELETE FROM games WHERE code = ? AND number = ?", [code, number])
    # Past games can outlive the one in play.
    for spoilt in (["journal"], _SALVAGED):
        with suppress(RefusalError):
            table, is_whole = storage.load(code, Dealer(), Limits()), copy.total_changes == changes
            storage.write(table.state, Effects(table.snapshot()))
            return is_whole
        for name in spoilt:
            copy.execute(f"DELETE FROM {name} WHERE code = ?", [code])
    return False
