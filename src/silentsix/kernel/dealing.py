"""Deals rounds."""

from silentsix.kernel.block import Block, House, block_at
from silentsix.kernel.cards import with_seat, wrapped
from silentsix.kernel.chance import STRIDE, any_bit, noise
from silentsix.kernel.compiling import compiled, inlined
from silentsix.kernel.lanes import Ints, Lanes, every, lanes_with, where
from silentsix.kernel.masks import ALL, WILDS


@compiled
def deal(blocks: Ints, house: House) -> None:
    """Deal blocks that are blank but for `turn`, `styles` and a number in each stream."""
    for index in range(len(blocks)):
        rounds = block_at(blocks, index)
        rounds.pile_stream = noise(rounds.pile_stream)
        rounds.choice_stream = noise(rounds.choice_stream)
        rounds.pile = every(ALL)
        for place in range(house.players):
            before = rounds.pile
            for _ in range(house.hand_size):
                rounds.pile ^= 1 << _next_card(rounds)
            seat = wrapped(rounds.turn + place, house.players)
            rounds.hands = with_seat(rounds.hands, seat, before ^ rounds.pile)
        rounds.largest_hand = every(house.hand_size)
        _turn_up_starter(rounds)


@inlined
def _next_card(rounds: Block) -> Lanes:
    rounds.pile_stream += STRIDE
    return any_bit(rounds.pile, noise(rounds.pile_stream))


@inlined
def _turn_up_starter(rounds: Block) -> None:
    stream = rounds.pile_stream
    waiting = every(-1)
    while lanes_with(waiting):
        face = _next_card(rounds)
        card = (1 << face) & waiting
        rounds.pile ^= card
        rounds.buried |= card & WILDS
        rounds.top |= card & ~WILDS
        rounds.face = where(waiting, face, rounds.face)
        # A round's stream must not depend on how long its neighbours take.
        stream = where(waiting, rounds.pile_stream, stream)
        waiting = rounds.top == 0
    rounds.pile_stream = stream
