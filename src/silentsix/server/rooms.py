"""Opens tables, and keeps in memory only those that somebody is connected to."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from silentsix.server import codes
from silentsix.server.connection import Connection
from silentsix.server.room import Room
from silentsix.server.store import Store
from silentsix.server.thinker import Thinker
from silentsix.table import Dealer, RefusalError, Table
from silentsix.table.commands import NewTable
from silentsix.table.setup import Device

KEEP_DAYS = 90
SWEEP_SECONDS = 3600
SWEEP_BATCH = 20


class Rooms:
    def __init__(self, store: Store, new_dealer: Callable[[], Dealer] = Dealer) -> None:
        self.store = store
        self.thinker = Thinker()
        self._new_dealer = new_dealer
        self._open: dict[str, Room] = {}

    def create(self, host: Device, wanted: NewTable) -> str:
        while self.store.has(code := codes.new_code()):
            pass
        table, effects = Table.open(code, host, wanted, self._new_dealer())
        self.store.save(table.state, effects)
        return code

    @contextmanager
    def visit(self, typed_code: str, connection: Connection) -> Iterator[Room]:
        code = codes.tidy_code(typed_code)
        room = self._open.get(code) or self._load(code)
        room.join(connection)
        self._open[code] = room
        try:
            yield room
        finally:
            room.leave(connection)
            if not room.connections:
                del self._open[code]
                with suppress(RefusalError):
                    self.store.touch([code])

    def _load(self, code: str) -> Room:
        return Room(self.store.load(code, self._new_dealer()), self.store, self.thinker)

    async def clear_old_tables(self) -> None:
        """Runs for as long as the server does, a few tables at a time so that play never waits."""
        while True:
            with suppress(RefusalError):
                self.store.touch(self._open)
                while self.store.clear_older_than(KEEP_DAYS * 86_400, SWEEP_BATCH):  # noqa: ASYNC110
                    await asyncio.sleep(0.05)
            await asyncio.sleep(SWEEP_SECONDS)
