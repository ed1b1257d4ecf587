"""The cards, the deal and the starter."""

import pytest

from silentsix.rules import DECK, Card, GameState, Phase, Rules, SetupError
from tests.rules.playing import SEATS, after, dealt, hand, legal, position, sizes

WILDS_LAST = tuple(sorted(DECK, key=lambda card: card.is_wild))


def test_the_deck_has_48_different_cards():
    assert len(DECK) == len(set(DECK)) == 48


def test_ruling_four_colours_are_each_numbered_1_to_12():
    assert {(card.color, card.number) for card in DECK} == {
        (color, number) for color in ("red", "yellow", "green", "blue") for number in range(1, 13)
    }


@pytest.mark.parametrize("count", [0, 1, 5])
def test_fewer_than_two_or_more_than_four_cannot_play(count):
    with pytest.raises(SetupError, match=f"2 to 4 players, not {count}"):
        GameState.start(["Player"] * count, DECK)


@pytest.mark.parametrize("count", [3, 4])
def test_three_or_four_players_get_five_cards(count):
    assert sizes(GameState.start(SEATS[:count], DECK)) == [5] * count


def test_two_players_get_eight_cards():
    assert sizes(GameState.start(SEATS[:2], DECK)) == [8, 8]


def test_ruling_cards_go_round_one_at_a_time():
    game = GameState.start(SEATS[:3], DECK)
    assert hand(game, 0) == {"R1", "R4", "R7", "R10", "Y1"}
    assert hand(game, 1) == {"R2", "R5", "R8", "R11", "Y2"}
    assert hand(game, 2) == {"R3", "R6", "R9", "R12", "Y3"}


def test_the_card_after_the_deal_starts_the_discards():
    state = GameState.start(SEATS[:3], DECK).round
    assert (state.discards, state.color) == ((Card("Y4"),), "yellow")


def test_the_undealt_cards_keep_their_order_as_the_draw_pile():
    assert GameState.start(SEATS[:3], DECK).round.draw_pile == DECK[16:]


@pytest.mark.parametrize(("players", "above"), [(2, 15), (3, 16), (4, 13)])
def test_a_wild_starter_is_buried_half_way_and_replaced(players, above):
    state = dealt([""] * players, "G1", "B5").round
    assert state.discards == (Card("B5"),)
    # The replacement was one of the cards above it.
    assert state.draw_pile.index(Card("G1")) == above - 1


def test_all_four_wilds_in_a_row_are_buried():
    state = dealt(["", ""], "R1", "Y1 G1 B1 B5").round
    assert state.top == Card("B5")
    assert [str(card) for card in state.draw_pile[11:15]] == ["R1", "Y1", "G1", "B1"]


def test_ruling_a_game_opens_with_seat_0():
    assert GameState.start(SEATS, DECK).round.turn == 0


def test_ruling_the_start_and_the_first_card_move_on_one_seat_each_round():
    game = position(["R2", "G3", "G4"], "R5", target=1000)
    game = after(game, "0 play R2")
    for first in (1, 2, 0, 1):
        game = game.next_round(WILDS_LAST)
        assert game.round.turn == first
        assert WILDS_LAST[0] in game.round.hands[first]
        assert WILDS_LAST[1] in game.round.hands[(first + 1) % 3]
        while game.round.phase is not Phase.OVER:
            game = after(game, min(legal(game)))


def test_ruling_a_starter_6_brings_no_silence():
    game = dealt(["", ""], "B6")
    assert not game.round.silent
    assert sizes(after(game, "1 talk")) == [8, 8]


def test_ruling_a_starter_8_skips_nobody():
    assert dealt(["", "", ""], "B8").round.turn == 0


def test_ruling_a_starter_10_starts_no_race():
    assert dealt(["", ""], "B10").round.phase is Phase.TURN


def test_ruling_covering_a_starter_10_with_a_10_starts_a_race():
    assert after(dealt(["G10", ""], "B10"), "0 play G10").round.phase is Phase.RACE


@pytest.mark.parametrize(
    ("deck", "words"),
    [(DECK[:-1], "the deck lacks B12"), ((*DECK[:-1], DECK[0]), "the deck holds R1 twice")],
)
def test_a_deck_must_hold_every_card_once(deck, words):
    with pytest.raises(SetupError, match=words):
        GameState.start(SEATS, deck)


def test_without_house_rules_the_game_is_the_printed_one():
    printed = Rules(target=None, draw_one=False, silence=True, race=True)
    assert GameState.start(SEATS, DECK).rules == printed
