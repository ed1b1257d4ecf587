from random import Random

import pytest

from silentsix.puzzles import best_move, winning_moves
from silentsix.rules import DECK, Card, Rules, parse_move
from silentsix.rules.cards import in_order, parse_cards
from silentsix.rules.round import deal
from tests.puzzles.proving import after, can_force, has_gone_wrong, is_sure_win, played_out, plays


def position(child, opponent, top, turn=0):
    hands = tuple(in_order(parse_cards(hand)) for hand in (child, opponent))
    top = Card(top)
    return deal(DECK, 2, Rules())._replace(hands=hands, discards=(top,), color=top.color, turn=turn)


def test_it_agrees_with_the_rules_all_through_random_rounds():
    # Few numbers, so that many cards fit, and all the special ones among them.
    cards = [card for card in DECK if card.number in (1, 6, 7, 8, 10, 11)]
    rest = [card for card in DECK if card not in cards]
    rng, won, lost = Random(0), 0, 0
    for _ in range(150):
        state = deal(rng.sample(cards, len(cards)) + rest, 2, Rules(hand_size=3))
        while moves := plays(state):
            sure = {move for move in moves if move.seat == 0 and is_sure_win(after(state, move))}
            assert set(winning_moves(state)) == sure
            assert best_move(state) in (sure or moves)
            if can_force(state, 1, has_gone_wrong):
                assert has_gone_wrong(played_out(state))
                lost += 1
            won += bool(sure)
            state = after(state, rng.choice(moves))
        assert (best_move(state), winning_moves(state)) == (None, ())
    assert min(won, lost) > 50


def test_a_ten_on_a_ten_wins_only_as_the_last_card():
    assert not winning_moves(position("R10 R2", "R3 B4", "G10"))
    assert winning_moves(position("R10", "R3 B4", "G10"))


def test_the_quickest_win_comes_first():
    moves = winning_moves(position("R2 R8", "R3 B4", "R5"))
    assert [str(move.card) for move in moves] == ["R8", "R2"]


@pytest.mark.parametrize(
    ("state", "move"),
    [
        pytest.param(position("R2 B4", "R3 G5 R9", "R5", 1), "1 play G5", id="refutes soonest"),
        pytest.param(position("B4", "R1 R3", "R5", 1), "1 play R3", id="refutes plainly"),
        pytest.param(position("R2", "R3 R8 B4", "R5", 1), "1 play R8", id="holds out longest"),
        pytest.param(position("R2 R3", "R4 R9 G2", "R5"), "0 play R3", id="wins"),
        pytest.param(position("R2 G5 G9", "G3 G4 B2 B9", "R5"), "0 play G5", id="tries"),
    ],
)
def test_the_best_move(state, move):
    assert best_move(state) == parse_move(move)
