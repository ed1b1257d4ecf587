"""The WebSocket, in plain ASGI: a hello, then commands one way and updates the other."""

import asyncio
from collections import deque
from contextlib import suppress

from starlette.types import Message, Receive, Scope, Send

from silentsix.host import messages
from silentsix.host.host import Host
from silentsix.server.rate_limits import RateLimiter, address_of
from silentsix.server.watchdog import Watchdog, watchdog_of
from silentsix.table import RefusalError
from silentsix.table.views import refused

MOST_UNSENT_BYTES = 256_000
POLICY_VIOLATION = 1008


class Outbox:
    """Lets a room send without waiting. A client that lets it fill is dropped."""

    def __init__(self, send: Send, watchdog: Watchdog) -> None:
        self._send, self._watchdog = send, watchdog
        self._texts: deque[bytes] = deque()
        self._size = 0
        self._has_mail = asyncio.Event()
        self.writer = asyncio.create_task(self._write())

    def put(self, text: bytes) -> None:
        if self._size > MOST_UNSENT_BYTES:
            # Every update is whole, so a client that comes back has missed only animations.
            self._watchdog.abort()
        else:
            self._texts.append(text)
            self._size += len(text)
            self._has_mail.set()

    async def close(self) -> None:
        """Send what is waiting, and then say that the client broke a rule."""
        self.writer.cancel()
        await self._flush()
        await self._send({"type": "websocket.close", "code": POLICY_VIOLATION})

    async def _write(self) -> None:
        with suppress(OSError, RuntimeError):  # The socket has closed, which its reader will hear.
            while await self._has_mail.wait():
                await self._flush()
                self._has_mail.clear()

    async def _flush(self) -> None:
        while self._texts:
            self._size -= len(text := self._texts.popleft())
            await self._send({"type": "websocket.send", "text": text.decode()})


async def serve_socket(
    scope: Scope, receive: Receive, send: Send, host: Host, limiter: RateLimiter
) -> None:
    await receive()
    await send({"type": "websocket.accept"})
    address, outbox = address_of(scope), Outbox(send, watchdog_of(scope))
    try:
        try:
            with limiter.socket(address):
                await _converse(receive, outbox, address, host, limiter)
        except RefusalError as refusal:
            outbox.put(refused(refusal))
        with suppress(RuntimeError):  # uvicorn has closed it already.
            await asyncio.wait_for(outbox.close(), limiter.limits.patience_seconds)
    except OSError:
        pass  # The client has gone, or has kept us waiting.
    finally:
        outbox.writer.cancel()


async def _converse(
    receive: Receive, outbox: Outbox, address: str, host: Host, limiter: RateLimiter
) -> None:
    """Returns only if the client floods."""
    async with asyncio.timeout(limiter.limits.patience_seconds):
        device, code = messages.hello(_data(await receive()))
    # Those who already belong at a table get back to it, whatever their neighbours have done.
    if not host.storage.is_member(device, code):
        limiter.guess(address, is_right=host.storage.has(code))
    session = host.connect(device, code, outbox.put)
    try:
        while session.receive(_data(await receive())):
            pass
        limiter.warn("messages_per_second")
    finally:
        host.disconnect(session)


def _data(message: Message) -> str | bytes:
    if message["type"] == "websocket.disconnect":
        raise ConnectionError
    return message.get("text") or message.get("bytes") or ""
