"""Two chores that would otherwise stop every table, at moments of their own choosing."""

import asyncio
import gc
import logging
import sqlite3
import sys
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

CHECKPOINT_SECONDS = 0.5
GARBAGE_SECONDS = 1.0
GARBAGE_SHARE = 0.25

log = logging.getLogger(__name__)


@contextmanager
def checkpointing(path: Path) -> Iterator[None]:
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


async def collect_garbage() -> None:
    """Look for cycles only once memory has grown.

    Python looks whenever enough objects have been made, which every move does, and walks every
    open socket to find nothing: a game's states hold no cycles.
    """
    gc.disable()
    gc.freeze()
    least = sys.getallocatedblocks()
    while True:
        await asyncio.sleep(GARBAGE_SECONDS)
        blocks = sys.getallocatedblocks()
        least = min(least, blocks)
        if blocks >= least * (1 + GARBAGE_SHARE):
            gc.collect()
            least = sys.getallocatedblocks()
