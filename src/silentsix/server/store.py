"""A host's `Storage`, in SQLite."""

import logging
import sqlite3
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

import msgspec

from silentsix.host.interfaces import ListedGame, Player, Summary
from silentsix.limits import Limits
from silentsix.rules import GameState, SilentSixError, record
from silentsix.table import Dealer, Effects, RefusalError, Table
from silentsix.table.journal import Entry, Snapshot
from silentsix.table.setup import Device, Setup
from silentsix.table.state import State

LISTED_GAMES = 30

log = logging.getLogger(__name__)

_encode = msgspec.json.Encoder().encode
_read_snapshot = msgspec.json.Decoder(Snapshot).decode
_read_entry = msgspec.json.Decoder(Entry).decode
_DAMAGE = (msgspec.DecodeError, SilentSixError, sqlite3.DatabaseError, TypeError, UnicodeError)


class Store:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._db = connection

    def has(self, code: str) -> bool:
        return bool(self._db.execute("SELECT 1 FROM tables WHERE code = ?", (code,)).fetchone())

    def count(self) -> int:
        return int(self._db.execute("SELECT count(*) FROM tables").fetchone()[0])

    def load(self, code: str, dealer: Dealer, limits: Limits) -> Table:
        try:
            row = self._db.execute("SELECT snapshot FROM tables WHERE code = ?", (code,)).fetchone()
            if row:
                snapshot = _read_snapshot(row[0])
                return Table.restore(code, snapshot, self._entries(code), dealer, limits)
        except _DAMAGE as error:
            log.error("Table %s is damaged (%s) and is left as it is.", code, type(error).__name__)
            raise RefusalError("damaged_table") from None
        raise RefusalError("no_such_table")

    def _entries(self, code: str) -> list[Entry]:
        query = "SELECT position, entry FROM journal WHERE code = ? ORDER BY position"
        rows = self._db.execute(query, (code,)).fetchall()
        if rows and rows[-1][0] != len(rows) - 1:
            raise SilentSixError("the journal has a gap")
        return [_read_entry(entry) for _, entry in rows]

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
            "INSERT INTO tables VALUES (?, ?, ?, ?) ON CONFLICT (code) DO UPDATE SET"
            " snapshot = excluded.snapshot, playing = excluded.playing, touched = excluded.touched",
            (code, _encode(snapshot), is_playing, time.time()),
        )
        self._db.execute("DELETE FROM members WHERE code = ?", (code,))
        members = [(code, device) for device in state.setup.members]
        self._db.executemany("INSERT INTO members VALUES (?, ?)", members)

    def _save_finished(self, state: State, game: GameState) -> None:
        self._db.execute("UPDATE tables SET playing = 0 WHERE code = ?", (state.code,))
        if state.setup.lesson:
            return
        summary = _encode(_summary(state.setup, game.winners))
        row = (state.code, state.setup.games, time.time(), summary, record.dumps(game))
        self._db.execute("INSERT INTO games VALUES (?, ?, ?, ?, ?)", row)

    def touch(self, codes: Iterable[str]) -> None:
        rows = [(time.time(), code) for code in codes]
        with self.transaction():
            self._db.executemany("UPDATE tables SET touched = ? WHERE code = ?", rows)

    def clear_older_than(self, seconds: float, most: int) -> int:
        """Delete up to `most` tables that nobody has opened for so long, with their games."""
        with self.transaction():
            return self._db.execute(
                "DELETE FROM tables WHERE code IN"
                " (SELECT code FROM tables WHERE touched < ? LIMIT ?)",
                (time.time() - seconds, most),
            ).rowcount

    def unfinished_games(self, device: Device) -> list[ListedGame]:
        rows = self._db.execute(
            "SELECT code, touched, snapshot FROM members JOIN tables USING (code)"
            " WHERE device = ? AND playing ORDER BY touched DESC LIMIT ?",
            (device, LISTED_GAMES),
        )
        listed = []
        for code, touched, snapshot in rows.fetchall():
            with _skipping_damage():
                setup = _read_snapshot(snapshot).setup
                if not setup.lesson and (device == setup.host or setup.seats_of(device)):
                    listed.append(ListedGame(code, setup.games, touched, _summary(setup)))
        return listed

    def finished_games(self, device: Device) -> list[ListedGame]:
        rows = self._db.execute(
            "SELECT code, number, finished, summary FROM members JOIN games USING (code)"
            " WHERE device = ? ORDER BY finished DESC LIMIT ?",
            (device, LISTED_GAMES),
        )
        listed = []
        for code, number, finished, summary in rows.fetchall():
            with _skipping_damage():
                listed.append(
                    ListedGame(code, number, finished, msgspec.json.decode(summary, type=Summary))
                )
        return listed

    def is_member(self, device: Device, code: str) -> bool:
        query = "SELECT 1 FROM members WHERE code = ? AND device = ?"
        return bool(self._db.execute(query, (code, device)).fetchone())

    def record(self, code: str, number: int) -> str | None:
        query = "SELECT record FROM games WHERE code = ? AND number = ?"
        row = self._db.execute(query, (code, number)).fetchone()
        return row[0] if row else None

    @contextmanager
    def transaction(self) -> Iterator[None]:
        try:
            with self._db:
                self._db.execute("BEGIN")
                yield
        except sqlite3.Error as error:
            log.error("Could not save: %s.", error)
            raise RefusalError("cannot_save") from None


def _summary(setup: Setup, winners: tuple[int, ...] = ()) -> Summary:
    return Summary([Player(s.animal, s.name) for s in setup.seats], setup.settings.target, winners)


@contextmanager
def _skipping_damage() -> Iterator[None]:
    try:
        yield
    except _DAMAGE:
        log.warning("A damaged game is left out of a device's list.")
