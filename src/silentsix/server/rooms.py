"""Opens tables, and keeps in memory only those that somebody is at or has just left."""

import asyncio
import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from silentsix.limits import Limits
from silentsix.server import codes
from silentsix.server.clerk import Clerk
from silentsix.server.connection import Connection
from silentsix.server.room import Room
from silentsix.server.store import Store
from silentsix.server.thinker import Thinker
from silentsix.table import Dealer, RefusalError, Table
from silentsix.table.commands import NewTable
from silentsix.table.refusal import require
from silentsix.table.setup import Device

JUST_LEFT = 32
"""Tables kept after their last socket, so that reconnecting does not replay a game each time."""
SWEEP_SECONDS = 3600
SWEEP_BATCH = 20

log = logging.getLogger(__name__)


class Rooms:
    def __init__(
        self, store: Store, limits: Limits, new_dealer: Callable[[], Dealer] = Dealer
    ) -> None:
        self.store = store
        self.clerk = Clerk(store)
        self.thinker = Thinker()
        self._limits = limits
        self._new_dealer = new_dealer
        self._open: dict[str, Room] = {}
        self._just_left: dict[str, Room] = {}
        self._stored_count: int | None = None

    @property
    def open_count(self) -> int:
        return len(self._open)

    @property
    def stored_count(self) -> int:
        # Counted when first asked, so that starting does not take longer as tables pile up.
        if self._stored_count is None:
            self._stored_count = self.store.count()
        return self._stored_count

    def create(self, host: Device, wanted: NewTable) -> str:
        while self.store.has(code := codes.new_code()):
            pass
        table, effects = Table.open(code, host, wanted, self._new_dealer(), self._limits)
        count = self.stored_count
        self.store.save(table.state, effects)
        self._stored_count = count + 1
        return code

    @contextmanager
    def visit(self, code: str, connection: Connection) -> Iterator[Room]:
        room = self._open.get(code) or self._just_left.get(code) or self._load(code)
        tabs = sum(other.device == connection.device for other in room.connections)
        require(tabs < self._limits.tabs, "too_many_tabs")
        room.join(connection)
        self._open[code] = room
        self._just_left.pop(code, None)
        try:
            yield room
        finally:
            self.clerk.finish(room)
            room.leave(connection)
            if not room.connections:
                self._keep_a_while(code, self._open.pop(code))
                with suppress(RefusalError):
                    self.store.touch([code])

    def _load(self, code: str) -> Room:
        table = self.store.load(code, self._new_dealer(), self._limits)
        return self._keep_a_while(code, Room(table, self.store, self.thinker))

    def _keep_a_while(self, code: str, room: Room) -> Room:
        self._just_left[code] = room
        if len(self._just_left) > JUST_LEFT:
            del self._just_left[next(iter(self._just_left))]
        return room

    async def clear_old_tables(self, days: int) -> None:
        """Runs for as long as the server does, a few tables at a time so that play never waits."""
        while True:
            self._just_left.clear()
            with suppress(RefusalError):
                self.store.touch(self._open)
                while cleared := self.store.clear_older_than(days * 86_400, SWEEP_BATCH):
                    self._just_left.clear()
                    log.info("Cleared %d old tables.", cleared)
                    if self._stored_count:
                        self._stored_count -= cleared
                    await asyncio.sleep(0.05)
            await asyncio.sleep(SWEEP_SECONDS)
