"""uvicorn's WebSocket protocol, with a direct line to a table, and no patience for rude clients.

A socket opens and says hello through ASGI. After that its messages go by plain calls, which spares
each move the waking of five tasks.
"""

import asyncio
import logging
from collections.abc import Callable
from functools import lru_cache

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.frames import Frame, Opcode
from websockets.http11 import Request
from websockets.protocol import State

from silentsix.server.allowance import Allowance

LINE = "silentsix.line"
"""Where the state of a socket's scope holds its `FirmWebSocket`."""
MOST_UNSENT_BYTES = 256_000
GOODBYE_SECONDS = 2
POLICY_VIOLATION = 1008
SMALL_FRAMES_A_MINUTE = 600
"""Pings, pongs and fragments, which the application never sees and so cannot limit."""


class FirmWebSocket(WebSocketsSansIOProtocol):
    _hear: Callable[[str | bytes], None] | None = None
    _has_spoken = False

    def handle_connect(self, event: Request) -> None:
        super().handle_connect(event)
        self._small_frames = Allowance(SMALL_FRAMES_A_MINUTE, 60)
        if not self.close_sent:
            self.scope["state"][LINE] = self

    def send_now(self, text: bytes) -> None:
        """The transport's buffer is the queue, which spares each socket a task to feed it."""
        transport = self.transport
        if self.conn.state is not State.OPEN or transport.is_closing():
            return
        if transport.get_write_buffer_size() > MOST_UNSENT_BYTES:
            # Every update is whole, so a client that comes back has missed only animations.
            transport.abort()
        else:
            transport.write(_header(len(text)) + text)

    def pass_messages_to(self, hear: Callable[[str | bytes], None]) -> None:
        """From now on, ASGI's `receive` returns only when the socket has closed."""
        self._hear = hear
        self.read_paused = False
        self.transport.resume_reading()
        for event in [self.queue.get_nowait() for _ in range(self.queue.qsize())]:
            if event["type"] == "websocket.receive":
                hear(event.get("text") or event.get("bytes") or "")
            else:
                self.queue.put_nowait(event)

    def hang_up(self) -> None:
        if self.conn.state is State.OPEN:
            self.conn.fail(POLICY_VIOLATION)
            self.handle_parser_exception()  # Despite its name, this just finishes the closing.

    def send_receive_event_to_app(self) -> None:
        if self._hear is None:
            super().send_receive_event_to_app()
        elif not self.close_sent:
            data, self.frames, self._has_spoken = b"".join(self.frames), [], True
            self._hear(data)

    def stop_passing_messages(self) -> None:
        self._hear = None

    def handle_ping(self) -> None:
        if self._may_go_on():
            super().handle_ping()

    def handle_pong(self, event: Frame) -> None:
        if self._may_go_on():
            super().handle_pong(event)

    def handle_cont(self, event: Frame) -> None:
        if self._may_go_on():
            super().handle_cont(event)

    def _may_go_on(self) -> bool:
        if not self._small_frames.spend():
            self.transport.abort()
        return not self.transport.is_closing()

    def send_keepalive_ping(self) -> None:
        """A client that has just spoken need not be asked if it is there."""
        if self._has_spoken:
            self._has_spoken = False
            self.schedule_ping()
        else:
            super().send_keepalive_ping()

    def keepalive_timeout(self) -> None:
        super().keepalive_timeout()
        self._cut_off()

    def on_task_complete(self, task: asyncio.Task[None]) -> None:
        super().on_task_complete(task)
        if not self.disconnected:
            self.loop.call_later(GOODBYE_SECONDS, self._cut_off)

    def _cut_off(self) -> None:
        """uvicorn closes politely, which never finishes if the other end has stopped reading."""
        if not self.disconnected:
            self.transport.abort()


@lru_cache(maxsize=4096)
def _header(length: int) -> bytes:
    """A server's frames are not masked, so all text of one length starts alike."""
    return Frame(Opcode.TEXT, bytes(length)).serialize(mask=False)[:-length]


def is_worth_logging(entry: logging.LogRecord) -> bool:
    """uvicorn logs a traceback for a client's bad UTF-8, with which anyone could fill the log."""
    return not (entry.exc_info and entry.funcName == "send_receive_event_to_app")
