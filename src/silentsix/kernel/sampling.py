"""Deals the hidden cards so that they agree with a `bots.belief.Belief`, and weighs each deal.

This is importance sampling. Each played card is given a slot, and each slot still held a card,
evenly among what is left; the product of the numbers of ways makes up for the order of choosing.
A dead end weighs 0. Each deal is then asked how likely the others' plays were from those hands.
"""

from typing import NamedTuple

from silentsix.kernel.block import SEATS, Stream
from silentsix.kernel.cards import ranks_of
from silentsix.kernel.chance import advanced, any_card, noise
from silentsix.kernel.compiling import compiled, inlined
from silentsix.kernel.lanes import (
    Floats,
    Ints,
    Lanes,
    Sets,
    Weights,
    Words,
    count,
    every,
    every_set,
    load,
    load_sets,
    lowest_bit,
    store,
    where,
)
from silentsix.kernel.masks import ALL, WILDS
from silentsix.kernel.policy import best_face, options_of
from silentsix.kernel.traits import Sight

# A careful player is not a copy of our policy: how often it makes our choice, another that we
# would consider, or any at all.
_AGREES, _CONSIDERS, _SLIPS = 0.55, 0.40, 0.05


class Evidence(NamedTuple):
    players: int
    kept: int
    reveals: Ints
    """Rows of `Reveal`."""
    slots: Ints
    """Rows of a slot's number, seat and `could_be`."""
    choices: Ints
    """Rows of `Choice`."""


class Samples(NamedTuple):
    """Each is `WIDTH` wide. Those by seat have `SEATS` rows for each row of the others."""

    streams: Words
    """A `Stream` for each row."""
    weights: Floats
    hands: Words
    """By seat and suit."""
    if_careless: Floats
    """By seat, the chance of its plays if it chooses at random."""
    if_careful: Floats


@compiled
def sample(evidence: Evidence, policy: Weights, samples: Samples, cards: Words) -> None:
    """Fill in `samples`, whose floats begin as 1. `cards` is scratch space, a row a slot."""
    for row in range(len(samples.streams)):
        seats, words = slice(row * SEATS, (row + 1) * SEATS), samples.streams[row]
        stream = load(words, 0), load(words, 1), load(words, 2), load(words, 3)
        held, ways = _place_reveals(evidence, cards, stream, load(samples.weights, row))
        stream = advanced(stream, len(evidence.reveals))
        ways = _fill_slots(evidence, cards, stream, held, ways, samples.hands[seats])
        store(samples.weights, row, ways)
        _judge(evidence, policy, cards, samples.if_careless[seats], samples.if_careful[seats])


@inlined
def _pick(options: Sets, stream: Stream, index: int) -> Sets:
    high_bits, low_bits = noise(advanced(stream, index))
    return any_card(options, high_bits, low_bits)


@inlined
def _place_reveals(
    evidence: Evidence, cards: Words, stream: Stream, ways: Lanes
) -> tuple[Sets, Lanes]:
    """Returns the slots that are still held, and the number of ways.

    There are never more slots than cards, so `Sets` can hold them.
    """
    held = every_set(ALL)
    for slot in range(len(cards)):
        store(cards, slot, every_set(0))
    for index in range(len(evidence.reveals)):
        card, homes = evidence.reveals[index, 0], evidence.reveals[index, 1]
        ways *= count(held & homes)
        home = _pick(held & homes, stream, index)
        held ^= home
        while homes:
            slot = lowest_bit(homes)
            homes &= homes - 1
            store(cards, slot, where(home & (1 << slot), card, load_sets(cards, slot)))
    return held, ways


@inlined
def _fill_slots(
    evidence: Evidence, cards: Words, stream: Stream, held: Sets, ways: Lanes, hands: Words
) -> Lanes:
    """Returns the number of ways."""
    free, slots = every_set(ALL), evidence.slots
    for index in range(len(slots)):
        slot, seat, could_be = slots[index, 0], slots[index, 1], slots[index, 2]
        is_held = ranks_of(held & (1 << slot)) != 0
        options = free & could_be & is_held
        card = _pick(options, stream, index)
        ways *= where(is_held, count(options), 1)
        free ^= card
        store(cards, slot, load_sets(cards, slot) | card)
        store(hands, seat, load_sets(hands, seat) | card)
    return ways


@inlined
def _judge(
    evidence: Evidence, policy: Weights, cards: Words, if_careless: Floats, if_careful: Floats
) -> None:
    for index in range(len(evidence.choices)):
        choice = evidence.choices[index]
        seat, slots, fits, face, discards = choice[0], choice[1], choice[2], choice[3], choice[4]
        hand = every_set(0)
        while slots:
            hand |= load_sets(cards, lowest_bit(slots))
            slots &= slots - 1
        hand &= ~discards
        sight = Sight(
            hand=hand,
            discards=every_set(discards),
            kept=every_set(evidence.kept),
            next_size=every(choice[5]),
            next_lacks=every_set(choice[6]),
            next_lacked=every_set(choice[7]),
            lacked_after_skip=every_set(choice[8]),
            players=evidence.players,
        )
        careless, careful = _likelihoods(sight, hand & fits, every_set(1 << face), policy)
        store(if_careless, seat, load(if_careless, seat) * careless)
        store(if_careful, seat, load(if_careful, seat) * careful)


@inlined
def _likelihoods(sight: Sight, playable: Sets, face: Sets, policy: Weights) -> tuple[Lanes, Lanes]:
    wild = face & WILDS
    careless = _one_in(playable) * where(wild, _one_in(every_set(WILDS)), 1.0)
    options = options_of(playable, policy)
    deliberate = where(options & face, _CONSIDERS * _one_in(options), 0.0)
    deliberate += where(best_face(sight, options, policy) & face, _AGREES, 0.0)
    return careless, deliberate * where(wild, _one_in(playable & WILDS), 1.0) + _SLIPS * careless


@inlined
def _one_in(cards: Sets) -> Lanes:
    return where(cards, 1.0 / count(cards), 0.0)
