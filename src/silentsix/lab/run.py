"""Runs an experiment."""

import contextlib
import time
from collections.abc import Callable
from typing import NamedTuple

from silentsix.lab.cluster import cluster_workers
from silentsix.lab.experiment import Experiment
from silentsix.lab.tally import Tally
from silentsix.lab.workers import cores, local_workers


class Result(NamedTuple):
    experiment: Experiment
    tally: Tally
    seconds: float
    """Playing time, without start-up."""

    @property
    def is_complete(self) -> bool:
        return self.tally.games == self.experiment.games


def run(
    experiment: Experiment,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Callable[[int], object] = int,
) -> Result:
    """Play on `jobs` processes (by default one a core), or on the Dask cluster at `scheduler`.

    `progress` is told how many games are done. After Ctrl-C, the result holds those.
    """
    result = Result(experiment, Tally(), 0.0)
    if scheduler is None:
        workers = local_workers(experiment, jobs or cores())
    else:
        workers = cluster_workers(experiment, scheduler)
    with contextlib.suppress(KeyboardInterrupt), workers as play:
        started = time.perf_counter()
        for tally in play(experiment.chunks()):
            # One assignment takes the chunk in, so that Ctrl-C cannot leave it half counted.
            tally.merge(result.tally)
            result = Result(experiment, tally, time.perf_counter() - started)
            progress(tally.games)
    return result
