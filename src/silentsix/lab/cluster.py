"""Runs an experiment's chunks on a Dask cluster."""

import logging
from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from functools import partial
from typing import Any

from silentsix.lab.chunks import prepare
from silentsix.lab.errors import LabError, UnknownBotError
from silentsix.lab.experiment import Experiment
from silentsix.lab.workers import Workers, share_out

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
