"""How the expert imagines a careful player, itself included, going on from a position."""

from silentsix.rules import Rules

# Weights for `kernel.traits.Traits`, from `lab.tuning`. The columns are for a round with two
# players, a round with more, a match with two, and a match with more.
_WEIGHTS = {
    "answers": (-0.77, -0.83, -0.29, -0.53),
    "follow_ups": (-0.19, 1.09, 0.76, 1.12),
    "skip": (3.03, 3.77, 3.47, 3.1),
    "outs": (-0.75, -0.28, -0.65, -0.21),
    "links": (-2.14, 1.25, -0.93, 1.06),
    "ends_suit": (-0.85, -5.83, -0.23, 0.03),
    "chain": (-1.16, 0.31, 3.61, 1.65),
    "stuck": (0.21, 2.57, 3.66, 4.94),
    "forced_draws": (0.2, 0.03, 0.54, 1.19),
    "exposure": (-11.92, -9.7, -4.03, -8.47),
    "gaps": (1.3, -0.72, 1.15, 0.01),
    "points": (0.15, 0.28, 0.96, 1.21),
    "urgent_stuck": (39.33, 26.44, 42.19, 29.55),
    "urgent_skip": (6.4, 1.81, -8.81, -3.12),
    "urgent_points": (-0.25, -0.87, 0.68, 0.9),
    "late_follow_ups": (3.62, -0.79, -1.08, 0.59),
    "late_exposure": (-44.48, -22.31, -41.54, -19.28),
    "late_gaps": (2.09, -1.28, -1.32, -2.4),
    "wild": (-1.0, -1.0, -1.0, -1.0),
}


def rollout_weights(players: int, rules: Rules) -> dict[str, float]:
    column = (players > 2) + 2 * (rules.target is not None)
    return {name: weights[column] for name, weights in _WEIGHTS.items()}
