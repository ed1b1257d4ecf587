"""A table in memory, with its sockets and its timer.

Each message is handled in one step that never awaits: apply, save, then tell. So nobody can hear
of a move that is not saved.
"""

import asyncio
import logging
from collections.abc import Callable
from functools import partial

from silentsix.bots import EXPERT
from silentsix.rules import Move
from silentsix.server.connection import Connection
from silentsix.server.store import Store
from silentsix.server.thinker import Thinker
from silentsix.table import (
    Arrived,
    Departed,
    Effects,
    Message,
    RefusalError,
    Request,
    Table,
    Think,
    Thought,
    Wake,
)
from silentsix.table.audience import refused
from silentsix.table.commands import Command

RETRY_SECONDS = 3.0

log = logging.getLogger(__name__)


class Room:
    def __init__(self, table: Table, store: Store, thinker: Thinker) -> None:
        self.table = table
        self.connections: list[Connection] = []
        self._store = store
        self._thinker = thinker
        self._loop = asyncio.get_running_loop()
        self._timer: asyncio.TimerHandle | None = None
        self._has_said_why = False

    def join(self, connection: Connection) -> None:
        effects = self._commit(Arrived(connection.device))
        self.connections.append(connection)
        self._mind_the_expert()
        self._carry_out(effects, self._updates(effects))

    def leave(self, connection: Connection) -> None:
        self.connections.remove(connection)
        if all(other.device != connection.device for other in self.connections):
            self._act(Departed(connection.device))

    def request(self, sender: Connection, command: Command) -> None:
        try:
            effects = self._commit(Request(sender.device, command))
        except RefusalError as refusal:
            sender.send(refused(refusal, command.id))
        else:
            self._carry_out(effects, self._updates(effects, sender, command.id))

    def prepare(self, sender: Connection, command: Command) -> Callable[[], None]:
        """A `request` inside the caller's transaction. Returns what to do once that commits."""
        try:
            effects = self.table.handle(Request(sender.device, command), self._loop.time())
        except RefusalError as refusal:
            return partial(sender.send, refused(refusal, command.id))
        self._store.write(self.table.state, effects)
        return partial(self._carry_out, effects, self._updates(effects, sender, command.id))

    def _act(self, message: Message) -> None:
        """Handle what no client asked for. If it fails, tell everyone and try again soon."""
        try:
            effects = self._commit(message)
        except RefusalError as refusal:
            self._tell_everyone(refusal)
            self._wake_at(self._loop.time() + RETRY_SECONDS)
        else:
            self._carry_out(effects, self._updates(effects))

    def _commit(self, message: Message) -> Effects:
        before = self.table.state
        try:
            effects = self.table.handle(message, self._loop.time())
            if effects.needs_saving:
                self._store.save(self.table.state, effects)
        except Exception as error:
            self.table.state = before
            if isinstance(error, RefusalError):
                raise
            log.exception("A table failed to handle a %s.", type(message).__name__)
            raise RefusalError("server_error") from None
        return effects

    def _updates(
        self, effects: Effects, sender: Connection | None = None, ack: str | None = None
    ) -> list[tuple[Connection, bytes]]:
        listeners = self.connections if effects.tell_everyone else [sender] if sender else []
        if not listeners:
            return []
        tell = self.table.audience(effects.events, self._loop.time()).tell
        return [(each, tell(each.device, ack if each is sender else None)) for each in listeners]

    def _carry_out(self, effects: Effects, updates: list[tuple[Connection, bytes]]) -> None:
        for listener, update in updates:
            listener.send(update)
        if effects.snapshot:
            self._mind_the_expert()
        for think in effects.thinking:
            self._thinker.choose(think, partial(self._thought, think))
        self._wake_at(self.table.next_deadline())

    def _mind_the_expert(self) -> None:
        if any(seat.bot == EXPERT for seat in self.table.state.setup.seats):
            self._thinker.wake_the_expert()

    def _thought(self, think: Think, move: Move | None) -> None:
        trouble = self._thinker.expert_trouble if think.bot == EXPERT else None
        if trouble and (think.is_hint or not self._has_said_why):
            self._has_said_why = True
            self._tell_everyone(RefusalError("no_expert", trouble))
        self._act(Thought(think.ticket, move))

    def _tell_everyone(self, refusal: RefusalError) -> None:
        for connection in self.connections:
            connection.send(refused(refusal))

    def _wake_at(self, time: float | None) -> None:
        if self._timer:
            self._timer.cancel()
        is_needed = time is not None and self.connections
        self._timer = self._loop.call_at(time or 0, self._act, Wake()) if is_needed else None
