"""A bot that scores each play by weighing its features, and takes the best."""

from random import Random
from typing import ClassVar

from silentsix.bots.features import Features, measure
from silentsix.rules import Move, Play, View

LONG_ROUND_REBUILDS = 3
"""From this many rebuilds of the draw pile on, a bot steers clear of the stalemate."""


class HeuristicBot:
    """Uses no chance: of equal plays it takes the first in deck order, then colour order."""

    weights: ClassVar[Features]

    def choose(self, view: View, rng: Random) -> Move:
        if len(view.legal_moves) == 1:
            return view.legal_moves[0]
        plays = [move for move in view.legal_moves if isinstance(move, Play)]
        if view.rebuilds >= LONG_ROUND_REBUILDS:
            plays = _without_circling(view, plays)
        return max(plays, key=lambda play: self._score(view, play))

    def _score(self, view: View, play: Play) -> int:
        features = measure(view, play)
        return sum(weight * value for weight, value in zip(self.weights, features, strict=True))


def _without_circling(view: View, plays: list[Play]) -> list[Play]:
    """The plain cards if any fit, or else the wilds that keep the colour in force.

    Wilds circle when each player names a colour that the next one lacks. A colour that stays
    the same goes round the table until it reaches someone who holds it.
    """
    plain = [play for play in plays if not play.card.is_wild]
    return plain or [play for play in plays if play.color is view.color]
