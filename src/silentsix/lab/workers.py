"""Plays an experiment's chunks: in this process, a process for each core, or a Dask cluster."""

import contextlib
import logging
import multiprocessing
import os
import signal
import sys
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
from typing import Any

import numpy as np

from silentsix.bots import expert
from silentsix.kernel import loading_kernel
from silentsix.lab.experiment import Experiment, LabError, UnknownBotError
from silentsix.lab.on_rules import load_bot
from silentsix.lab.tally import Tally, twelfths

_DEALS_A_BATCH = 16_384
"""Enough that NumPy's cost for each call is small, and only a few megabytes."""


def prepare(experiment: Experiment) -> None:
    """Check the bots and load the kernel, so that neither counts as playing time."""
    with contextlib.redirect_stdout(sys.stderr):
        for name in experiment.bots:
            load_bot(name)
    if "expert" in experiment.bots:
        expert.prepare()
    if experiment.is_compiled:
        with loading_kernel():
            play_chunk(experiment, range(1))


def play_chunk(experiment: Experiment, deals: range) -> Tally:
    tally = Tally()
    for start in range(0, len(deals), _DEALS_A_BATCH):
        _play_batch(experiment, deals[start : start + _DEALS_A_BATCH], tally)
    return tally


def _play_batch(experiment: Experiment, deals: range, tally: Tally) -> None:
    if experiment.is_compiled:
        from silentsix.lab.on_kernel import play
    else:
        from silentsix.lab.on_rules import play

    wins = np.zeros((len(experiment.bots), len(deals)), np.int64)
    games = np.zeros(len(deals), np.int64)
    for rotation in range(experiment.rotations):
        if dealt := experiment.dealt_in(deals, rotation):
            by_seat = twelfths(play(experiment, dealt, rotation, tally))
            wins[:, : len(dealt)] += np.roll(by_seat, -rotation, axis=0)
            games[: len(dealt)] += 1
    tally.add_deals(wins, games)


Workers = Callable[[Iterable[range]], Iterator[Tally]]
"""Plays chunks, and gives their tallies in any order."""

_CHUNKS_A_WORKER = 3
_WAKE_SECONDS = 0.2  # on Windows, Ctrl-C does not interrupt a wait


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def share_out(
    experiment: Experiment, executor: Executor, workers: int, chunks: Iterable[range]
) -> Iterator[Tally]:
    """Hands out only a few chunks at a time, so that memory does not grow with the experiment."""
    waiting = iter(chunks)
    running: set[Future[Tally]] = set()
    while True:
        for deals in islice(waiting, workers * _CHUNKS_A_WORKER - len(running)):
            running.add(executor.submit(play_chunk, experiment, deals))
        if not running:
            return
        done, running = wait(running, _WAKE_SECONDS, FIRST_COMPLETED)
        yield from (future.result() for future in done)


@contextmanager
def local_workers(experiment: Experiment, jobs: int) -> Iterator[Workers]:
    # First here, so that a cold kernel is compiled once and the workers find it in the cache.
    prepare(experiment)
    jobs = sum(1 for _ in islice(experiment.chunks(), jobs))
    if jobs == 1:
        yield partial(map, partial(play_chunk, experiment))
        return
    others = set(multiprocessing.active_children())
    context = multiprocessing.get_context("spawn")
    pool = ProcessPoolExecutor(jobs, context, _start_worker, (experiment, context.Barrier(jobs)))
    try:
        with _interrupts_held():
            started = [pool.submit(int) for _ in range(jobs)]
        for future in started:
            future.result()
        yield partial(share_out, experiment, pool, jobs)
    except BrokenProcessPool:
        raise LabError("a worker process died: try --jobs 1 to see why") from None
    finally:
        # Not waited for: a user's bot may never finish its turn.
        for worker in set(multiprocessing.active_children()) - others:
            worker.kill()
        pool.shutdown()


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """Workers inherit this, so Ctrl-C cannot catch one while it starts."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _start_worker(experiment: Experiment, all_ready: Barrier) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    prepare(experiment)
    all_ready.wait()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


_CONNECT_SECONDS = 5


@contextmanager
def cluster_workers(experiment: Experiment, address: str) -> Iterator[Workers]:
    try:
        import distributed
    except ImportError:
        raise LabError('--scheduler needs Dask: in a clone, pip install ".[cluster]"') from None
    dask: Any = distributed
    try:
        # A client that fails on the address itself would hang while it closes.
        dask.comm.get_address_host_port(address)
        client = dask.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise LabError(f"cannot reach a Dask scheduler at {address}: {error}") from None
    try:
        threads = sum(client.nthreads().values())
        if not threads:
            raise LabError(f"the Dask scheduler at {address} has no workers")
        try:
            client.run(prepare, experiment)
        except ImportError as error:
            raise LabError(f"a Dask worker cannot load Silent Six: {error}") from None
        except UnknownBotError as error:
            raise UnknownBotError(f"on a Dask worker, {error}") from None
        yield partial(share_out, experiment, client.get_executor(pure=False), threads)
    except (CancelledError, OSError, dask.KilledWorker) as error:
        raise LabError(f"the Dask cluster at {address} failed: {error!r}") from None
    finally:
        # Dask logs a traceback for each result that was on its way when the run stopped.
        disabled = logging.root.manager.disable
        logging.disable(logging.ERROR)
        try:
            client.close()
        finally:
            logging.disable(disabled)
