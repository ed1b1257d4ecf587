"""A bot that a small child can beat."""

from silentsix.bots.features import Features
from silentsix.bots.heuristic import HeuristicBot


class GentleBot(HeuristicBot):
    """Spends its wilds at once, as a beginner does, and leaves the next player an easy card."""

    weights = Features(
        # With no wild in reserve, it is the one who ends up drawing.
        wild=100,
        # The next player gets to play rather than draw.
        answers=1,
        # Its long colours are left over for the end, when they are hard to get rid of.
        follow_ups=-1,
        # Being skipped is no fun.
        skip=-2,
    )
