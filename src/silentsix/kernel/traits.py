"""What a play would do, as numbers that a policy can weigh. Only the seat's knowledge goes in."""

from typing import NamedTuple

from silentsix.kernel.cards import matches, suit_start
from silentsix.kernel.compiling import inlined
from silentsix.kernel.lanes import Lanes, count, every, where
from silentsix.kernel.masks import ALL, FIRST_SUIT, LAZIES, PAIRS, SUIT_SIZE, WILDS
from silentsix.rules import Card

_LAZY_POINTS, _PAIR_POINTS = Card("R8").points, Card("R7").points


class Sight(NamedTuple):
    """What the seat to play knows. "Next" is the seat on its left."""

    hand: Lanes
    discards: Lanes
    kept: Lanes
    next_size: Lanes
    next_lacks: Lanes
    next_lacked: Lanes
    lacked_after_skip: Lanes
    """The same for the seat that plays after a Lazy 8."""
    players: int


class Outlook(NamedTuple):
    """What follows from a `Sight`, and is the same for every play."""

    unseen: Lanes
    next_holds: Lanes
    next_might_hold: Lanes
    density: Lanes
    """The chance that the next seat holds any one card of `next_might_hold`."""
    drawable: Lanes
    pile_size: Lanes
    suits_held: Lanes
    ranks_held: Lanes
    urgency: Lanes
    """1 over the next seat's hand size."""
    nearness: Lanes
    """1 over this seat's hand size."""


class Traits(NamedTuple):
    """The first three are those of `bots.features`. A plain card is one that is not wild."""

    answers: Lanes
    follow_ups: Lanes
    skip: Lanes
    outs: Lanes
    """Cards left to draw that would fit."""
    links: Lanes
    """Cards left in the hand with this number, or its pair."""
    ends_suit: Lanes
    """1 if no plain card of this colour is left in the hand."""
    chain: Lanes
    """1 for an 8 that a plain card in the hand could follow."""
    scarcity: Lanes
    """1 over one more than `outs`, and 0 for an 8."""
    stuck: Lanes
    """The chance that the next seat has no answer."""
    forced_draws: Lanes
    """How many cards the next seat can expect to draw."""
    exposure: Lanes
    """The share of the next seat's answers that no plain card in the hand would fit on."""
    gaps: Lanes
    """Unseen cards that no plain card in the hand would fit on."""
    points: Lanes
    # Some of the above times `urgency`,
    urgent_stuck: Lanes
    urgent_skip: Lanes
    urgent_points: Lanes
    # and times `nearness`.
    late_follow_ups: Lanes
    late_exposure: Lanes
    late_gaps: Lanes
    late_chain: Lanes
    late_links: Lanes
    # The same, but 0 while the hand holds a wild to fall back on.
    bare_exposure: Lanes
    bare_gaps: Lanes


@inlined
def _suits_among(cards: Lanes) -> Lanes:
    suits = every(0)
    for start in range(0, 4 * SUIT_SIZE, SUIT_SIZE):
        suits |= where(cards & (FIRST_SUIT << start), FIRST_SUIT << start, 0)
    return suits


@inlined
def _ranks_among(cards: Lanes) -> Lanes:
    folded = cards | (cards >> 2 * SUIT_SIZE)
    ranks = ((folded | (folded >> SUIT_SIZE)) & FIRST_SUIT) * WILDS
    return ranks | where(ranks & PAIRS, PAIRS, 0)


@inlined
def look(sight: Sight) -> Outlook:
    unseen = ALL & ~(sight.hand | sight.discards)
    # With one opponent, a card that was not reshuffled and is not ours can only be theirs.
    holds = unseen & sight.kept & -(sight.players == 2)
    might_hold = unseen & ~(sight.next_lacks | holds)
    drawable = unseen & ~sight.kept
    plain = sight.hand & ~WILDS
    return Outlook(
        unseen=unseen,
        next_holds=holds,
        next_might_hold=might_hold,
        density=(sight.next_size - count(holds)) / (count(might_hold) + 0.01),
        drawable=drawable,
        pile_size=count(drawable) + 1.0,
        suits_held=_suits_among(plain),
        ranks_held=_ranks_among(plain),
        urgency=1.0 / (sight.next_size + 0.01),
        nearness=1.0 / (count(sight.hand) + 0.01),
    )


@inlined
def _chance_of_none(expected: Lanes) -> Lanes:
    """Of four tries with this many hits expected in all: cheap, and near enough for any hand."""
    miss = where(expected < 4.0, 1.0 - expected * 0.25, 0.0)
    miss *= miss
    return miss * miss


@inlined
def measure(sight: Sight, outlook: Outlook, face: Lanes) -> Traits:
    card = 1 << face
    suit, rank = matches(face)
    fits = suit | rank | WILDS
    skip = card & LAZIES
    rest = sight.hand & ~(card | WILDS)
    lacked = where(skip, sight.lacked_after_skip | -(sight.players == 2), sight.next_lacked)

    outs = count(fits & outlook.drawable)
    scarcity = where(skip, 0.0, 1.0 / (outs + 1))
    stuck = _chance_of_none(count(fits & outlook.next_might_hold) * outlook.density)
    stuck = where(skip | (fits & outlook.next_holds), 0.0, stuck)

    emptied_suit, emptied_rank = where(rest & suit, 0, suit), where(rest & rank, 0, rank)
    covered = (outlook.suits_held & ~emptied_suit) | (outlook.ranks_held & ~emptied_rank) | WILDS
    replies = where(skip, 0, fits & outlook.unseen)
    exposure = count(replies & ~covered) / (count(replies) + 0.01)
    gaps = count(outlook.unseen & ~covered)

    follow_ups, links = count(rest & suit), count(rest & rank)
    chain = where(skip, rest & fits, 0)
    bareness = where(sight.hand & WILDS, 0.0, outlook.nearness)
    points = where(card & PAIRS, _PAIR_POINTS, face - suit_start(face) + 1)
    points = where(skip, _LAZY_POINTS, points)
    return Traits(
        answers=count(fits & outlook.unseen & ~(lacked | WILDS)),
        follow_ups=follow_ups,
        skip=where(skip, 1.0, 0.0),
        outs=outs,
        links=links,
        ends_suit=where(emptied_suit, 1.0, 0.0),
        chain=where(chain, 1.0, 0.0),
        scarcity=scarcity,
        stuck=stuck,
        forced_draws=stuck * outlook.pile_size * scarcity,
        exposure=exposure,
        gaps=gaps,
        points=points,
        urgent_stuck=stuck * outlook.urgency,
        urgent_skip=where(skip, outlook.urgency, 0.0),
        urgent_points=points * outlook.urgency,
        late_follow_ups=follow_ups * outlook.nearness,
        late_exposure=exposure * outlook.nearness,
        late_gaps=gaps * outlook.nearness,
        late_chain=where(chain, outlook.nearness, 0.0),
        late_links=links * outlook.nearness,
        bare_exposure=exposure * bareness,
        bare_gaps=gaps * bareness,
    )
