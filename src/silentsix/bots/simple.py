"""The bots that look no further than one play: `random`, `clever` and `gentle`."""

from random import Random
from typing import ClassVar, NamedTuple

from silentsix.rules import COLORS, Card, Move, Play, View
from silentsix.rules.cards import LAZY, fitting
from silentsix.rules.events import Cause, Dealt, Drew, Played
from silentsix.rules.round import PLAYS, seat_after


class RandomBot:
    """The yardstick: an even choice among the cards that fit, then of a colour for a wild."""

    def choose(self, view: View, rng: Random) -> Move:
        moves = view.legal_moves
        if len(moves) < len(COLORS):  # Too few for a wild, so each is a card or the only move.
            return rng.choice(moves) if type(moves[0]) is Play else moves[0]
        ways = PLAYS[view.seat][rng.choice(view.playable)]
        return rng.choice(ways) if len(ways) > 1 else ways[0]


class Features(NamedTuple):
    """The measures of one play. A bot's weights have the same shape."""

    wild: int
    """1 for a Wild 1."""
    answers: int
    """How many plain cards the opponent who plays next might be holding to go on it."""
    follow_ups: int
    """How many plain cards of the colour that it leaves in force stay in the bot's hand."""
    skip: int
    """1 for a Lazy 8."""


def measure(view: View, play: Play) -> Features:
    card = play.card
    color = play.color or card.color
    skip = card.number == LAZY
    following = seat_after(view.seat, len(view.hand_sizes), 1 + skip)
    answers: frozenset[Card] = frozenset()
    # With two players an 8 comes straight back, so nobody gets to answer it.
    if following != view.seat:
        answers = fitting(card, color).difference(view.hand, view.discards, lacked(view, following))
    return Features(
        wild=int(card.is_wild),
        answers=sum(not answer.is_wild for answer in answers),
        follow_ups=sum(
            held.color is color and held is not card and not held.is_wild for held in view.hand
        ),
        skip=int(skip),
    )


def lacked(view: View, seat: int) -> frozenset[Card]:
    """The cards that would have saved `seat` from its latest draw on a turn.

    Whoever can play must play, so it held none of them then. Only a penalty card can have
    changed that since, which is rare enough to ignore.
    """
    drew = False
    for event in reversed(view.history):
        if not drew:
            drew = isinstance(event, Drew) and event.seat == seat and event.cause is Cause.TURN
        elif isinstance(event, Played):
            return fitting(event.card, event.color)
        elif isinstance(event, Dealt):
            return fitting(event.starter, event.starter.color)
    return frozenset()


LONG_ROUND_REBUILDS = 3
"""From this many rebuilds of the draw pile on, a bot steers clear of the stalemate."""


class HeuristicBot:
    """Takes the play whose features weigh most; of equals, the first in deck and colour order."""

    weights: ClassVar[Features]

    def choose(self, view: View, rng: Random) -> Move:
        if len(view.legal_moves) == 1:
            return view.legal_moves[0]
        plays = [move for move in view.legal_moves if isinstance(move, Play)]
        if view.rebuilds >= LONG_ROUND_REBUILDS:
            plays = without_circling(view, plays)
        return max(plays, key=lambda play: self._score(view, play))

    def _score(self, view: View, play: Play) -> int:
        features = measure(view, play)
        return sum(weight * value for weight, value in zip(self.weights, features, strict=True))


def without_circling(view: View, plays: list[Play]) -> list[Play]:
    """The plain cards if any fit, or else the wilds that keep the colour in force.

    Wilds circle when each player names a colour that the next one lacks. A colour that stays
    the same goes round the table until it reaches someone who holds it.
    """
    plain = [play for play in plays if not play.card.is_wild]
    return plain or [play for play in plays if play.color is view.color]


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
