"""Many tables on one server, and what is measured of them."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Iterable, Sequence
from contextlib import AsyncExitStack
from typing import Any, NamedTuple

from traffic.servers import Server
from traffic.tables import BaselineTable, GameTable, Table, Tally


class Reading(NamedTuple):
    moves: int
    seconds: float
    cpu_seconds: float
    delays: Sequence[float]

    @property
    def rate(self) -> float:
        return self.moves / self.seconds

    @property
    def microseconds(self) -> float:
        """Of the server's processor time, for each move."""
        return 1e6 * self.cpu_seconds / self.moves

    @property
    def busy(self) -> str:
        return f"server {self.cpu_seconds / self.seconds:.0%} busy"

    def ms(self, quantile: float) -> float:
        return 1000 * self.delays[int(quantile * (len(self.delays) - 1))]


class Crowd(AsyncExitStack):
    """Tables on one server."""

    def __init__(self, server: Server, kind: type[GameTable | BaselineTable] = GameTable) -> None:
        super().__init__()
        self.server, self.kind = server, kind
        self.tally = Tally()
        self.tables: list[Any] = []
        self.callback(self._report_faults)

    async def seat(self, count: int, **settings: Any) -> None:  # noqa: ANN401
        tables = [self.kind(self.server, self.tally) for _ in range(count)]
        for table in tables:
            self.push_async_callback(table.close)
        await in_lanes(50, (table.open(**settings) for table in tables))
        self.tables += tables

    async def play(self, until: Callable[[Table], bool], period: float = 0.0) -> None:
        await asyncio.gather(*(t.play(lambda t=t: until(t), period) for t in self.tables))

    async def spread_out(self, moves: int) -> None:
        """Take the tables to different points of a round, so that some are always ending."""
        stops = {table: table.moves + n % moves for n, table in enumerate(self.tables)}
        await self.play(lambda table: table.moves >= stops[table])

    async def advance(self, moves: int) -> Reading:
        """So many more moves at each table."""
        stops, finish = {table: table.moves + moves for table in self.tables}, self._start_reading()
        await self.play(lambda table: table.moves >= stops[table])
        return finish()

    async def measure(self, warm_up: float, seconds: float, period: float = 0.0) -> Reading:
        is_over = False
        playing = asyncio.create_task(self.play(lambda _: is_over, period))
        await asyncio.sleep(warm_up)
        finish = self._start_reading()
        await asyncio.sleep(seconds)
        reading, is_over = finish(), True
        await playing
        return reading

    def _start_reading(self) -> Callable[[], Reading]:
        tally, cpu = self.tally, self.server.cpu_seconds
        moves, start, used = tally.moves, time.perf_counter(), cpu()
        tally.delays.clear()
        return lambda: Reading(
            tally.moves - moves, time.perf_counter() - start, cpu() - used, sorted(tally.delays)
        )

    def _report_faults(self) -> None:
        if faults := self.tally.faults:
            raise RuntimeError(f"{len(faults):,} faults, such as: {faults[0]}")


async def in_lanes(lanes: int, jobs: Iterable[Awaitable[None]]) -> None:
    queue = iter(jobs)

    async def lane() -> None:
        for job in queue:
            await job

    await asyncio.gather(*(lane() for _ in range(lanes)))
