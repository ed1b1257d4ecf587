"""A host's `Store`, in SQLite. Damage costs only what it has touched."""

import logging
import sqlite3
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

import msgspec

from silentsix.host.interfaces import KeptTable, ListedGame, Summary, listed
from silentsix.limits import TokenBucket
from silentsix.server.aging import AgeClock
from silentsix.server.database import AFTER_DAMAGE, is_damage
from silentsix.table import Effects, RefusalError
from silentsix.table.journal import Entry, Snapshot
from silentsix.table.setup import Device
from silentsix.table.state import State

log = logging.getLogger(__name__)

_encode = msgspec.json.Encoder().encode
_read_snapshot = msgspec.json.Decoder(Snapshot).decode
_read_entry = msgspec.json.Decoder(Entry).decode
_read_summary = msgspec.json.Decoder(Summary).decode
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

    def all_codes(self, most: int | None = None) -> list[str]:
        return self._column("SELECT code FROM tables ORDER BY touched DESC LIMIT ?", most or -1)

    def codes(self, member: Device) -> list[str]:
        return self._column("SELECT code FROM members WHERE device = ?", member)

    def members(self, code: str) -> list[Device]:
        return self._column("SELECT device FROM members WHERE code = ?", code)

    def table(self, code: str) -> KeptTable:
        query = """SELECT snapshot, playing, touched, coalesce(opened, touched)
            FROM tables WHERE code = ?"""
        last = "SELECT entry FROM journal WHERE code = ? ORDER BY position DESC LIMIT 1"
        with self._reading(code):
            for text, is_playing, touched, opened in self._rows(query, code):
                snapshot, standing = _read_snapshot(text), None
                for entry in self._column(last, code) if is_playing else ():
                    standing = _read_entry(entry).standing
                game = listed(code, snapshot.setup, opened, standing)
                return KeptTable(snapshot, bool(is_playing), float(touched), game)
        raise RefusalError("no_such_table")

    def journal(self, code: str) -> dict[int, Entry]:
        with self._reading(code):
            rows = self._rows("SELECT position, entry FROM journal WHERE code = ? ORDER BY 1", code)
            return {position: _read_entry(entry) for position, entry in rows}

    def games(self, code: str) -> list[ListedGame]:
        games, query = [], "SELECT number, finished, summary FROM games WHERE code = ?"
        for number, finished, summary in self._rows(query, code):
            with suppress(RefusalError), self._reading(code):
                games.append(ListedGame(code, number, float(finished), _read_summary(summary)))
        return games

    def record(self, code: str, number: int) -> str | None:
        with self._reading(code):
            for (text,) in self._rows(
                "SELECT record FROM games WHERE code = ? AND number = ?", code, number
            ):
                msgspec.json.decode(text)
                return str(text)
        return None

    def removals(self, code: str) -> set[tuple[int, Device]]:
        return set(self._rows("SELECT number, device FROM removals WHERE code = ?", code))

    def write_removal(self, code: str, number: int, device: Device) -> None:
        self._db.execute("INSERT INTO removals VALUES (?, ?, ?)", (code, number, device))

    def profiles(self, device: Device) -> dict[str, str]:
        return dict(self._rows("SELECT id, profile FROM players WHERE device = ?", device))

    def write_profile(self, device: Device, id_: str, text: str | None) -> None:
        self._db.execute("DELETE FROM players WHERE device = ? AND id = ?", (device, id_))
        if text:
            self._db.execute("INSERT INTO players VALUES (?, ?, ?)", (device, id_, text))

    def delete_game(self, code: str, number: int) -> None:
        self._db.execute("DELETE FROM games WHERE code = ? AND number = ?", (code, number))

    def delete_table(self, code: str, with_games: bool) -> None:
        """Here a game cannot outlive its table, whose members say who sees it."""
        self._db.execute("DELETE FROM tables WHERE code = ?", (code,))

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
            self._db.execute("UPDATE tables SET playing = 0 WHERE code = ?", (code,))

    def write_game(self, code: str, number: int, summary: Summary, record: str) -> None:
        row = (code, number, time.time(), _encode(summary), record)
        self._db.execute("INSERT INTO games VALUES (?, ?, ?, ?, ?)", row)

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

    def _column(self, query: str, *values: object) -> list[Any]:
        return [value for (value,) in self._rows(query, *values)]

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
            raise self.damaged(code) from None

    def damaged(self, code: str) -> RefusalError:
        return self._damaged(f"Table {code}", "damaged_table")

    def _damaged(self, what: str, code: str) -> RefusalError:
        if self._complaints.spend():
            log.error("%s is damaged, and is left as it is. %s", what, AFTER_DAMAGE)
        return RefusalError(code)
