"""Takes the commands that arrive together to their rooms, and saves them in one transaction.

The busier the server, the more of them share a commit. Nothing here awaits, so between applying a
command and telling of it no other code sees a table.
"""

import asyncio
from collections import deque
from itertools import islice

from silentsix.server.connection import Connection
from silentsix.server.room import Room
from silentsix.server.store import Store
from silentsix.table.commands import Command

MOST_AT_ONCE = 64


class Clerk:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._waiting: dict[Room, deque[tuple[Connection, Command]]] = {}
        self._is_called = False

    def post(self, room: Room, sender: Connection, command: Command) -> None:
        self._waiting.setdefault(room, deque()).append((sender, command))
        self._call()

    def finish(self, room: Room) -> None:
        """Do now whatever is waiting for this room."""
        for sender, command in self._waiting.pop(room, ()):
            room.request(sender, command)

    def _call(self) -> None:
        if self._waiting and not self._is_called:
            self._is_called = True
            asyncio.get_running_loop().call_soon(self._work)

    def _work(self) -> None:
        # One command a room, and then to the back of the line, so that no table crowds out another.
        batch = [(room, *self._take(room)) for room in [*islice(self._waiting, MOST_AT_ONCE)]]
        self._is_called = False
        self._call()
        before = [(room, room.table.state) for room, _, _ in batch]
        try:
            with self._store.transaction():
                answers = [room.prepare(sender, command) for room, sender, command in batch]
        except Exception:
            # Alone, only the commands that are at fault will fail, each with its own refusal.
            for room, state in before:
                room.table.state = state
            for room, sender, command in batch:
                room.request(sender, command)
        else:
            for answer in answers:
                answer()

    def _take(self, room: Room) -> tuple[Connection, Command]:
        line = self._waiting.pop(room)
        first = line.popleft()
        if line:
            self._waiting[room] = line
        return first
