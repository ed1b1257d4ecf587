"""Opens the data folder: one server at a time, on the newest schema."""

import logging
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

import filelock

FILE_NAME = "silentsix.db"
CHECKPOINT_SECONDS = 0.5

log = logging.getLogger(__name__)

# Step N takes a database from version N - 1 to N. Append to this list; never edit a released step.
MIGRATIONS = [
    """
    CREATE TABLE tables (
        code TEXT PRIMARY KEY,
        snapshot BLOB NOT NULL,
        playing INTEGER NOT NULL,
        touched REAL NOT NULL
    );
    CREATE INDEX tables_by_age ON tables (touched);

    CREATE TABLE journal (
        code TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
        position INTEGER NOT NULL,
        entry BLOB NOT NULL,
        PRIMARY KEY (code, position)
    ) WITHOUT ROWID;

    CREATE TABLE members (
        code TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
        device TEXT NOT NULL,
        PRIMARY KEY (code, device)
    ) WITHOUT ROWID;
    CREATE INDEX members_by_device ON members (device);

    CREATE TABLE games (
        code TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
        number INTEGER NOT NULL,
        finished REAL NOT NULL,
        summary BLOB NOT NULL,
        record TEXT NOT NULL,
        PRIMARY KEY (code, number)
    );
    """,
]


class StartError(Exception):
    """The server cannot start, for a reason that its user can mend."""


@contextmanager
def open_database(folder: Path) -> Iterator[sqlite3.Connection]:
    path = folder / FILE_NAME
    with ExitStack() as stack:
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            # The system drops the lock with the process, so a crash leaves nothing to clear up.
            stack.enter_context(filelock.FileLock(folder / "server.lock", timeout=0))
            connection = stack.enter_context(closing(sqlite3.connect(path, isolation_level=None)))
            _prepare(connection, path)
        except filelock.Timeout:
            raise StartError(
                f"Silent Six is already running with the data folder {folder}. "
                "Use that one, stop it, or give this one another folder with --data."
            ) from None
        except OSError as error:
            raise StartError(f"Cannot use the data folder {folder}: {error.strerror}.") from None
        except sqlite3.Error as error:
            raise StartError(f"Cannot open {path}: {error}.") from None
        stack.enter_context(_checkpointing(path))
        yield connection


def _prepare(connection: sqlite3.Connection, path: Path) -> None:
    (version,) = connection.execute("PRAGMA user_version").fetchone()
    if version > len(MIGRATIONS):
        raise StartError(f"{path} was written by a newer Silent Six: update this one to open it.")
    # Each move rewrites a page, so small pages are quicker. Only a new file takes this.
    connection.execute("PRAGMA page_size = 2048")
    # A commit survives the death of the process, and the file survives a power cut.
    connection.execute("PRAGMA journal_mode = WAL")
    connection.execute("PRAGMA synchronous = NORMAL")
    # A thread does the flushing. This is only how long the log gets before it is used again.
    connection.execute("PRAGMA wal_autocheckpoint = 4000")
    for number, step in enumerate(MIGRATIONS[version:], version + 1):
        connection.executescript(f"BEGIN; {step}; PRAGMA user_version = {number}; COMMIT;")
    connection.execute("PRAGMA foreign_keys = ON")
    # Saving runs on the event loop, so a database held by another program must fail quickly.
    connection.execute("PRAGMA busy_timeout = 250")


@contextmanager
def _checkpointing(path: Path) -> Iterator[None]:
    """Flush SQLite's log to the disk from a thread, so that a commit finds little left to flush."""
    stop = threading.Event()

    def work() -> None:
        with closing(sqlite3.connect(path)) as connection:
            while not stop.wait(CHECKPOINT_SECONDS):
                try:
                    connection.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()
                except sqlite3.Error as error:
                    log.error("Could not flush the database: %s.", error)
                    stop.wait(60)

    thread = threading.Thread(target=work, name="checkpoints")
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join()
