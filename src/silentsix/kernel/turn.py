"""One move in every round of a table. This is the only part of `rules` that is written twice.

Each lane plays, draws, passes or rests, and all of them run the same instructions: a part that
does not apply to a lane is given an empty mask there.
"""

from silentsix.kernel.block import Block, House, Pending, block_at, pending_at
from silentsix.kernel.cards import fits_on, of_seat, with_seat, wrapped
from silentsix.kernel.chance import STRIDE, any_below, any_bit, noise
from silentsix.kernel.compiling import inlined
from silentsix.kernel.lanes import Floats, Ints, Lanes, count, where
from silentsix.kernel.masks import LAZIES, SILENTS, SUIT_SIZE, TALKATIVES, WILDS
from silentsix.kernel.policy import choose, remember
from silentsix.rules import COLORS
from silentsix.rules.transitions import STALEMATE_REBUILDS

_COLORS = len(COLORS)


@inlined
def step(table: Ints, moves: Ints, house: House, policies: Floats, thinks: bool) -> None:
    """Each stage visits all blocks: the CPU can overlap short chains of work, but not long ones."""
    blocks = range(len(table))
    for i in blocks:
        _find_cards(block_at(table, i), pending_at(moves, i), house)
    for i in blocks:
        _roll(block_at(table, i), pending_at(moves, i))
    for i in blocks:
        _pick_at_random(block_at(table, i), pending_at(moves, i), house)
    if len(policies):
        for i in blocks:
            choose(block_at(table, i), pending_at(moves, i), house, policies, thinks)
            remember(block_at(table, i), pending_at(moves, i))
    for i in blocks:
        rounds, move = block_at(table, i), pending_at(moves, i)
        _move_card(rounds, move)
        _end_move(rounds, move, house)


@inlined
def _find_cards(rounds: Block, move: Pending, house: House) -> None:
    fits = fits_on(rounds.face) & ~(rounds.over | rounds.racing)
    playable = of_seat(rounds.hands, rounds.turn) & fits
    missed = where(playable, 0, fits)
    wants_card = rounds.racing | where(missed, ~rounds.must_pass, 0)

    rebuilt = where(rounds.pile, 0, rounds.spent & wants_card)
    pile = rounds.pile | rebuilt
    reached = where(count(pile) == house.under_buried, rounds.buried, 0)
    drawable = where(reached, reached, pile) & wants_card

    rounds.pile = pile
    rounds.spent ^= rebuilt
    rounds.rebuilds = where(rebuilt, rounds.rebuilds + 1, rounds.rebuilds)
    move.playable, move.drawable, move.missed, move.rebuilt = playable, drawable, missed, rebuilt


@inlined
def _roll(rounds: Block, move: Pending) -> None:
    choices = where(move.playable, rounds.choice_stream + STRIDE, rounds.choice_stream)
    draws = where(move.drawable, rounds.pile_stream + STRIDE, rounds.pile_stream)
    move.bits = noise(where(move.drawable, draws, choices))
    rounds.choice_stream, rounds.pile_stream = choices, draws


@inlined
def _pick_at_random(rounds: Block, move: Pending, house: House) -> None:
    """A random play and a draw are the same work: pick one card of a set."""
    playable, drawable, bits = move.playable, move.drawable, move.bits
    face = any_bit(playable | drawable, bits)
    move.seat = where(rounds.racing, any_below(house.players, bits), rounds.turn)
    move.played, move.drawn = playable & (1 << face), drawable & (1 << face)
    move.face = where((1 << face) & WILDS, any_below(_COLORS, bits) * SUIT_SIZE, face)


@inlined
def _move_card(rounds: Block, move: Pending) -> None:
    played, drawn, seat = move.played, move.drawn, move.seat
    hand = of_seat(rounds.hands, seat) ^ (played | drawn)
    rounds.hands = with_seat(rounds.hands, seat, hand)
    rounds.pile &= ~drawn
    rounds.buried &= ~drawn
    rounds.over |= (hand == 0) | (rounds.rebuilds == STALEMATE_REBUILDS)
    size = count(hand)
    rounds.largest_hand = where(size > rounds.largest_hand, size, rounds.largest_hand)


@inlined
def _end_move(rounds: Block, move: Pending, house: House) -> None:
    played, missed = move.played, move.missed
    drew_on_turn = where(missed, move.drawn != 0, 0)
    seats_on = where(played & LAZIES, 2, where(played | missed, ~drew_on_turn & 1, 0))
    rounds.turn = wrapped(rounds.turn + seats_on, house.players)
    rounds.must_pass = drew_on_turn & house.draw_one
    rounds.draws += drew_on_turn & 1
    rounds.plays += where(played, 1, 0)
    rounds.silent_plays += where(played & rounds.silent, 1, 0)
    _use_power(rounds, house, played)
    _discard(rounds, played, move.face)


@inlined
def _use_power(rounds: Block, house: House, played: Lanes) -> None:
    is_talkative = (played & TALKATIVES) != 0
    rounds.silent = where(played & SILENTS, house.silence, rounds.silent & ~is_talkative)
    rounds.racing = where(rounds.top & TALKATIVES, is_talkative & ~rounds.over & house.race, 0)
    rounds.races += rounds.racing & 1


@inlined
def _discard(rounds: Block, played: Lanes, face: Lanes) -> None:
    rounds.spent = where(played, rounds.spent | rounds.top, rounds.spent)
    rounds.top = where(played, played, rounds.top)
    rounds.face = where(played, face, rounds.face)
