"""A bot that plays to win."""

from silentsix.bots.features import Features
from silentsix.bots.heuristic import HeuristicBot


class CleverBot(HeuristicBot):
    """Saves its wilds, and plays what the next player is least likely to answer."""

    weights = Features(
        # A wild fits on anything, so it is worth most when nothing else does. This outweighs
        # all the rest together.
        wild=-100,
        # A player with no answer draws until one turns up, often several cards.
        answers=-2,
        # If the colour lasts until its next turn, it can play again without drawing.
        follow_ups=1,
        # An opponent who misses a turn sheds no card.
        skip=2,
    )
