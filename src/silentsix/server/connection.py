"""One socket's outgoing queue, so that a room never waits for a client."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable

from silentsix.table.setup import Device

MAX_QUEUED = 128


class Connection:
    def __init__(self, device: Device, hang_up: Callable[[], object]) -> None:
        self.device = device
        self._hang_up = hang_up
        self._queue: deque[bytes] = deque()
        self._has_news = asyncio.Event()

    def send(self, message: bytes) -> None:
        if len(self._queue) >= MAX_QUEUED:
            # Every update is whole, so a client that comes back has missed only animations.
            self._hang_up()
            return
        self._queue.append(message)
        self._has_news.set()

    async def deliver(self, send_text: Callable[[str], Awaitable[None]]) -> None:
        while True:
            await self._has_news.wait()
            self._has_news.clear()
            while self._queue:
                await send_text(self._queue.popleft().decode())
