"""Save, then tell, where saving takes a while: what the host says waits behind what it wrote."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Protocol

import msgspec

Row = tuple[str, str | None]
"""A key and its text. With `None`, every key that starts so is deleted."""


class Database(Protocol):
    """Text under keys, as web/js/editions/app/database.js keeps it. Rows cross over as JSON."""

    def read(self, prefix: str) -> Awaitable[str]: ...
    def write(self, rows: str) -> Awaitable[None]:
        """Keeps all of the rows, or none and raises."""


class WriteQueue:
    """After a failed write the host is ahead of what is stored, so nothing is ever told again."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._rows: list[Row] = []
        self._held: list[Callable[[], None]] = []
        self._writer: asyncio.Task[None] | None = None

    def write(self, rows: list[Row]) -> None:
        self._rows += rows
        self._writer = self._writer or asyncio.create_task(self._write_all())

    def once_saved(self, tell: Callable[[], None]) -> None:
        if self._writer:
            self._held.append(tell)
        else:
            tell()

    async def saved(self) -> None:
        if self._writer:
            await self._writer

    async def read(self, prefix: str) -> dict[str, str]:
        await self.saved()
        return dict(msgspec.json.decode(await self._database.read(prefix)))

    async def _write_all(self) -> None:
        while self._rows or self._held:
            rows, held, self._rows, self._held = self._rows, self._held, [], []
            if rows:
                await self._database.write(msgspec.json.encode(rows).decode())
            for tell in held:
                tell()
        self._writer = None
