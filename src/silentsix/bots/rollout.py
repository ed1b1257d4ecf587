"""How the expert imagines a careful player, itself included, going on from a position."""

from silentsix.rules import Rules

# Weights for `kernel.traits.Traits`, from `lab.tuning`. The columns are for a round with two
# players, a round with more, a match with two, and a match with more.
_WEIGHTS = {
    "answers": (-0.75, -1.19, -0.16, -0.71),
    "follow_ups": (-0.65, 2.11, 0.9, 3.47),
    "skip": (5.14, -1.25, 4.57, -0.45),
    "outs": (-1.87, -0.4, -1.42, -0.5),
    "links": (-5.14, 4.23, 0.21, 0.49),
    "ends_suit": (-0.31, -6.75, 1.33, 3.11),
    "chain": (-7.72, 10.83, 0.19, 3.36),
    "stuck": (11.93, 11.84, 13.46, 13.43),
    "forced_draws": (0.48, 0.34, -0.41, 2.44),
    "exposure": (-20.18, -20.85, -13.33, -13.27),
    "gaps": (2.02, -1.91, 1.89, -1.69),
    "points": (0.75, 0.61, 2.08, 3.29),
    "urgent_stuck": (53.78, 48.01, 120.81, 54.16),
    "urgent_skip": (23.36, 11.84, -23.27, -13.26),
    "urgent_points": (-1.16, -1.38, 2.18, 3.23),
    "late_follow_ups": (8.4, -4.22, 3.7, -2.11),
    "late_exposure": (-119.16, -67.62, -83.55, -39.11),
    "late_gaps": (0.94, -3.19, -1.56, -7.27),
    "scarcity": (21.3, 11.0, 42.17, 18.21),
    "late_chain": (51.04, 12.0, 101.3, -11.42),
    "late_links": (-3.0, -2.48, -29.77, 9.62),
    "bare_exposure": (97.38, 32.94, 25.2, 29.59),
    "bare_gaps": (0.6, -5.38, 2.63, 2.05),
    "wild": (-1.0, -1.0, -1.0, -1.0),
}


def rollout_weights(players: int, rules: Rules) -> dict[str, float]:
    column = (players > 2) + 2 * (rules.target is not None)
    return {name: weights[column] for name, weights in _WEIGHTS.items()}
