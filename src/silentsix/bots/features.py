"""What a play would do, as a few small whole numbers that a bot can weigh."""

from typing import NamedTuple

from silentsix.rules import Card, Play, View
from silentsix.rules.cards import LAZY, fitting
from silentsix.rules.events import Cause, Dealt, Drew, Played
from silentsix.rules.round import seat_after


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
