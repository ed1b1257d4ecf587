"""Improves the expert's rollout policy by an evolution strategy, and prints the weights.

Run `python -m silentsix.lab.tuning PLAYERS`, and copy the result into `bots/search.py`.
Half of the rounds are against the policy itself and half against `random`; `clever` is kept out,
so that it stays a fair test.
"""

import argparse

import numpy as np

from silentsix.bots.search import rollout_weights
from silentsix.kernel.batch import Batch
from silentsix.kernel.chance import key_of
from silentsix.kernel.lanes import Floats
from silentsix.kernel.policy import WEIGHTS, policies_of
from silentsix.rules import Rules

_ROUNDS = 4096
_PAIRS = 16
_RANDOM, _CANDIDATE, _RIVAL = range(3)
_STEPS = dict.fromkeys(WEIGHTS, 2.0) | {
    **dict.fromkeys(["answers", "outs", "gaps", "points", "forced_draws"], 0.3),
    **dict.fromkeys(["follow_ups", "links", "late_gaps", "bare_gaps", "urgent_points"], 0.8),
    **dict.fromkeys(["stuck", "exposure", "urgent_skip", "late_links"], 4.0),
    **dict.fromkeys(["urgent_stuck", "late_exposure", "bare_exposure", "late_chain"], 8.0),
    "scarcity": 20.0,
    "wild": 0.0,
}
"""How far a weight must move to matter about as much as the others."""


def _fitness(weights: Floats, rival: Floats, players: int, is_match: bool, key: int) -> float:
    numbers = np.arange(_ROUNDS)
    batch = Batch(_ROUNDS, players, Rules())
    rivals = np.where(numbers < _ROUNDS // 2, _RIVAL, _RANDOM)
    batch["styles"] = [np.full(_ROUNDS, _CANDIDATE), *[rivals] * (players - 1)]
    batch.deal(numbers, key, ~key, first=key % players)
    batch.play_out(np.array([weights, rival], np.float32))
    if is_match:
        points = batch.points()
        return float(points[1:].mean() - points[0].mean())
    return float(batch.shares()[0].mean())


def tune(players: int, is_match: bool, generations: int, seed: int) -> dict[str, float]:
    rng = np.random.default_rng(seed)
    rules = Rules(target=100 if is_match else None)
    weights, steps = policies_of(rollout_weights(players, rules), _STEPS)
    for generation in range(generations):
        nudges = rng.standard_normal((_PAIRS, len(weights))) * steps
        gains = np.empty(_PAIRS)
        for pair, nudge in enumerate(nudges):
            # Both sides of a pair play the same deals, so that most of the luck cancels.
            trial = (weights, players, is_match, key_of("tuning", seed, generation, pair))
            gains[pair] = _fitness(weights + nudge, *trial) - _fitness(weights - nudge, *trial)
        pace = 1 - generation / generations
        weights = weights + pace * gains @ nudges / (_PAIRS * np.sqrt(np.mean(gains**2)))
    return {name: round(float(weight), 2) for name, weight in zip(WEIGHTS, weights, strict=True)}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("players", type=int, choices=[2, 3, 4])
    parser.add_argument("--match", action="store_true", help="play for points, not to go out")
    parser.add_argument("--generations", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    print(tune(args.players, args.match, args.generations, args.seed))
