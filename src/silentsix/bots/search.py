"""Tries each option in many possible worlds, and plays those on to the end of the round."""

import math
from collections.abc import Sequence
from random import Random
from statistics import NormalDist

import numpy as np

from silentsix.bots.rollout import rollout_weights
from silentsix.bots.worlds import Worlds
from silentsix.kernel.batch import Batch
from silentsix.kernel.lanes import WIDTH, Floats
from silentsix.kernel.policy import policies_of
from silentsix.rules import View

_ROLLOUTS_A_PASS = 2048
_ROLLOUTS_A_DEAL = 4
_NEGLIGIBLE = 0.0004
"""An option is dropped once knowing its true value would gain less chance of winning than this."""
_NORMAL = NormalDist()


class Search:
    """Options are faces as masks (see `masks.face_of`), or 0 for a draw or a pass."""

    def __init__(self, view: View, rollouts: int, rng: Random) -> None:
        self._view, self._rollouts = view, rollouts
        self._policies = policies_of(rollout_weights(len(view.hand_sizes), view.rules))
        deals = max(WIDTH, rollouts // _ROLLOUTS_A_DEAL)
        self._worlds = Worlds(view, self._policies[0], deals, rng)

    def chances(self, options: Sequence[int]) -> list[float]:
        """Each option's chance of winning the round, with the same effort for all."""
        batch = self._play(options, self._rollouts)
        return list(map(float, self._round_won(batch).reshape(len(options), -1).mean(axis=1)))

    def best(self, options: Sequence[int]) -> int:
        """Spends the rollouts in passes, each on the options that are still in the running."""
        value = self._round_won if self._view.rules.target is None else self._match_won
        running, values = np.array(options), np.empty((len(options), 0))
        passes = -(-self._rollouts // _ROLLOUTS_A_PASS)
        for _ in range(passes):
            batch = self._play(running.tolist(), self._rollouts // passes)
            values = np.hstack([values, value(batch).reshape(len(running), -1)])
            stays = _still_running(values)
            running, values = running[stays], values[stays]
            if len(running) == 1:
                break
        return int(running[values.mean(axis=1).argmax()])

    def _play(self, options: Sequence[int], rollouts: int) -> Batch:
        """Every option meets the same hands and the same pile, so that most of the luck cancels."""
        blocks = max(1, rollouts // len(options) // WIDTH)
        batch = self._worlds.draw(blocks).repeated(len(options))
        batch["forced"] = np.repeat(options, blocks * WIDTH)
        batch.play_out(self._policies)
        return batch

    def _round_won(self, batch: Batch) -> Floats:
        return batch.shares()[self._view.seat, :]

    def _match_won(self, batch: Batch) -> Floats:
        """Exact where the match ends; elsewhere a lead counts for more the nearer the end is."""
        view = self._view
        totals = batch.points() + np.array(view.scores)[:, None]
        to_go = (view.rules.target or 0) - totals.max(axis=0)
        behind = totals - totals.min(axis=0)
        spread = 3 * np.sqrt(25 + np.maximum(to_go, 0))
        odds = np.where(to_go > 0, np.exp(-behind / spread), behind == 0)
        return np.asarray(odds[view.seat] / odds.sum(axis=0))


def _still_running(values: Floats) -> list[bool]:
    leader = values.mean(axis=1).argmax()
    gaps = values[leader] - values
    errors = gaps.std(axis=1) / math.sqrt(values.shape[1])
    return [
        option == leader or _expected_regret(gap, error) > _NEGLIGIBLE
        for option, (gap, error) in enumerate(zip(gaps.mean(axis=1), errors, strict=True))
    ]


def _expected_regret(gap: float, error: float) -> float:
    """By how much an option that trails by `gap`, give or take `error`, may yet prove better."""
    if not error:
        return 0.0
    return error * _NORMAL.pdf(gap / error) - gap * _NORMAL.cdf(-gap / error)
