"""What a play would do, as numbers that a policy can weigh. Only the seat's knowledge goes in."""

from typing import NamedTuple

from silentsix.kernel.cards import ranks_of, suits_of, with_pair
from silentsix.kernel.compiling import inlined
from silentsix.kernel.lanes import Lanes, Sets, count, where
from silentsix.kernel.masks import ALL, LAZY_RANK, PAIR_RANKS, WILD_RANK, WILDS
from silentsix.rules import Card

_LAZY_POINTS, _PAIR_POINTS = Card("R8").points, Card("R7").points


class Sight(NamedTuple):
    """What the seat to play knows. "Next" is the seat on its left."""

    hand: Sets
    discards: Sets
    kept: Sets
    next_size: Lanes
    next_lacks: Sets
    next_lacked: Sets
    lacked_after_skip: Sets
    """The same for the seat that plays after a Lazy 8."""
    players: int


class Outlook(NamedTuple):
    """What follows from a `Sight`, and is the same for every play."""

    unseen: Sets
    next_holds: Sets
    next_might_hold: Sets
    density: Lanes
    """The chance that the next seat holds any one card of `next_might_hold`."""
    drawable: Sets
    pile_size: Lanes
    suits_held: Sets
    ranks_held: Lanes
    urgency: Lanes
    """1 over the next seat's hand size."""
    nearness: Lanes
    """1 over this seat's hand size."""


class Traits(NamedTuple):
    """The first three are those of `bots.simple`. A plain card is one that is not wild."""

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
def look(sight: Sight) -> Outlook:
    unseen = ~(sight.hand | sight.discards) & ALL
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
        suits_held=suits_of(plain),
        ranks_held=with_pair(ranks_of(plain)),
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
def measure(sight: Sight, outlook: Outlook, face: Sets) -> Traits:
    own_rank = ranks_of(face)
    suit, rank = suits_of(face), with_pair(own_rank)
    fits = suit | (rank | WILD_RANK)
    skip = own_rank == LAZY_RANK
    rest = sight.hand & ~(face | WILDS)
    lacked = where(skip, sight.lacked_after_skip | -(sight.players == 2), sight.next_lacked)

    outs = count(fits & outlook.drawable)
    scarcity = where(skip, 0.0, 1.0 / (outs + 1))
    stuck = _chance_of_none(count(fits & outlook.next_might_hold) * outlook.density)
    stuck = where(skip | ranks_of(fits & outlook.next_holds), 0.0, stuck)

    follow_ups, links = count(ranks_of(rest & suit)), count(rest & rank)
    emptied_suit, emptied_rank = where(follow_ups, 0, suit), where(links, 0, rank)
    covered = (outlook.suits_held & ~emptied_suit) | (outlook.ranks_held & ~emptied_rank) | WILDS
    replies = where(skip, 0, fits & outlook.unseen)
    exposure = count(replies & ~covered) / (count(replies) + 0.01)
    gaps = count(outlook.unseen & ~covered)

    chain = skip & (follow_ups | links)
    bareness = where(sight.hand & WILDS, 0.0, outlook.nearness)
    points = where(own_rank & PAIR_RANKS, _PAIR_POINTS, count(own_rank - 1) + 1)
    points = where(skip, _LAZY_POINTS, points)
    return Traits(
        answers=count(fits & outlook.unseen & ~(lacked | WILDS)),
        follow_ups=follow_ups,
        skip=where(skip, 1.0, 0.0),
        outs=outs,
        links=links,
        ends_suit=where(follow_ups, 0.0, 1.0),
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
