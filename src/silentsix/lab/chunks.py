"""Plays one chunk of an experiment. This is all that a worker does, here or on a cluster."""

import contextlib
import sys

import numpy as np

from silentsix.bots import expert
from silentsix.kernel import loading_kernel
from silentsix.lab.experiment import Experiment
from silentsix.lab.loading import load_bot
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
