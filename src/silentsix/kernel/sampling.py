"""Deals the hidden cards so that they agree with a `bots.belief.Belief`, and weighs each deal.

This is importance sampling. Each played card is given a slot, and each slot still held a card,
evenly among what is left; the product of the numbers of ways makes up for the order of choosing.
A dead end weighs 0. Each deal is then asked how likely the others' plays were from those hands.
"""

from typing import NamedTuple

from silentsix.kernel.block import SEATS
from silentsix.kernel.chance import STRIDE, any_bit, noise
from silentsix.kernel.compiling import compiled, inlined
from silentsix.kernel.lanes import Floats, Ints, Lanes, count, every, load, lowest_bit, store, where
from silentsix.kernel.masks import WILDS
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

    streams: Ints
    weights: Floats
    hands: Ints
    if_careless: Floats
    """By seat, the chance of its plays if it chooses at random."""
    if_careful: Floats


@compiled
def sample(evidence: Evidence, policy: Floats, samples: Samples, cards: Ints) -> None:
    """Fill in `samples`, given its `streams`. `cards` is scratch space, a row for each slot."""
    for row in range(len(samples.streams)):
        seats = slice(row * SEATS, (row + 1) * SEATS)
        stream = noise(load(samples.streams, row))
        held, ways = _place_reveals(evidence, cards, stream)
        stream += len(evidence.reveals) * STRIDE
        ways *= _fill_slots(evidence, cards, stream, held, samples.hands[seats])
        store(samples.weights, row, ways)
        _judge(evidence, policy, cards, samples.if_careless[seats], samples.if_careful[seats])


@inlined
def _place_reveals(evidence: Evidence, cards: Ints, stream: Lanes) -> tuple[Lanes, Lanes]:
    """Returns the slots that are still held, and the number of ways."""
    held, ways = every(-1), every(1.0)
    for slot in range(len(cards)):
        store(cards, slot, every(0))
    for index in range(len(evidence.reveals)):
        card, homes = evidence.reveals[index, 0], evidence.reveals[index, 1]
        stream += STRIDE
        ways *= count(held & homes)
        home = any_bit(held & homes, noise(stream))
        held &= ~(1 << home)
        while homes:
            slot = lowest_bit(homes)
            homes &= homes - 1
            store(cards, slot, where(home == slot, card, load(cards, slot)))
    return held, ways


@inlined
def _fill_slots(evidence: Evidence, cards: Ints, stream: Lanes, held: Lanes, hands: Ints) -> Lanes:
    """Returns the number of ways."""
    free, ways, slots = every(-1), every(1.0), evidence.slots
    for index in range(len(slots)):
        slot, seat, could_be = slots[index, 0], slots[index, 1], slots[index, 2]
        is_held = (held & (1 << slot)) != 0
        options = free & could_be & is_held
        stream += STRIDE
        card = options & (1 << any_bit(options, noise(stream)))
        ways *= where(is_held, count(options), 1)
        free ^= card
        store(cards, slot, load(cards, slot) | card)
        store(hands, seat, load(hands, seat) | card)
    return ways


@inlined
def _judge(
    evidence: Evidence, policy: Floats, cards: Ints, if_careless: Floats, if_careful: Floats
) -> None:
    for index in range(len(evidence.choices)):
        choice = evidence.choices[index]
        seat, slots, fits, face, discards = choice[0], choice[1], choice[2], choice[3], choice[4]
        hand = every(0)
        while slots:
            hand |= load(cards, lowest_bit(slots))
            slots &= slots - 1
        hand &= ~discards
        sight = Sight(
            hand=hand,
            discards=every(discards),
            kept=every(evidence.kept),
            next_size=every(choice[5]),
            next_lacks=every(choice[6]),
            next_lacked=every(choice[7]),
            lacked_after_skip=every(choice[8]),
            players=evidence.players,
        )
        careless, careful = _likelihoods(sight, hand & fits, face, policy)
        store(if_careless, seat, load(if_careless, seat) * careless)
        store(if_careful, seat, load(if_careful, seat) * careful)


@inlined
def _likelihoods(sight: Sight, playable: Lanes, face: int, policy: Floats) -> tuple[Lanes, Lanes]:
    is_wild = every((1 << face) & WILDS)
    careless = _one_in(playable) * where(is_wild, _one_in(every(WILDS)), 1.0)
    options = options_of(playable, policy)
    deliberate = where(options & (1 << face), _CONSIDERS * _one_in(options), 0.0)
    deliberate += where(best_face(sight, options, policy) == face, _AGREES, 0.0)
    return careless, deliberate * where(is_wild, _one_in(playable & WILDS), 1.0) + _SLIPS * careless


@inlined
def _one_in(mask: Lanes) -> Lanes:
    return where(mask, 1.0 / count(mask), 0.0)
