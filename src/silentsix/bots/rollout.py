"""How the expert imagines a careful player, itself included, going on from a position."""

from silentsix.rules import Rules

# Weights for `kernel.traits.Traits`, from `lab.tuning`. The columns are for a round with two
# players, a round with more, a match with two, and a match with more.
_WEIGHTS = {
    "answers": (-0.75, -1.19, -0.29, -0.53),
    "follow_ups": (-0.65, 2.11, 0.76, 1.12),
    "skip": (5.14, -1.25, 3.47, 3.1),
    "outs": (-1.87, -0.4, -0.65, -0.21),
    "links": (-5.14, 4.23, -0.93, 1.06),
    "ends_suit": (-0.31, -6.75, -0.23, 0.03),
    "chain": (-7.72, 10.83, 3.61, 1.65),
    "stuck": (11.93, 11.84, 3.66, 4.94),
    "forced_draws": (0.48, 0.34, 0.54, 1.19),
    "exposure": (-20.18, -20.85, -4.03, -8.47),
    "gaps": (2.02, -1.91, 1.15, 0.01),
    "points": (0.75, 0.61, 0.96, 1.21),
    "urgent_stuck": (53.78, 48.01, 42.19, 29.55),
    "urgent_skip": (23.36, 11.84, -8.81, -3.12),
    "urgent_points": (-1.16, -1.38, 0.68, 0.9),
    "late_follow_ups": (8.4, -4.22, -1.08, 0.59),
    "late_exposure": (-119.16, -67.62, -41.54, -19.28),
    "late_gaps": (0.94, -3.19, -1.32, -2.4),
    "scarcity": (21.3, 11.0, 0.0, 0.0),
    "late_chain": (51.04, 12.0, 0.0, 0.0),
    "late_links": (-3.0, -2.48, 0.0, 0.0),
    "bare_exposure": (97.38, 32.94, 0.0, 0.0),
    "bare_gaps": (0.6, -5.38, 0.0, 0.0),
    "wild": (-1.0, -1.0, -1.0, -1.0),
}


def rollout_weights(players: int, rules: Rules) -> dict[str, float]:
    column = (players > 2) + 2 * (rules.target is not None)
    return {name: weights[column] for name, weights in _WEIGHTS.items()}
