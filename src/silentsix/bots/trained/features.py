"""The net's inputs: the position that a play would leave, with the colours in a canonical order.

This is plain Python that Numba can also compile, so the bot and its training run the same code.
Sets of cards are masks. A place is 0 for the draw pile, then the other seats clockwise.
"""

from collections.abc import MutableSequence
from typing import NamedTuple

from silentsix.kernel.masks import (
    ALL,
    FITS,
    LAZY_RANK,
    PAIR_RANKS,
    SUIT_SIZE,
    TALKATIVE_RANK,
    WILDS,
)
from silentsix.rules import DECK

SIZE = 220
FIRST_SIZE = 208
"""Nets of earlier releases have only these first inputs, and not the scores."""
PLACES = 4
CARDS = len(FITS)

_SUIT = (1 << SUIT_SIZE) - 1
_POINTS = tuple(card.points for card in DECK[:SUIT_SIZE])
_FITTING_PASSES = 4
_TINY = 1e-6

Floats = MutableSequence[float]


class Position(NamedTuple):
    """What the seat to play knows."""

    players: int
    hand: int
    discards: int
    top_rank: int
    """As a mask."""
    sizes: tuple[int, ...]
    """By place."""
    ruled_out: tuple[int, ...]
    """By place, the cards that cannot be there."""
    rebuilds: int
    draw_one: bool
    race: bool
    target: int = 0
    """0 to play for the round alone."""
    scores: tuple[int, ...] = (0, 0, 0, 0)
    """This seat's, then by place."""


def locate(position: Position, odds: Floats) -> None:
    """Sets `odds[place * CARDS + card]`, from zero, to the chance that the card is there.

    Scales by place and by card in turn, until the places add up to about their sizes.
    """
    for place in range(position.players):
        possible = ~(position.hand | position.discards | position.ruled_out[place])
        for card in range(CARDS):
            odds[place * CARDS + card] = possible >> card & 1
    for _ in range(_FITTING_PASSES):
        for place in range(position.players):
            total = _TINY
            for card in range(CARDS):
                total += odds[place * CARDS + card]
            scale = position.sizes[place] / total
            for card in range(CARDS):
                odds[place * CARDS + card] *= scale
        for card in range(CARDS):
            total = odds[card] + odds[CARDS + card] + odds[2 * CARDS + card]
            scale = 1 / (total + odds[3 * CARDS + card] + _TINY)
            for place in range(PLACES):
                odds[place * CARDS + card] *= scale


def describe(position: Position, odds: Floats, face: int, out: Floats) -> None:
    """Fills `out`, which is `SIZE` zeros, for the play with this `masks.face_of`."""
    suit, rank = divmod(face, SUIT_SIZE)
    plain = position.hand & ~(WILDS | 1 << face)
    wilds = (position.hand & WILDS).bit_count() - (rank == 0)
    others = position.players - 1
    skips = 1 if 1 << rank == LAZY_RANK else 0
    rival = 1 + skips % others

    out[rank] = 1
    at = SUIT_SIZE
    for each in _suits_in_order(suit, plain):
        at = _put_suit(position, odds, plain, rival, each, out, at)
    at = _put_hand(odds, plain, wilds, rival, face, out, at)
    at = _put_table(position, odds, rival, face, out, at)
    for turn in range(others):
        place = 1 + (turn + skips) % others
        size = position.sizes[place]
        stuck, has_wilds = _chance_of_none(odds, place, FITS[face]), _expected(odds, place, WILDS)
        at = _put(out, at, (size / 8, 1 / size, stuck, stuck / size, has_wilds))
    if position.target:
        _put_scores(position, odds, plain, wilds, out, FIRST_SIZE)


def _suits_in_order(first: int, plain: int) -> tuple[int, int, int, int]:
    """The colour that the play leaves, then the others from the longest in the hand down."""
    a, b, c = _key(first ^ 1, plain), _key(first ^ 2, plain), _key(first ^ 3, plain)
    high, low = max(a, b, c), min(a, b, c)
    return first, high % 4, (a + b + c - high - low) % 4, low % 4


def _key(suit: int, plain: int) -> int:
    ranks = plain >> suit * SUIT_SIZE & _SUIT
    return (ranks.bit_count() << SUIT_SIZE | ranks) * 4 + suit


