"""A host's `Storage`, in SQLite. Damage costs only what it has touched."""

import logging
import sqlite3
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

import msgspec

from silentsix.host.interfaces import LISTED_GAMES, ListedGame, Summary, summarize
from silentsix.limits import Limits, TokenBucket
from silentsix.rules import GameState, SilentSixError, record
from silentsix.server.aging import AgeClock
from silentsix.server.database import AFTER_DAMAGE, is_damage
from silentsix.table import Dealer, Effects, RefusalError, Table
from silentsix.table.journal import Entry, Snapshot
from silentsix.table.setup import Device, Setup
from silentsix.table.state import State

LISTED_TABLES = 100

log = logging.getLogger(__name__)

_encode = msgspec.json.Encoder().encode
_read_snapshot = msgspec.json.Decoder(Snapshot).decode
_read_entry = msgspec.json.Decoder(Entry).decode
_UNREADABLE = (msgspec.DecodeError, TypeError, ValueError)


class Store:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._db = connection
        self._clock = AgeClock(connection)
        self._complaints = TokenBucket(10, 600)

    def has(self, code: str) -> bool:
        return bool(self._rows("SELECT 1 FROM tables WHERE code = ?", code))

    def count(self) -> int:
        with suppress(RefusalError):
            return int(self._rows("SELECT count(*) FROM tables")[0][0])
        return 0

    def is_member(self, device: Device, code: str) -> bool:
        return bool(self._rows("SELECT 1 FROM members WHERE code = ? AND device = ?", code, device))

    def knows(self, device: Device) -> bool:
        return bool(self._rows("SELECT 1 FROM members WHERE device = ? LIMIT 1", device))

    def load(self, code: str, dealer: Dealer, limits: Limits) -> Table:
        with self._reading(code):
            for (snapshot,) in self._rows("SELECT snapshot FROM tables WHERE code = ?", code):
                return Table.restore(
                    code, _read_snapshot(snapshot), self._entries(code), dealer, limits
                )
        raise RefusalError("no_such_table")

    def _entries(self, code: str) -> list[Entry]:
        rows = self._rows("SELECT position, entry FROM journal WHERE code = ? ORDER BY 1", code)
        if rows and rows[-1][0] != len(rows) - 1:
            raise SilentSixError("the journal has a gap")
        return [_read_entry(entry) for _, entry in rows]

    def record(self, code: str, number: int) -> str | None:
        with self._reading(code):
            for (text,) in self._rows(
                "SELECT record FROM games WHERE code = ? AND number = ?", code, number
            ):
                msgspec.json.decode(text)
                return str(text)
        return None

    def unfinished_games(self, device: Device) -> list[ListedGame]:
        query = "SELECT code, touched FROM tables WHERE playing AND code IN ({})"
        listed = []
        for code, _ in self._latest(query, device):
            with suppress(RefusalError):
                setup, game = self._listed(code)
                if not setup.lesson and (device == setup.host or setup.seats_of(device)):
                    listed.append(game)
        return listed

    def finished_games(self, device: Device) -> list[ListedGame]:
        query = "SELECT code, finished, number, summary FROM games WHERE code IN ({})"
        listed = []
        for code, finished, number, summary in self._latest(query, device):
            with suppress(RefusalError), self._reading(code):
                summary = msgspec.json.decode(summary, type=Summary)
                listed.append(ListedGame(code, number, finished, summary))
        return listed

    def latest_tables(self) -> list[ListedGame]:
        listed = []
        for (code,) in self._rows(
            "SELECT code FROM tables ORDER BY touched DESC LIMIT ?", LISTED_TABLES
        ):
            with suppress(RefusalError):
                setup, game = self._listed(code)
                if setup.seats and not setup.lesson:
                    listed.append(game)
        return listed

    def _latest(self, query: str, device: Device) -> list[Any]:
        """The newest of a device's rows, whose second column is a time."""
        codes = "SELECT code FROM members WHERE device = ?"
        with suppress(RefusalError):
            return self._rows(
                f"{query.format(codes)} ORDER BY 2 DESC LIMIT ?", device, LISTED_GAMES
            )
        rows = []
        for (code,) in self._rows(codes, device):
            with suppress(RefusalError):
                rows += self._rows(query.format("?"), code)
        return sorted(rows, key=lambda row: row[1], reverse=True)[:LISTED_GAMES]

    def _listed(self, code: str) -> tuple[Setup, ListedGame]:
        with self._reading(code):
            query = "SELECT snapshot, coalesce(opened, touched), playing FROM tables WHERE code = ?"
            ((snapshot, opened, is_playing),) = self._rows(query, code)
            summary = summarize(setup := _read_snapshot(snapshot).setup)
            query = "SELECT entry FROM journal WHERE code = ? ORDER BY position DESC LIMIT 1"
            for (entry,) in self._rows(query, code) if is_playing else ():
                if standing := _read_entry(entry).standing:
                    summary.round, summary.hand_sizes, summary.scores = standing
            return setup, ListedGame(code, setup.games, opened, summary)

    def write(self, state: State, effects: Effects) -> None:
        code, first = state.code, state.entries - len(effects.entries)
        if effects.snapshot:
            self._save_snapshot(state, effects.snapshot)
        if effects.journal_emptied:
            self._db.execute("DELETE FROM journal WHERE code = ?", (code,))
        for position, entry in enumerate(effects.entries, first):
            row = (code, position, _encode(entry))
            self._db.execute("INSERT INTO journal VALUES (?, ?, ?)", row)
        if effects.finished:
            self._save_finished(state, effects.finished)

    def _save_snapshot(self, state: State, snapshot: Snapshot) -> None:
        code, is_playing = state.code, bool(state.game and not state.game.is_over)
        self._db.execute(
            "INSERT INTO tables VALUES (?, ?, ?, ?, ?) ON CONFLICT (code) DO UPDATE"
            " SET (snapshot, playing, touched, opened) ="
            " (excluded.snapshot, excluded.playing, excluded.touched, excluded.opened)",
            (code, _encode(snapshot), is_playing, self._clock.now(), time.time()),
        )
        self._db.execute("DELETE FROM members WHERE code = ?", (code,))
        members = [(code, device) for device in state.setup.members]
        self._db.executemany("INSERT INTO members VALUES (?, ?)", members)

    def _save_finished(self, state: State, game: GameState) -> None:
        self._db.execute("UPDATE tables SET playing = 0 WHERE code = ?", (state.code,))
        if state.setup.lesson:
            return
        summary = _encode(summarize(state.setup, game.winners))
        row = (state.code, state.setup.games, time.time(), summary, record.dumps(game))
        self._db.execute("INSERT INTO games VALUES (?, ?, ?, ?, ?)", row)

    def touch(self, codes: Iterable[str]) -> None:
        rows = [(self._clock.now(), time.time(), code) for code in codes]
        with self.transaction():
            self._db.executemany("UPDATE tables SET touched = ?, opened = ? WHERE code = ?", rows)

    def clear_older_than(self, seconds: float, most: int) -> int:
        """Delete up to `most` tables that nobody has opened for so long, with their games."""
        with self.transaction():
            cutoff = self._clock.cutoff(seconds)
        with self.transaction():
            old = "SELECT code FROM tables WHERE touched < ? LIMIT ?"
            query = f"DELETE FROM tables WHERE code IN ({old})"
            return self._db.execute(query, (cutoff, most)).rowcount

    @contextmanager
    def transaction(self) -> Iterator[None]:
        try:
            with self._db:
                self._db.execute("BEGIN")
                yield
        except sqlite3.Error as error:
            if is_damage(error):
                raise self._damaged("The database", "damaged_database") from None
            log.error("Could not save: %s.", error)
            raise RefusalError("cannot_save") from None

    def _rows(self, query: str, *values: object) -> list[Any]:
        try:
            return self._db.execute(query, values).fetchall()
        except sqlite3.Error as error:
            if is_damage(error):
                raise self._damaged("The database", "damaged_database") from None
            log.error("Could not read the database: %s.", error)
            raise RefusalError("busy") from None

    @contextmanager
    def _reading(self, code: str) -> Iterator[None]:
        try:
            yield
        except _UNREADABLE as error:
            if isinstance(error, RefusalError) and error.code == "busy":
                raise
            raise self._damaged(f"Table {code}", "damaged_table") from None

    def _damaged(self, what: str, code: str) -> RefusalError:
        if self._complaints.spend():
            log.error("%s is damaged, and is left as it is. %s", what, AFTER_DAMAGE)
        return RefusalError(code)
