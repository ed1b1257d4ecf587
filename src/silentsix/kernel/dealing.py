"""Deals rounds."""

from silentsix.kernel.block import Block, House, block_at
from silentsix.kernel.cards import ranks_of, seat_after, set_seat
from silentsix.kernel.chance import advanced, any_card, noise, scrambled
from silentsix.kernel.compiling import compiled, inlined
from silentsix.kernel.lanes import Lanes, Sets, Words, every, every_set, lanes_with
from silentsix.kernel.masks import ALL, WILDS


@compiled
def deal(blocks: Words, house: House) -> None:
    """Deal blocks that are blank but for `turn`, `styles` and a number in each stream."""
    for index in range(len(blocks)):
        rounds = block_at(blocks, index)
        rounds.pile_stream = scrambled(rounds.pile_stream)
        rounds.choice_stream = scrambled(rounds.choice_stream)
        rounds.pile = every_set(ALL)
        for place in range(house.players):
            before = rounds.pile
            for _ in range(house.hand_size):
                _take_card(rounds, every(-1))
            seat = seat_after(rounds.turn, house.players, place)
            set_seat(rounds.hands, seat, house.players, before ^ rounds.pile)
        rounds.largest_hand = every(house.hand_size)
        _turn_up_starter(rounds)


@inlined
def _take_card(rounds: Block, takes: Lanes) -> Sets:
    # Only the lanes that take one move on: a round must not depend on its neighbours.
    rounds.pile_stream = advanced(rounds.pile_stream, takes & 1)
    high_bits, low_bits = noise(rounds.pile_stream)
    card = any_card(rounds.pile, high_bits, low_bits) & takes
    rounds.pile ^= card
    return card


@inlined
def _turn_up_starter(rounds: Block) -> None:
    waiting = every(-1)
    while lanes_with(waiting):
        card = _take_card(rounds, waiting)
        rounds.buried |= card & WILDS
        rounds.top |= card & ~WILDS
        waiting = ranks_of(rounds.top) == 0
    rounds.face = rounds.top
