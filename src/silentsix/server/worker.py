"""A helper process, for work that would hold the interpreter's lock and stall every table."""

import asyncio
import multiprocessing
import os
import signal
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from multiprocessing.process import BaseProcess
from typing import Any, TypeVar

from silentsix.table.refusal import require

T = TypeVar("T")

NICENESS = 5


class Worker:
    """Does one job at a time. It starts with its first job, and again if it has died."""

    def __init__(self, most_waiting: int) -> None:
        self._most_waiting = most_waiting
        self._waiting = 0
        self._courier = ThreadPoolExecutor(max_workers=1)
        self._process: BaseProcess | None = None

    async def run(self, function: Callable[..., T], *args: object) -> T:
        """Raises what `function` raises, or `RefusalError` if too many jobs are waiting."""
        require(self._waiting < self._most_waiting, "busy")
        self._waiting += 1
        try:
            loop = asyncio.get_running_loop()
            return await loop.run_in_executor(self._courier, self._deliver, function, args)
        finally:
            self._waiting -= 1

    def close(self) -> None:
        self._courier.shutdown(wait=False, cancel_futures=True)
        if self._process:
            self._process.terminate()

    def _deliver(self, function: Callable[..., T], args: tuple[object, ...]) -> T:
        if self._process is None or not self._process.is_alive():
            # Spawned, not forked: it must not inherit the sockets or the data folder's lock.
            context = multiprocessing.get_context("spawn")
            self._pipe, theirs = context.Pipe()
            process = context.Process(target=_work, args=[theirs], daemon=True)
            process.start()
            self._process = process
            theirs.close()
        self._pipe.send((function, args))
        result: T
        result, error = self._pipe.recv()
        if error:
            raise error
        return result


def _work(pipe: Any) -> None:  # noqa: ANN401 (its class differs between systems)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the server's to handle.
    if hasattr(os, "nice"):
        os.nice(NICENESS)
    # The pipe closes when the server ends, however it ends.
    with suppress(EOFError, OSError):
        while True:
            function, args = pipe.recv()
            try:
                pipe.send((function(*args), None))
            except Exception as error:
                pipe.send((None, error))