def _put_suit(
    position: Position, odds: Floats, plain: int, rival: int, suit: int, out: Floats, at: int
) -> int:
    held = rivals = piled = lasts = 0.0
    for card in range(suit * SUIT_SIZE + 1, (suit + 1) * SUIT_SIZE):
        is_held, with_rival, in_pile = plain >> card & 1, odds[rival * CARDS + card], odds[card]
        out[at], out[at + 1], out[at + 2] = is_held, with_rival, in_pile
        held, rivals, piled = held + is_held, rivals + with_rival, piled + in_pile
        lasts += odds[(position.players - 1) * CARDS + card]
        at += 3
    spent = (position.discards >> suit * SUIT_SIZE + 1 & _SUIT >> 1).bit_count()
    return _put(out, at, (held / 3, min(held, 1.0), rivals / 3, piled / 4, lasts / 3, spent / 4))


def _put_hand(
    odds: Floats, plain: int, wilds: int, rival: int, face: int, out: Floats, at: int
) -> int:
    """How well the cards that are left go on this play, on each other, and on the replies to it."""
    covered, linked, rest = WILDS, 0, plain
    while rest:
        card = _lowest(rest)
        rest &= rest - 1
        covered |= FITS[card]
        linked += (FITS[card] & plain).bit_count() > 1
    fits, size = FITS[face], plain.bit_count() + wilds
    replies = _expected(odds, rival, fits & ~WILDS)
    threats = _expected(odds, rival, fits & ~covered)
    eights = plain & WILDS * LAZY_RANK
    values = (
        size / 8,
        1 / (size + 0.5),
        _flag(size == 1),
        wilds / 2,
        _flag(wilds > 0),
        _flag(fits & plain != 0),
        (fits & plain).bit_count() / 3,
        linked / (size + 0.5),
        eights.bit_count() / 2,
        (plain & WILDS * PAIR_RANKS).bit_count() / 2,
        replies / 3,
        threats / (replies + 0.1),
        _chance_of_none(odds, rival, fits & ~covered),
        _expected(odds, rival, ALL & ~covered) / 3,
        _expected(odds, 0, ALL & ~covered) / 6,
    )
    return _put(out, at, values)


def _put_table(
    position: Position, odds: Floats, rival: int, face: int, out: Floats, at: int
) -> int:
    pile, outs = position.sizes[0], _expected(odds, 0, FITS[face])
    stuck = _chance_of_none(odds, rival, FITS[face])
    is_race = position.race and position.top_rank == 1 << face % SUIT_SIZE == TALKATIVE_RANK
    values = (
        pile / 16,
        1 / (pile + 1),
        outs / 6,
        _expected(odds, 0, WILDS) / 2,
        stuck * (pile + 1) / (outs + 1) / 4,
        stuck * _chance_of_none(odds, 0, FITS[face]),
        _flag(is_race),
        _flag(position.rebuilds > 0),
        position.rebuilds / 10,
        _flag(position.draw_one),
    )
    return _put(out, at, values)


def _put_scores(
    position: Position, odds: Floats, plain: int, wilds: int, out: Floats, at: int
) -> int:
    """The lowest score wins, and the highest ends the match."""
    scores, target = position.scores, position.target
    best = worst = 1
    for place in range(2, position.players):
        best = place if scores[place] < scores[best] else best
        worst = place if scores[place] > scores[worst] else worst
    held, bests, worsts = float(wilds * _POINTS[0]), 0.0, 0.0
    for card in range(CARDS):
        points = _POINTS[card % SUIT_SIZE]
        held += (plain >> card & 1) * points
        bests += odds[best * CARDS + card] * points
        worsts += odds[worst * CARDS + card] * points
    lead, room, their_room = scores[best] - scores[0], target - scores[0], target - scores[worst]
    values = (
        1.0,
        _capped(lead / 50),
        lead / (abs(lead) + min(room, their_room) + 1),
        _capped(room / 100),
        _capped(their_room / 100),
        held / 30,
        bests / 30,
        _flag(held >= room),
        _capped((lead - held) / 30),
        _capped((lead + bests) / 30),
        _capped((room - held) / 30) / 2,
        _capped((their_room - worsts) / 30) / 2,
    )
    return _put(out, at, values)


def _capped(value: float) -> float:
    return max(-2.0, min(value, 2.0))


def _expected(odds: Floats, place: int, cards: int) -> float:
    total = 0.0
    while cards:
        total += odds[place * CARDS + _lowest(cards)]
        cards &= cards - 1
    return total


def _chance_of_none(odds: Floats, place: int, cards: int) -> float:
    chance = 1.0
    while cards:
        chance *= 1 - odds[place * CARDS + _lowest(cards)]
        cards &= cards - 1
    return chance


def _flag(is_set: bool) -> float:
    return 1.0 if is_set else 0.0


def _lowest(cards: int) -> int:
    return (cards - 1 & ~cards).bit_count()


def _put(out: Floats, at: int, values: tuple[float, ...]) -> int:
    for value in values:
        out[at] = value
        at += 1
    return at
