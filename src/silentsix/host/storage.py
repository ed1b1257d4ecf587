"""What is kept, when it is whole, and who sees it: decided once, whichever store holds the rows."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from silentsix.host.interfaces import KeptTable, ListedGame, Store, summarize
from silentsix.limits import Limits
from silentsix.rules import SilentSixError, record
from silentsix.table import Dealer, Effects, RefusalError, Table
from silentsix.table.journal import Entry
from silentsix.table.setup import Device
from silentsix.table.state import State

T = TypeVar("T")

LISTED_TABLES = 100


class Storage:
    def __init__(self, store: Store, owner: Device | None = None) -> None:
        """An `owner` is the device that the store is on, which belongs at every table."""
        self._store, self._owner = store, owner
        self.transaction, self.has, self.count = store.transaction, store.has, store.count

    def write(self, state: State, effects: Effects) -> None:
        self._store.write(state, effects)
        if (game := effects.finished) and not state.setup.lesson:
            summary = summarize(state.setup, game.winners)
            self._store.write_game(state.code, state.setup.games, summary, record.dumps(game))

    def load(self, code: str, dealer: Dealer, limits: Limits) -> Table:
        snapshot, entries = self._store.table(code).snapshot, self.journal(code)
        try:
            return Table.restore(code, snapshot, entries, dealer, limits)
        except SilentSixError:
            raise self._store.damaged(code) from None

    def journal(self, code: str) -> list[Entry]:
        entries = self._store.journal(code)
        # What is left around a gap may still replay, as a game that nobody played.
        if list(entries) != list(range(len(entries))):
            raise self._store.damaged(code)
        return list(entries.values())

    def is_member(self, device: Device, code: str) -> bool:
        return device == self._owner or device in self._store.members(code)

    def knows(self, device: Device) -> bool:
        return device == self._owner or bool(self._store.codes(device))

    def unfinished_games(self, device: Device) -> list[ListedGame]:
        """Those that it plays in or hosts, latest first."""
        tables = [
            table
            for table in _undamaged(self._store.table, self._codes(device))
            if is_unfinished(table) and table.snapshot.setup.involves(device)
        ]
        return [table.listed for table in sorted(tables, key=lambda table: -table.touched)]

    def finished_games(self, device: Device) -> list[ListedGame]:
        """Those of every table that it has been let in to, latest first."""
        games = (g for each in _undamaged(self._store.games, self._codes(device)) for g in each)
        return sorted(games, key=lambda game: -game.time)

    def latest_tables(self) -> list[ListedGame]:
        tables = _undamaged(self._store.table, self._store.all_codes(LISTED_TABLES))
        return [t.listed for t in tables if t.snapshot.setup.seats and not t.snapshot.setup.lesson]

    def _codes(self, device: Device) -> list[str]:
        return self._store.all_codes() if device == self._owner else self._store.codes(device)


def is_unfinished(table: KeptTable) -> bool:
    """A lesson is simply begun again."""
    return table.is_playing and not table.snapshot.setup.lesson


def _undamaged(read: Callable[[str], T], codes: Iterable[str]) -> Iterator[T]:
    """Damage costs only the table that it has touched."""
    for code in codes:
        try:
            yield read(code)
        except RefusalError as refusal:
            if refusal.code == "busy":
                raise
