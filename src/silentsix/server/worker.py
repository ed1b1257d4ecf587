"""The host's runners: a thread, and a process for work that would stall every table."""

import asyncio
import multiprocessing
import os
import signal
from collections.abc import Callable
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import suppress
from multiprocessing.process import BaseProcess
from typing import Any

from silentsix.host.interfaces import Job
from silentsix.interrupts import interrupts_held
from silentsix.table.refusal import require

NICENESS = 5


def run_in_thread(job: Job, then: Callable[[Job], None], threads: Executor | None = None) -> None:
    work = asyncio.get_running_loop().run_in_executor(threads, job)
    work.add_done_callback(lambda _: then(work.result))


class Worker:
    """A process that does one job at a time. It starts with its first, and again if it has died."""

    def __init__(self, most_waiting: int) -> None:
        self._most_waiting = most_waiting
        self._waiting: set[asyncio.Future[object]] = set()
        self._thread = ThreadPoolExecutor(max_workers=1)
        self._process: BaseProcess | None = None

    def run(self, job: Job, then: Callable[[Job], None]) -> None:
        loop = asyncio.get_running_loop()
        if len(self._waiting) >= self._most_waiting:
            loop.call_soon(then, lambda: require(False, "busy"))
            return
        self._waiting.add(work := loop.run_in_executor(self._thread, self._deliver, job))
        work.add_done_callback(self._waiting.discard)
        work.add_done_callback(lambda _: None if work.cancelled() else then(work.result))

    def close(self) -> None:
        for work in self._waiting:
            work.cancel()
        self._thread.shutdown(wait=False, cancel_futures=True)
        if self._process:
            self._process.terminate()

    def _deliver(self, job: Job) -> object:
        if self._process is None or not self._process.is_alive():
            # Spawned, not forked: it must not inherit the sockets or the data folder's lock.
            context = multiprocessing.get_context("spawn")
            self._pipe, theirs = context.Pipe()
            process = context.Process(target=_work, args=[theirs], daemon=True)
            with interrupts_held():
                process.start()
            self._process = process
            theirs.close()
        self._pipe.send(job)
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
            job = pipe.recv()
            try:
                pipe.send((job(), None))
            except Exception as error:
                pipe.send((None, error))
