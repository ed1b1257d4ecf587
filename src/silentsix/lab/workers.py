"""Plays a job's chunks: in this process, a process for each core, or a Dask cluster."""

import contextlib
import logging
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import (
    FIRST_COMPLETED,
    CancelledError,
    Executor,
    Future,
    ProcessPoolExecutor,
    wait,
)
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from functools import partial
from itertools import islice
from multiprocessing.synchronize import Barrier
from typing import Any, Protocol, TypeVar

from silentsix.interrupts import interrupts_held
from silentsix.lab import LabError
from silentsix.lab.on_rules import close_idle
from silentsix.rules import SetupError

Chunk = TypeVar("Chunk")
Result = TypeVar("Result", covariant=True)


class Job(Protocol[Chunk, Result]):
    """An experiment or a tournament. Each chunk can be played anywhere, in any order."""

    def chunks(self) -> Iterator[Chunk]: ...
    def prepare(self) -> None: ...
    def play(self, chunk: Chunk, /) -> Result: ...


Workers = Callable[[Iterable[Chunk]], Iterator[Result]]
"""Plays chunks, and gives their results in any order."""

_CHUNKS_A_WORKER = 3
_WAKE_SECONDS = 0.2  # on Windows, Ctrl-C does not interrupt a wait


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def workers_for(
    job: Job[Chunk, Result], jobs: int | None, scheduler: str | None
) -> Iterator[Workers[Chunk, Result]]:
    """`jobs` processes (by default one a core), or the Dask cluster at `scheduler`."""
    workers = (
        local_workers(job, jobs or cores())
        if scheduler is None
        else cluster_workers(job, scheduler)
    )
    try:
        with workers as play:
            yield play
    finally:
        close_idle()


def share_out(
    job: Job[Chunk, Result], executor: Executor, workers: int, chunks: Iterable[Chunk]
) -> Iterator[Result]:
    """Hands out only a few chunks at a time, so that memory does not grow with the job."""
    waiting = iter(chunks)
    running: set[Future[Result]] = set()
    while True:
        for chunk in islice(waiting, workers * _CHUNKS_A_WORKER - len(running)):
            running.add(executor.submit(job.play, chunk))
        if not running:
            return
        done, running = wait(running, _WAKE_SECONDS, FIRST_COMPLETED)
        yield from (future.result() for future in done)


@contextmanager
def local_workers(job: Job[Chunk, Result], jobs: int) -> Iterator[Workers[Chunk, Result]]:
    # First here, so that a cold kernel is compiled once and the workers find it in the cache.
    job.prepare()
    jobs = sum(1 for _ in islice(job.chunks(), jobs))
    if jobs == 1:
        yield partial(map, job.play)
        return
    others = set(multiprocessing.active_children())
    context = multiprocessing.get_context("spawn")
    with _safe_path():
        pool = ProcessPoolExecutor(jobs, context, _start_worker, (job, context.Barrier(jobs)))
    try:
        with _safe_path(), interrupts_held():
            started = [pool.submit(int) for _ in range(jobs)]
        for future in started:
            future.result()
        yield partial(share_out, job, pool, jobs)
    except BrokenProcessPool:
        raise LabError("a worker process died: try --jobs 1 to see why") from None
    finally:
        # Not waited for: a user's bot may never finish its turn.
        for worker in set(multiprocessing.active_children()) - others:
            worker.kill()
        pool.shutdown()


@contextmanager
def _safe_path() -> Iterator[None]:
    """Or a new process would take a pupil's `signal.py` in the working folder for Python's own."""
    before = os.environ.get("PYTHONSAFEPATH", "")
    os.environ["PYTHONSAFEPATH"] = "1"
    try:
        yield
    finally:
        os.environ["PYTHONSAFEPATH"] = before


def _start_worker(job: Job[Chunk, Result], all_ready: Barrier) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    job.prepare()
    all_ready.wait()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


_CONNECT_SECONDS = 5


@contextmanager
def cluster_workers(job: Job[Chunk, Result], address: str) -> Iterator[Workers[Chunk, Result]]:
    try:
        import distributed
    except ImportError:
        raise LabError('--scheduler needs Dask: in a clone, pip install ".[cluster]"') from None
    dask: Any = distributed
    try:
        # A client that fails on the address itself would hang while it closes.
        host, port = dask.comm.get_address_host_port(address)
        if not host or not 0 <= port < 1 << 16:
            raise ValueError("give a host and a port")
        client = dask.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    # Each kind of address fails in its own way.
    except Exception as error:
        raise LabError(f"cannot reach a Dask scheduler at {address}: {error}") from None
    try:
        threads = sum(client.nthreads().values())
        if not threads:
            raise LabError(f"the Dask scheduler at {address} has no workers")
        try:
            client.run(job.prepare)
        except ImportError as error:
            raise LabError(f"a Dask worker cannot load Silent Six: {error}") from None
        except SetupError as error:
            raise SetupError(f"on a Dask worker, {error}") from None
        yield partial(share_out, job, client.get_executor(pure=False), threads)
    except (CancelledError, OSError, dask.KilledWorker) as error:
        raise LabError(f"the Dask cluster at {address} failed: {error!r}") from None
    finally:
        # Dask logs a traceback for each result that was on its way when the run stopped.
        disabled = logging.root.manager.disable
        logging.disable(logging.ERROR)
        try:
            with contextlib.suppress(Exception):
                client.run(close_idle)
            client.close()
        finally:
            logging.disable(disabled)
